#include "runtime/coroutines/CoroutineClass.h"

#include "runtime/classes/Class.h"
#include "runtime/code/CodeCache.h"
#include "runtime/coroutines/Coroutine.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

constexpr std::string_view kObjectToObject = "(Ljava/lang/Object;)Ljava/lang/Object;";

struct KnownField {
  std::string_view name;
  std::string_view descriptor;
  int32_t CoroutineLayout::* offset;
};

constexpr KnownField kFields[] = {
    {"state", "I", &CoroutineLayout::state},
    {"link", "Lhunch/Coroutine;", &CoroutineLayout::link},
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

std::optional<CoroutineLayout> findLayout(Class& type) {
  const Method* run = findMethod(type, "run", kObjectToObject, false);
  if (!run || run->tableIndex < 0 || type.isInterface()) return std::nullopt;
  CoroutineLayout layout{.runIndex = run->tableIndex};
  for (const auto& [name, descriptor, offset] : kFields) {
    const Field* field = type.findField(name);
    if (!field || field->isStatic() || field->descriptor != descriptor) return std::nullopt;
    layout.*offset = static_cast<int32_t>(field->offset);
  }
  return layout;
}

Value current(Thread& thread, Method& method, Arguments) {
  // Another loader may have its own class of this name.
  Object* object = thread.coroutine;
  while (object && !classOf(object).isSubtypeOf(*method.holder)) object = Coroutine(thread, object).link();
  return object;
}

} // namespace

void noteCoroutineClass(Class& type) {
  const auto find = [&](const SwitchMethod& each) {
    return findMethod(type, each.name, each.descriptor, each.isStatic);
  };
  const std::optional<CoroutineLayout> layout = findLayout(type);
  Method* innermost = findMethod(type, "current", "()Lhunch/Coroutine;", true);
  if (!layout || !innermost || !std::ranges::all_of(kSwitches, find) || !type.engine->adoptCoroutineLayout(*layout))
    return;

  for (const KnownField& field : kFields) type.findField(field.name)->isUnchanged.withdraw();
  innermost->native = current;
  makeNative(*innermost);

  const Stubs& stubs = type.engine->codeCache().stubs();
  for (const SwitchMethod& each : kSwitches) {
    Method& method = *find(each);
    makeNative(method);
    method.main.compiledEntry = stubs.coroutines.*each.stub;
    method.main.interpretedEntry = stubs.interpretedToCompiled;
  }
}

} // namespace hunch::runtime
