#include "bare/BarePlatform.h"

#include "bare/BigIntegers.h"
#include "bare/HostFunctions.h"
#include "bare/Throwables.h"
#include "bare/WeakReferences.h"
#include "codegen/Intrinsics.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"
#include "runtime/classes/BoxCaches.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/faults/Exhaustion.h"
#include "runtime/frames/Backtrace.h"
#include "support/Statistics.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::bare {

using namespace runtime;

BarePlatform::BarePlatform(Engine& engine, tiering::Tiers& tiers, const Library& library,
                           const bytecode::Assembly& program)
    : engine_(engine), tiers_(tiers), library_(library), programLoader_(createClassLoader(engine, nullptr)) {
  for (const bytecode::AssembledClass& type : program.classes) programClasses_.emplace(type.name, &type);
}

BarePlatform& BarePlatform::of(Thread& thread) { return static_cast<BarePlatform&>(thread.engine().platform()); }

void BarePlatform::boot(Thread& thread) {
  HUNCH_CHECK(engine_.loadRootClasses(thread), "the root classes must load");
  mirrorClass_ = &loadRootClass(thread, "java/lang/Class");
  mirrorAddressOffset_ = mirrorClass_->findField("address")->offset;
  for (Class* type : std::exchange(awaitingMirrors_, {})) createMirror(thread, *type);

  stringClass_ = &loadRootClass(thread, "java/lang/String");
  stringValueOffset_ = stringClass_->findField("value")->offset;
  throwableClass_ = &loadRootClass(thread, "java/lang/Throwable");
  const auto offsetOf = [&](std::string_view name) -> size_t { return throwableClass_->findField(name)->offset; };
  throwableLayout_ = {offsetOf("message"), offsetOf("cause"), offsetOf("trace")};

  // The last two are needed when there is no stack or heap left to load them with.
  for (Class* type : {mirrorClass_, stringClass_, &loadRootClass(thread, "java/lang/StackOverflowError"),
                      &loadRootClass(thread, "java/lang/OutOfMemoryError")})
    HUNCH_CHECK(ensureInitialized(thread, *type), "the root classes must initialize");
  codegen::addRootClassIntrinsics(tiers_.intrinsics());
  addBigIntegerIntrinsics(tiers_.intrinsics());
  tiers_.intrinsics().add("java/lang/ref/Reference", "get", "()Ljava/lang/Object;",
                          {codegen::Intrinsic::Kind::Referent});
  tiers_.startCompiling();
}

void BarePlatform::shutDown() {
  tiers_.writeCache();
  engine_.heap().logExit();
  engine_.heap().settleStatistics();
  engine_.statistics().write();
}

Class& BarePlatform::loadRootClass(Thread& thread, std::string_view name) {
  Class* type = loadClass(thread, engine_.bootLoader(), name);
  HUNCH_CHECK(type, "the root classes must load");
  return *type;
}

Class* BarePlatform::findClass(Thread& thread, ClassLoader& loader, std::string_view name) {
  if (loader.isBoot()) {
    std::optional<std::vector<uint8_t>> bytes = library_.find(name);
    return bytes ? defineClass(thread, loader, *std::move(bytes),
                               {.expectedName = name, .trusted = true, .source = "the bare platform"})
                 : nullptr;
  }
  if (library_.reserves(name)) return loadClass(thread, engine_.bootLoader(), name);
  if (&loader != &programLoader_) return tryLoadClass(thread, programLoader_, name);
  if (const auto found = programClasses_.find(name); found != programClasses_.end())
    return defineClass(thread, loader, found->second->bytes, {.expectedName = name});
  if (library_.offers(name)) return loadClass(thread, engine_.bootLoader(), name);
  throwNew(thread, "java/lang/ClassNotFoundException", bytecode::externalName(name));
  return nullptr;
}

std::span<const InjectedField> BarePlatform::injectedFields(const ClassLoader& loader, std::string_view className) {
  const bool hasOwner = loader.isBoot() && (className == "java/lang/Class" || className == "java/lang/ClassLoader");
  return {&kOwnerField, hasOwner ? 1U : 0U};
}

bool BarePlatform::prepareClass(Thread& thread, Class& type) {
  type.trustsFinalFields = type.isTrusted;
  if (type.loader->isBoot()) {
    noteBoxCache(type);
    noteReferenceClass(type);
  }
  if (mirrorClass_)
    createMirror(thread, type);
  else
    awaitingMirrors_.push_back(&type);
  return true;
}

void BarePlatform::createMirror(Thread& thread, Class& type) {
  Object* mirror = engine_.heap().allocateWithoutCollecting(thread.buffer, *mirrorClass_);
  mirror->field<Class*>(mirrorAddressOffset_) = &type;
  type.owner->tieTo(*mirror);
  *type.mirrorRoot = mirror;
}

Class& BarePlatform::classOfMirror(const Object* mirror) const { return *mirror->field<Class*>(mirrorAddressOffset_); }

NativeFunction BarePlatform::bindNative(Thread& thread, Method& method) {
  if (const NativeFunction function = findHostFunction(method)) return function;
  throwNew(thread, "java/lang/UnsatisfiedLinkError",
           fmt::format("'{}'", bytecode::sourceMethodName(method.holder->name, method.name, method.descriptor)));
  return nullptr;
}

std::string BarePlatform::describeLoader(const ClassLoader& loader) {
  return loader.isBoot() || loader.guest() ? Platform::describeLoader(loader) : "'app'";
}

std::u16string_view BarePlatform::charsOf(const Object* string) const {
  const Array* value = string->loadReference(stringValueOffset_)->asArray();
  return {value->data<char16_t>(), static_cast<size_t>(value->length())};
}

std::string BarePlatform::textOf(const Object* string) const {
  return string ? bytecode::toStandardUtf8(bytecode::encodeModifiedUtf8(charsOf(string))) : "null";
}

std::vector<StackTraceEntry> BarePlatform::traceOf(const Object* throwable) const {
  return readBacktrace(throwable->loadReference(throwableLayout_.trace));
}

void BarePlatform::fillString(Object* string, Array* value, std::u16string_view chars) {
  std::ranges::copy(chars, value->data<char16_t>());
  engine_.heap().storeReference(string, stringValueOffset_, value);
}

Object* BarePlatform::newString(Thread& thread, std::u16string_view chars) {
  if (chars.size() > INT32_MAX) {
    throwOutOfMemory(thread, "Requested string length exceeds VM limit");
    return nullptr;
  }
  const Handle value(thread, newArray(thread, engine_.arrayClass(BasicType::Char), static_cast<int32_t>(chars.size())));
  Object* string = value ? newInstance(thread, *stringClass_) : nullptr;
  if (string) fillString(string, value.array(), chars);
  return string;
}

Object* BarePlatform::newString(Thread& thread, std::string_view text) {
  return newString(thread, bytecode::decodeModifiedUtf8(text));
}

Object* BarePlatform::intern(Object* string) {
  return internedStrings_.try_emplace(std::u16string(charsOf(string)), string).first->second;
}

void BarePlatform::visitWeakRoots(heap::RootVisitor& visitor) {
  for (auto& [text, string] : internedStrings_) visitor.visit(Root(&string));
}

void BarePlatform::enqueueReferences(std::span<Object* const> references) { enqueue(references); }

void BarePlatform::collectionEnded() {
  std::erase_if(internedStrings_, [](const auto& entry) { return !entry.second; });
}

Object* BarePlatform::internString(Thread& thread, std::string_view text) {
  Object* string = newString(thread, text);
  return string ? intern(string) : nullptr;
}

Object* BarePlatform::newEmergencyThrowable(Thread& thread, std::string_view className, std::string_view message,
                                            std::span<const StackTraceEntry> trace) {
  if (className == "java/lang/OutOfMemoryError" && announceExhaustion(engine_.flags(), message)) {
    shutDown();
    std::_Exit(kExhaustedStatus);
  }
  heap::Heap& heap = engine_.heap();
  const auto allocate = [&](const Class& type, size_t length = 0) {
    return heap.allocateWithoutCollecting(thread.buffer, type, static_cast<int32_t>(length));
  };
  const Class* type = findLoadedClass(engine_.bootLoader(), className);
  HUNCH_CHECK(type, "an emergency's class is loaded at boot");
  Object* throwable = allocate(*type);

  if (!message.empty()) {
    const std::u16string chars = bytecode::decodeModifiedUtf8(message);
    Object* string = allocate(*stringClass_);
    fillString(string, allocate(engine_.arrayClass(BasicType::Char), chars.size())->asArray(), chars);
    heap.storeReference(throwable, throwableLayout_.message, string);
  }
  heap.storeReference(throwable, throwableLayout_.trace, newBacktraceWithoutCollecting(thread, trace));
  return throwable;
}

} // namespace hunch::bare
