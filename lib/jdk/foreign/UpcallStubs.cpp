// C function pointers that call method handles. Each is a closure of libffi, whose signature has every register that
// can carry an argument, and then the words on the stack.
#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/foreign/Storage.h"
#include "jdk/invoke/Targets.h"
#include "jdk/jni/Functions.h"

#include <ffi.h>
#include <llvm/ADT/SmallVector.h>

#include <cstring>

namespace hunch::jdk {

namespace {

using Kind = Storage::Kind;

/// The encodings of the registers that carry integers, in the order of the arguments.
constexpr int32_t kIntegerRegisters[] = {7, 6, 2, 1, 8, 9};
constexpr size_t kRegisterParameters = std::size(kIntegerRegisters) + std::extent_v<decltype(Registers::vectors)>;

struct Upcall {
  Root handle;
  std::vector<Storage> arguments;
  std::vector<BasicType> argumentTypes;
  std::vector<Storage> results;

  ffi_closure* closure = nullptr;
  ffi_cif signature;
  std::vector<ffi_type*> parameters;
  std::vector<ffi_type*> resultParts;
  ffi_type resultType = {.type = FFI_TYPE_STRUCT};
};

std::mutex upcallsLock;
/// By the address that C calls.
std::map<void*, std::unique_ptr<Upcall>> upcalls;

/// The index among the closure's parameters.
size_t parameterOf(Storage storage) {
  if (storage.kind == Kind::Stack) return kRegisterParameters + (storage.index / sizeof(uint64_t));
  if (storage.kind == Kind::Vector) return std::size(kIntegerRegisters) + storage.index;
  return std::ranges::find(kIntegerRegisters, storage.index) - kIntegerRegisters;
}

/// A thread of C's is attached as a daemon at its first upcall, and stays so until it ends.
Thread& attachedThread() {
  struct Detacher {
    ~Detacher() { jni::invocationInterface().DetachCurrentThread(); }
  };
  if (Thread* thread = Thread::current(); thread && thread->platformData) return *thread;
  if (void* env = nullptr; jni::invocationInterface().AttachCurrentThreadAsDaemon(&env, nullptr) != JNI_OK)
    fatal("a thread cannot be attached for an upcall");
  thread_local const Detacher detacher;
  return *Thread::current();
}

void runUpcall(ffi_cif*, void* result, void** parameters, void* data) {
  const Upcall& upcall = *static_cast<Upcall*>(data);
  // The handle may free its own stub.
  const llvm::SmallVector<Storage, 2> results(upcall.results.begin(), upcall.results.end());
  Thread& thread = attachedThread();
  if (thread.state == runtime::ThreadState::Running) fatal("a critical foreign function has made an upcall");
  const runtime::RunningScope running(thread);
  alignas(16) char buffer[32] = {};
  llvm::SmallVector<Value, 16> arguments = {*upcall.handle};
  for (size_t i = 0; const Storage& storage : upcall.arguments)
    arguments.push_back(fromNative(storage.kind == Kind::Special
                                       ? reinterpret_cast<uint64_t>(buffer)
                                       : *static_cast<uint64_t*>(parameters[parameterOf(storage)]),
                                   upcall.argumentTypes[i++]));
  const Value value =
      runtime::call(thread, *targetOfMethodHandle(*upcall.handle), {arguments.data(), arguments.size()});
  if (thread.hasException()) fatal("an upcall has thrown " + describeThrowable(thread.takeException()));
  auto* words = static_cast<uint64_t*>(result);
  if (results.size() == 1) {
    *words = value.bits();
    return;
  }
  for (const char* next = buffer; const Storage& storage : results)
    std::memcpy(words++, std::exchange(next, next + storage.bytesInReturnBuffer()), sizeof(uint64_t));
}

bool prepareSignature(Upcall& upcall) {
  size_t count = kRegisterParameters;
  for (const Storage& storage : upcall.arguments)
    if (storage.kind == Kind::Stack) count = std::max(count, parameterOf(storage) + 1);
  upcall.parameters.assign(count, &ffi_type_uint64);
  std::fill(&upcall.parameters[std::size(kIntegerRegisters)], upcall.parameters.data() + kRegisterParameters,
            &ffi_type_double);
  for (const Storage& storage : upcall.results)
    upcall.resultParts.push_back(storage.kind == Kind::Vector ? &ffi_type_double : &ffi_type_uint64);
  upcall.resultParts.push_back(nullptr);
  upcall.resultType.elements = upcall.resultParts.data();
  return ffi_prep_cif(&upcall.signature, FFI_DEFAULT_ABI, count,
                      upcall.results.empty() ? &ffi_type_void : &upcall.resultType, upcall.parameters.data()) == FFI_OK;
}

/// Returns 0 if there is no room.
int64_t makeUpcall(Thread& thread, Object& handle, Object*, Object& registers) {
  const auto read = [](const Object& holder, std::string_view name) {
    return requireField(classOf(&holder), name).load(&holder).asObject();
  };
  auto upcall = std::make_unique<Upcall>();
  upcall->arguments = readStorages(*read(registers, "argRegs")->asArray());
  upcall->results = readStorages(*read(registers, "retRegs")->asArray());
  for (const Object* mirror : known::typeParameters.array(known::handleType.get(&handle))->references())
    upcall->argumentTypes.push_back(classOfMirror(mirror).basicType);
  void* code = nullptr;
  if (prepareSignature(*upcall))
    upcall->closure = static_cast<ffi_closure*>(ffi_closure_alloc(sizeof(ffi_closure), &code));
  if (!upcall->closure) return 0;
  const ffi_status status = ffi_prep_closure_loc(upcall->closure, &upcall->signature, runUpcall, upcall.get(), code);
  HUNCH_CHECK(status == FFI_OK, "libffi refused an upcall");
  upcall->handle = thread.engine().strongRoots().add(&handle);
  const std::scoped_lock lock(upcallsLock);
  upcalls[code] = std::move(upcall);
  return reinterpret_cast<int64_t>(code);
}

bool freeUpcall(Thread& thread, void* code) {
  const std::scoped_lock lock(upcallsLock);
  const auto entry = upcalls.extract(code);
  if (!entry) return false;
  thread.engine().strongRoots().remove(entry.mapped()->handle);
  ffi_closure_free(entry.mapped()->closure);
  return true;
}

} // namespace

void addUpcallNatives(Natives& natives) {
  natives.of("jdk/internal/foreign/abi/UpcallLinker").ignore("registerNatives").add<makeUpcall>("makeUpcallStub");
  natives.of("jdk/internal/foreign/abi/UpcallStubs").ignore("registerNatives").add<freeUpcall>("freeUpcallStub0");
}

} // namespace hunch::jdk
