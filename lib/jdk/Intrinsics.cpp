#include "jdk/Intrinsics.h"

#include "jdk/invoke/Targets.h"
#include "runtime/Intrinsics.h"

#include <dlfcn.h>
#include <fmt/format.h>

namespace hunch::jdk {
namespace {

using runtime::Intrinsic;
using runtime::Intrinsics;
using runtime::SlowPath;
using enum Intrinsic::Kind;

void addUnsafe(Intrinsics& intrinsics) {
  constexpr std::string_view kUnsafe = "jdk/internal/misc/Unsafe";
  constexpr std::pair<std::string_view, std::string_view> kTypes[] = {{"Reference", "Ljava/lang/Object;"},
                                                                      {"Int", "I"},
                                                                      {"Long", "J"},
                                                                      {"Boolean", "Z"},
                                                                      {"Byte", "B"},
                                                                      {"Short", "S"},
                                                                      {"Char", "C"},
                                                                      {"Float", "F"},
                                                                      {"Double", "D"}};
  for (const auto& [name, type] : kTypes) {
    const std::string getter = fmt::format("(Ljava/lang/Object;J){}", type);
    const std::string setter = fmt::format("(Ljava/lang/Object;J{})V", type);
    for (const std::string_view suffix : {"", "Unaligned", "Volatile"}) {
      const bool isVolatile = suffix == "Volatile";
      intrinsics.add(kUnsafe, fmt::format("get{}{}", name, suffix), getter, {.kind = Load, .isVolatile = isVolatile});
      intrinsics.add(kUnsafe, fmt::format("put{}{}", name, suffix), setter, {.kind = Store, .isVolatile = isVolatile});
    }
  }
  // The library builds the exchanges of the other types from these.
  for (const auto& [name, type] : std::span(kTypes).first(3)) {
    const std::string parameters = fmt::format("(Ljava/lang/Object;J{0}{0})", type);
    intrinsics.add(kUnsafe, fmt::format("compareAndSet{}", name), parameters + "Z", {Exchange});
    intrinsics.add(kUnsafe, fmt::format("compareAndExchange{}", name), parameters + std::string(type), {Exchange});
  }
  intrinsics.add(kUnsafe, "allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", {Allocate});
  intrinsics.add(kUnsafe, "loadFence", "()V", {Fence});
  intrinsics.add(kUnsafe, "storeFence", "()V", {Fence});
  intrinsics.add(kUnsafe, "fullFence", "()V", {.kind = Fence, .isVolatile = true});
}

template <auto Function>
void addLeaf(Intrinsics& intrinsics, std::string_view className, std::string_view name, std::string_view descriptor) {
  static const SlowPath leaf{name, reinterpret_cast<const void*>(Function), SlowPath::Effects::Pure};
  intrinsics.add(className, name, descriptor, {.kind = Leaf, .slowPath = &leaf});
}

int32_t isInstance(Thread&, Object* mirror, Object* object) {
  return object && classOf(object).isSubtypeOf(classOfMirror(mirror));
}
int32_t isArray(Thread&, Object* mirror) { return classOfMirror(mirror).isArray(); }
int32_t isInterface(Thread&, Object* mirror) { return classOfMirror(mirror).isInterface(); }
int32_t isPrimitive(Thread&, Object* mirror) { return classOfMirror(mirror).isPrimitive(); }

/// These natives compute on their doubles and ignore the two JNI arguments, so they serve as leaves as they are.
void addStrictMath(Intrinsics& intrinsics) {
  constexpr std::string_view kNames[] = {"sin",   "cos",  "tan",  "asin", "acos",  "atan",  "log",
                                         "log10", "sinh", "cosh", "tanh", "expm1", "log1p", "atan2"};
  static SlowPath leaves[std::size(kNames)];
  void* library = dlopen("libjava.so", RTLD_LAZY | RTLD_NOLOAD);
  for (size_t i = 0; library && i < std::size(kNames); ++i) {
    const std::string symbol = fmt::format("Java_java_lang_StrictMath_{}", kNames[i]);
    leaves[i] = {kNames[i], dlsym(library, symbol.c_str()), SlowPath::Effects::Pure};
    if (leaves[i].function)
      intrinsics.add("java/lang/StrictMath", kNames[i], kNames[i] == "atan2" ? "(DD)D" : "(D)D",
                     {.kind = Leaf, .slowPath = &leaves[i]});
  }
}

std::optional<runtime::ResolvedCall> foldForwarder(const Method& forwarder, Object* first, Object* last) {
  using runtime::Dispatch;
  const bool isBasic = forwarder.name == "invokeBasic";
  if (!(isBasic ? first : last)) return std::nullopt;
  Method* target = isBasic ? targetOfMethodHandle(first) : targetOfMemberName(last);
  if (!target) return std::nullopt;
  const bool isDispatched = forwarder.name == "linkToVirtual" || forwarder.name == "linkToInterface";
  if (!isDispatched || target->tableIndex < 0)
    return {{target, target->isStatic() ? Dispatch::Static : Dispatch::Direct}};
  if (target->holder->isInterface()) return {{target, Dispatch::Interface, target->holder}};
  return {{target, Dispatch::Virtual}};
}

} // namespace

void addIntrinsics(Intrinsics& intrinsics) {
  runtime::addRootClassIntrinsics(intrinsics);
  addUnsafe(intrinsics);
  addStrictMath(intrinsics);
  intrinsics.add("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", {CurrentThread});
  addLeaf<isInstance>(intrinsics, "java/lang/Class", "isInstance", "(Ljava/lang/Object;)Z");
  addLeaf<isArray>(intrinsics, "java/lang/Class", "isArray", "()Z");
  addLeaf<isInterface>(intrinsics, "java/lang/Class", "isInterface", "()Z");
  addLeaf<isPrimitive>(intrinsics, "java/lang/Class", "isPrimitive", "()Z");
  // Inlined, the first could keep a referent alive across a loop's polls, and the second would keep nothing alive.
  intrinsics.add("java/lang/ref/Reference", "get", "()Ljava/lang/Object;", {Opaque});
  intrinsics.add("java/lang/ref/Reference", "reachabilityFence", "(Ljava/lang/Object;)V", {Opaque});
  intrinsics.classOfMirror = classOfMirror;
  intrinsics.foldForwarder = foldForwarder;
}

} // namespace hunch::jdk
