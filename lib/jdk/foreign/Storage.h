#pragma once

#include "jdk/KnownFields.h"

namespace hunch::jdk {

/// A jdk.internal.foreign.abi.VMStorage: where one number is passed.
struct Storage {
  /// By the library's numbers for x86-64.
  enum class Kind : int8_t {
    Integer,
    Vector,
    Stack = 3,
    Special,
    Offset, ///< Not one of the library's: what to add to the argument before, which is an array or null.
  };

  /// The indices of the special ones.
  enum Special : uint8_t { kTargetAddress, kReturnBuffer, kCapturedState };

  Kind kind;
  int32_t index; ///< Of a register. On the stack, an offset in bytes.

  /// What it takes in the buffer for a result that comes in several registers.
  size_t bytesInReturnBuffer() const { return kind == Kind::Vector ? 16 : 8; }
};

std::vector<Storage> readStorages(const Array& storages);

/// The registers of a C call.
struct Registers {
  uint64_t integers[16]; ///< By their encodings: rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8 and so on.
  uint64_t vectors[8];   ///< The low halves.

  uint64_t& operator[](Storage storage) {
    return (storage.kind == Storage::Kind::Vector ? vectors : integers)[storage.index];
  }
};

/// A number that C has given as a value of this type. C leaves the bits above it undefined.
Value fromNative(uint64_t bits, BasicType type);

/// Calls `target` with the registers and with `words` on the stack, and leaves the registers of the result there.
void callWithRegisters(uintptr_t target, Registers& registers, const uint64_t* stack, size_t words);

void addUpcallNatives(class Natives& natives);

} // namespace hunch::jdk
