#include "jdk/foreign/Foreign.h"
#include "jdk/foreign/Storage.h"
#include "jdk/natives/Natives.h"

#include <llvm/ADT/SmallVector.h>

#include <cerrno>
#include <cstring>

namespace hunch::jdk {

namespace {

using Kind = Storage::Kind;

/// One shape of call. The library takes its address for that of a stub.
struct Downcall {
  std::vector<Storage> arguments;
  std::vector<Storage> results;
  BasicType resultType;
  size_t stackWords = 0;
  /// The function is short and calls nothing back, so the collector can wait for it.
  bool isCritical;
};

PlainField<const Downcall*> entryPointDowncall;

int64_t makeDowncall(Thread&, Object& type, Object*, Array& arguments, Array& results, bool, int32_t,
                     bool needsTransition) {
  auto* call = new Downcall{.arguments = readStorages(arguments),
                            .results = readStorages(results),
                            .resultType = classOfMirror(known::typeResult.get(&type)).basicType,
                            .isCritical = !needsTransition};
  for (const Storage& storage : call->arguments)
    if (storage.kind == Kind::Stack)
      call->stackWords = std::max(call->stackWords, (storage.index / sizeof(uint64_t)) + 1);
  return reinterpret_cast<int64_t>(call);
}

bool freeDowncall(Thread&, const Downcall* call) {
  delete call;
  return true;
}

} // namespace

Value callForeignFunction(Thread& thread, Method& method, runtime::Arguments arguments) {
  const Downcall& call = *entryPointDowncall.get(arguments[method.argumentCount - 1].asObject());
  Registers registers;
  llvm::SmallVector<uint64_t, 16> stack(call.stackWords);
  uint64_t special[3] = {};
  uint64_t* place = nullptr;
  for (size_t i = 0; const Storage& storage : call.arguments) {
    const uint64_t bits = arguments[i++].bits();
    if (storage.kind == Kind::Offset) {
      *place += bits;
      continue;
    }
    place = storage.kind == Kind::Stack     ? &stack[storage.index / sizeof(uint64_t)]
            : storage.kind == Kind::Special ? &special[storage.index]
                                            : &registers[storage];
    *place = bits;
  }

  if (!call.isCritical) thread.enterStopped();
  callWithRegisters(special[Storage::kTargetAddress], registers, stack.data(), stack.size());
  if (const uint64_t state = special[Storage::kCapturedState]) *reinterpret_cast<int*>(state) = errno;
  if (!call.isCritical) thread.enterRunning();

  if (call.results.size() == 1) return fromNative(registers[call.results[0]], call.resultType);
  for (auto* next = reinterpret_cast<char*>(special[Storage::kReturnBuffer]); const Storage& storage : call.results)
    std::memcpy(std::exchange(next, next + storage.bytesInReturnBuffer()), &registers[storage], sizeof(uint64_t));
  return nullptr;
}

void addForeignFields(FieldTable& fields) {
  fields.add("jdk/internal/foreign/abi/NativeEntryPoint", "downcallStubAddress", entryPointDowncall);
}

void addForeignNatives(Natives& natives) {
  natives.of("jdk/internal/vm/ForeignLinkerSupport").add("isSupported0", [](Thread&) { return true; });
  natives.of("jdk/internal/foreign/abi/NativeEntryPoint")
      .ignore("registerNatives")
      .add<makeDowncall>("makeDowncallStub")
      .add<freeDowncall>("freeDowncallStub0");
  addUpcallNatives(natives);
}

} // namespace hunch::jdk
