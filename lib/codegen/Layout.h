#pragma once

#include "codegen/Emitter.h"

#include <cstddef>

// Where the VM keeps what generated code reads and writes.

namespace hunch::codegen {

/// A member of runtime::ThreadRegisters. Other code changes those behind the compiler's back, so each access is pinned.
inline Memory threadMember(size_t offset, Storage storage) {
  return {{InThread(), static_cast<int32_t>(offset)}, storage, {Region::Kind::Thread}, Ordering::Pinned};
}

inline Memory currentThread() { return threadMember(offsetof(runtime::ThreadRegisters, self), Storage::I64); }
inline Memory pollLimit() { return threadMember(offsetof(runtime::ThreadRegisters, pollLimit), Storage::I64); }
inline Memory guardCountdown() {
  return threadMember(offsetof(runtime::ThreadRegisters, guardCountdown), Storage::I64);
}
inline Memory pendingException() {
  return threadMember(offsetof(runtime::ThreadRegisters, pendingException), Storage::Reference);
}
/// An argument that found no register.
inline Memory argumentInThread(size_t index, Storage storage) {
  return threadMember(offsetof(runtime::ThreadRegisters, compiledArguments) + (index * sizeof(runtime::Value)),
                      storage);
}

inline Memory classOf(Variable object) { return {{object, heap::kShapeOffset}, Storage::U32, {Region::Kind::Header}}; }
inline Memory lengthOf(Variable array) {
  return {{array, heap::kArrayLengthOffset}, Storage::I32, {Region::Kind::Length}};
}

/// For a reference, give the result to loadReference or storeReference.
inline Memory fieldOf(Variable object, const Field& field) {
  return {{object, static_cast<int32_t>(field.offset)}, storageOf(field.type), Region::of(field)};
}
/// Likewise.
inline Memory elementOf(const Target& target, Variable array, Variable index, BasicType type) {
  const auto scale = static_cast<uint8_t>(target.bytesOf(type));
  return {{array, heap::kArrayElementsOffset, index, scale}, storageOf(type), Region::elementsOf(type)};
}
/// A static is a root, so it holds a full pointer and needs no barrier.
inline Memory staticOf(const Field& field) { return {{Symbol::of(field)}, storageOf(field.type), Region::of(field)}; }

/// Reading it at each call lets code be installed and retired with no patching.
inline Memory entryOf(Variable version) { return {{version, offsetof(MethodVersion, compiledEntry)}, Storage::I64}; }

} // namespace hunch::codegen
