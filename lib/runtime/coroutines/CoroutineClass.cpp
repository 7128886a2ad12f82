#include "runtime/coroutines/CoroutineClass.h"

#include "heap/metadata/MetadataArena.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "runtime/coroutines/Coroutine.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

constexpr std::string_view kObjectToObject = "(Ljava/lang/Object;)Ljava/lang/Object;";

struct KnownField {
  std::string_view name;
  std::string_view descriptor; ///< Or its start.
  int32_t CoroutineLayout::* offset;
};

constexpr KnownField kFields[] = {
    {"state", "I", &CoroutineLayout::state},
    {"link", "L", &CoroutineLayout::link},
    {"words", "[J", &CoroutineLayout::words},
    {"references", "[Ljava/lang/Object;", &CoroutineLayout::references},
    {"freeWords", "I", &CoroutineLayout::freeWords},
    {"freeReferences", "I", &CoroutineLayout::freeReferences},
    {"largestFrame", "I", &CoroutineLayout::largestFrame},
};

struct SwitchMethod {
  std::string_view name;
  std::string_view descriptor;
  bool isStatic;
  const void* CoroutineStubs::* stub;
};

constexpr SwitchMethod kSwitches[] = {
    {"resume", kObjectToObject, false, &CoroutineStubs::resume},
    {"resumeThrowing", "(Ljava/lang/Throwable;)Ljava/lang/Object;", false, &CoroutineStubs::resumeThrowing},
    {"suspend", kObjectToObject, false, &CoroutineStubs::suspend},
    {"yield", kObjectToObject, true, &CoroutineStubs::yield},
};

Method* findMethod(Class& type, std::string_view name, std::string_view descriptor, bool isStatic) {
  Method* method = type.findMethod(name, descriptor);
  return method && method->isStatic() == isStatic ? method : nullptr;
}

std::optional<CoroutineLayout> findLayout(const Class& type) {
  CoroutineLayout layout;
  for (const auto& [name, descriptor, offset] : kFields) {
    const Field* field = type.findField(name);
    if (!field || field->isStatic() || !field->descriptor.starts_with(descriptor)) return std::nullopt;
    layout.*offset = static_cast<int32_t>(field->offset);
  }
  return layout;
}

Value current(Thread& thread, Method& method, Arguments) {
  // Another loader may have its own class of this name.
  for (Object* object = thread.coroutine; object; object = Coroutine(thread, object).link()) {
    if (Coroutine(thread, object).isContinuation()) break;
    if (classOf(object).isSubtypeOf(*method.holder)) return object;
  }
  return nullptr;
}

} // namespace

void noteCoroutineClass(Class& type) {
  const auto find = [&](const SwitchMethod& each) {
    return findMethod(type, each.name, each.descriptor, each.isStatic);
  };
  const Method* run = findMethod(type, "run", kObjectToObject, false);
  Method* innermost = findMethod(type, "current", "()Lhunch/Coroutine;", true);
  if (!run || run->tableIndex < 0 || type.isInterface() || !innermost || !std::ranges::all_of(kSwitches, find)) return;
  CoroutineLayout* layout = adoptCoroutineFields(type);
  if (!layout) return;
  layout->runIndex = run->tableIndex;
  innermost->native = current;
  makeNative(*innermost);
  for (const SwitchMethod& each : kSwitches) bindToStub(*find(each), each.stub);
}

CoroutineLayout* adoptCoroutineFields(Class& type) {
  const std::optional<CoroutineLayout> found = findLayout(type);
  if (!found) return nullptr;
  for (const KnownField& field : kFields) type.findField(field.name)->isUnchanged.withdraw();
  auto* layout = type.metadata().create<CoroutineLayout>(*found);
  type.coroutineLayout = layout;
  return layout;
}

void bindToStub(Method& method, const void* CoroutineStubs::* stub) {
  const Stubs& stubs = method.holder->engine->codeCache().stubs();
  makeNative(method);
  method.main.compiledEntry = stubs.coroutines.*stub;
  method.main.interpretedEntry = stubs.interpretedToCompiled;
}

} // namespace hunch::runtime
