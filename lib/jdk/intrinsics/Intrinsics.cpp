#include "jdk/intrinsics/Intrinsics.h"

#include "codegen/Intrinsics.h"
#include "jdk/classes/Reflection.h"
#include "jdk/intrinsics/ArrayIntrinsics.h"
#include "jdk/intrinsics/Base64.h"
#include "jdk/intrinsics/BigIntegers.h"
#include "jdk/intrinsics/Checksums.h"
#include "jdk/intrinsics/Ciphers.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "jdk/intrinsics/Transcendentals.h"
#include "jdk/invoke/CallSites.h"
#include "jdk/invoke/Targets.h"
#include "jdk/versions/Library.h"
#include "runtime/Objects.h"
#include "runtime/Processor.h"
#include "runtime/faults/AccessFaults.h"
#include "support/Flags.h"

#include <fmt/format.h>

#include <cstring>

namespace hunch::jdk {
namespace {

using codegen::Intrinsic;
using codegen::Intrinsics;
using runtime::SlowPath;
using enum Intrinsic::Kind;

/// The library lets a base be only null or an array of primitives. After a fault, the native method throws.
int32_t tryCopyMemory(Thread& thread, char* source, int64_t from, char* target, int64_t to, int64_t bytes) {
  const auto locate = [](char* base, int64_t offset) {
    return reinterpret_cast<char*>(reinterpret_cast<intptr_t>(base) + offset);
  };
  return runtime::tryAccess(thread, [&] { runtime::moveElements(locate(target, to), locate(source, from), bytes); });
}

Object* tryAllocate(Thread& thread, Object* mirror) {
  const Class* type = mirror ? &classOfMirror(mirror) : nullptr;
  if (!type || !runtime::allocatesRawInline(*type) || type->instanceSize > thread.buffer.remaining()) return nullptr;
  return thread.engine().heap().allocateWithoutCollecting(thread.buffer, *type);
}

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
    for (const std::string_view suffix : {"Release", "Opaque"})
      intrinsics.add(kUnsafe, fmt::format("put{}{}", name, suffix), setter, {.kind = Store, .releases = true});
  }
  // The library builds the exchanges of the other types from these.
  for (const auto& [name, type] : std::span(kTypes).first(3)) {
    const std::string parameters = fmt::format("(Ljava/lang/Object;J{0}{0})", type);
    intrinsics.add(kUnsafe, fmt::format("compareAndSet{}", name), parameters + "Z", {Exchange});
    intrinsics.add(kUnsafe, fmt::format("compareAndExchange{}", name), parameters + std::string(type), {Exchange});
  }
  addLeaf<tryCopyMemory, SlowPath::Effects::Leaf>(intrinsics, kUnsafe, "copyMemory0",
                                                  "(Ljava/lang/Object;JLjava/lang/Object;JJ)V",
                                                  {.kind = Attempt, .ignoresReceiver = true});
  addLeaf<tryAllocate, SlowPath::Effects::Leaf>(intrinsics, kUnsafe, "allocateInstance",
                                                "(Ljava/lang/Class;)Ljava/lang/Object;",
                                                {.kind = Allocate, .ignoresReceiver = true});
  intrinsics.add(kUnsafe, "loadFence", "()V", {Fence});
  intrinsics.add(kUnsafe, "storeFence", "()V", {Fence});
  intrinsics.add(kUnsafe, "fullFence", "()V", {.kind = Fence, .isVolatile = true});
}

Object* tryNewArray(Thread& thread, Object* mirror, int32_t length) {
  const Class* type = mirror ? classOfMirror(mirror).arrayClass.load() : nullptr;
  if (!type || length < 0 || heap::arraySize(type->elementSize, length) > thread.buffer.remaining()) return nullptr;
  return thread.engine().heap().allocateArray(thread.buffer, *type, length);
}

int32_t isAssignableFrom(Thread&, Object* mirror, Object* other) {
  return classOfMirror(other).isSubtypeOf(classOfMirror(mirror));
}

int32_t refersTo(Thread&, Object* reference, Object* object) { return known::referent.get(reference) == object; }

int32_t isInstance(Thread&, Object* mirror, Object* object) {
  return object && classOf(object).isSubtypeOf(classOfMirror(mirror));
}

void spinWait(Thread&) { runtime::relaxProcessor(); }

/// A thread that has missed a lock of java.util.concurrent tries again at once. Two threads would then take turns, and
/// the lock's cache line would cross between their processors at each. After a short wait, each has many turns in a
/// row. A thread that brings its node comes from a condition, and has waited already.
void backOff(Thread&, Object* node) {
  constexpr int kPauses = 32;
  for (int i = 0; i < kPauses && !node; ++i) runtime::relaxProcessor();
}

void addLeaves(Intrinsics& intrinsics) {
  constexpr auto kPure = SlowPath::Effects::Pure;
  constexpr auto kImpure = SlowPath::Effects::Leaf;
  constexpr std::string_view kClass = "java/lang/Class";
  addLeaf<isInstance, kPure>(intrinsics, kClass, "isInstance", "(Ljava/lang/Object;)Z", {IsInstance});
  addLeaf<isAssignableFrom, kPure>(intrinsics, kClass, "isAssignableFrom", "(Ljava/lang/Class;)Z",
                                   {.kind = Leaf, .refusesNull = true});
  addLeaf<tryNewArray, kImpure>(intrinsics, "java/lang/reflect/Array", "newArray",
                                "(Ljava/lang/Class;I)Ljava/lang/Object;", {NewArray});
  intrinsics.add("java/lang/reflect/Array", "getLength", "(Ljava/lang/Object;)I", {ArrayLength});
  // It counts as writing anything, so a loop that waits on a plain field reads it again. Programs rely on that.
  addLeaf<spinWait, kImpure>(intrinsics, "java/lang/Thread", "onSpinWait", "()V");
  for (const auto& [name, state] :
       {std::pair{"AbstractQueuedSynchronizer", 'I'}, {"AbstractQueuedLongSynchronizer", 'J'}}) {
    const std::string type = fmt::format("java/util/concurrent/locks/{}", name);
    addLeaf<backOff, kImpure>(intrinsics, type, "acquire", fmt::format("(L{}$Node;{}ZZZJ)I", type, state), {Prelude});
  }
  // The collector clears a referent at a poll, which LLVM takes to write nothing.
  addLeaf<refersTo, kImpure>(intrinsics, "java/lang/ref/Reference", "refersTo0", "(Ljava/lang/Object;)Z", {RefersTo});
}

std::optional<runtime::ResolvedCall> foldForwarder(const Method& forwarder, Object* first, Object* last) {
  using runtime::Dispatch;
  if (forwarder.holder->name != "java/lang/invoke/MethodHandle") return std::nullopt;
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

void addIntrinsics(Intrinsics& intrinsics, const Flags& flags) {
  codegen::addRootClassIntrinsics(intrinsics);
  intrinsics.add("java/lang/Object", "<init>", "()V", {Construct});
  addUnsafe(intrinsics);
  addTranscendentalIntrinsics(intrinsics, flags.UseLibmIntrinsic);
  addBigIntegerIntrinsics(intrinsics);
  intrinsics.add("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;", {CurrentThread});
  addArrayIntrinsics(intrinsics);
  addStringIntrinsics(intrinsics);
  addChecksumIntrinsics(intrinsics);
  addBase64Intrinsics(intrinsics);
  addAesIntrinsics(intrinsics);
  addGhashIntrinsic(intrinsics);
  addLeaves(intrinsics);
  addClassIntrinsics(intrinsics);
  library().addIntrinsics(intrinsics);
  intrinsics.add("jdk/internal/reflect/Reflection", "getCallerClass", "()Ljava/lang/Class;", {CallerClass});
  intrinsics.add("java/lang/ref/Reference", "get", "()Ljava/lang/Object;", {Referent});
  intrinsics.add("java/lang/ref/Reference", "reachabilityFence", "(Ljava/lang/Object;)V", {KeepAlive});
  intrinsics.add("java/lang/invoke/MethodHandleImpl", "profileBoolean", "(Z[I)Z", {FirstArgument});
  intrinsics.classOfMirror = classOfMirror;
  intrinsics.isPlumbing = isPlumbing;
  intrinsics.watchField = watchCallSite;
  intrinsics.foldForwarder = foldForwarder;
}

} // namespace hunch::jdk
