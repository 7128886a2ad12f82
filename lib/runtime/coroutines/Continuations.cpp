#include "runtime/coroutines/Continuations.h"

#include "runtime/code/Stubs.h"
#include "runtime/coroutines/CoroutineClass.h"
#include "runtime/threads/MonitorQueues.h"
#include "runtime/threads/Monitors.h"

namespace hunch::runtime {

/// What a virtual thread keeps while it is unmounted at a monitor.
struct Blockage {
  Monitor::Entry entry;
  size_t depth = 1; ///< How often it is to hold the lock.
  bool isWaiting = false;
  bool hasGivenUp = false; ///< Its wait has ended with no notification.
};

namespace {

constexpr InjectedField kFields[] = {
    {"state", "I"},     {"link", "Ljava/lang/Object;"}, {"words", "[J"},       {"references", "[Ljava/lang/Object;"},
    {"freeWords", "I"}, {"freeReferences", "I"},        {"largestFrame", "I"}, {"isVirtualThread", "Z"},
    {"pins", "I"},      {"frozenLocks", "I"},           {"blockage", "J"},     {"blockedOn", "Ljava/lang/Object;"},
};

/// Measures the innermost continuation, with the coroutines that run inside it.
Suspension measure(Thread& thread, const Coroutine& continuation) {
  size_t count = 1;
  for (Object* each = thread.coroutine; each != continuation.object(); each = Coroutine(thread, each).link()) ++count;
  const bool takesLocks = continuation.isVirtualThread() && thread.engine().monitorEntry();
  return {thread, count, takesLocks ? HeldLocks::Travel : HeldLocks::ForbidUnlessElided};
}

Pinning pinningOf(const Coroutine& continuation, const Suspension& suspension) {
  if (continuation.pins() != 0) return Pinning::CriticalSection;
  if (suspension.obstacle() == Obstacle::None) return Pinning::None;
  return suspension.obstacle() == Obstacle::Lock ? Pinning::Monitor : Pinning::Native;
}

/// Nothing if the carrier has to block. May collect.
std::optional<Suspension> prepareToUnmount(Thread& thread) {
  if (!thread.coroutine) return std::nullopt;
  const Coroutine continuation(thread, thread.coroutine);
  if (!continuation.isVirtualThread()) return std::nullopt;
  Suspension suspension = measure(thread, continuation);
  if (pinningOf(continuation, suspension) == Pinning::None && suspension.reserve()) return suspension;
  thread.takeException();
  return std::nullopt;
}

void unmount(Thread& thread, Switch& next, Suspension& suspension, Object* object, std::unique_ptr<Blockage> blockage) {
  const Coroutine continuation(thread, thread.coroutine);
  continuation.setBlockedOn(object);
  continuation.blockage() = blockage.release();
  suspension.finish(next, nullptr);
}

/// Goes on with the lock, or else unmounts in its queue.
void compete(Thread& thread, Switch& next, Suspension& suspension, Object* object, std::unique_ptr<Blockage> blockage,
             bool hasWaited) {
  if (!acquireOrEnqueue(thread, blockage->entry, object, hasWaited)) {
    thread.engine().platform().suspendVirtualThread(thread.guest->current, ThreadStatus::Blocked, 0);
    return unmount(thread, next, suspension, object, std::move(blockage));
  }
  for (size_t i = 0; i < blockage->depth; ++i) thread.heldLocks.push(object);
  if (blockage->hasGivenUp) checkInterrupt(thread);
  returnToCaller(thread, next);
}

Method& createStubMethod(Class& holder, std::string_view name, std::string_view descriptor,
                         const void* CoroutineStubs::* stub) {
  using namespace bytecode;
  Method& method = createSyntheticMethod(holder, name, descriptor, {kAccStatic | kAccSynthetic});
  bindToStub(method, stub);
  return method;
}

} // namespace

std::span<const InjectedField> continuationFields() { return kFields; }

void adoptContinuationClass(Class& type, Method& entry) {
  CoroutineLayout* layout = adoptCoroutineFields(type);
  HUNCH_CHECK(layout, "the class of continuations lacks the injected fields");
  const auto offsetOf = [&](std::string_view name) { return static_cast<int32_t>(type.findField(name)->offset); };
  layout->entry = &entry;
  layout->isVirtualThread = offsetOf("isVirtualThread");
  layout->pins = offsetOf("pins");
  layout->frozenLocks = offsetOf("frozenLocks");
  layout->blockedOn = offsetOf("blockedOn");
  layout->blockage = offsetOf("blockage");
}

Method& enableUnmountingAtMonitors(Class& objectClass) {
  objectClass.engine->setMonitorEntry(
      createStubMethod(objectClass, "enterMonitor", "(Ljava/lang/Object;)V", &CoroutineStubs::enterMonitor));
  return createStubMethod(objectClass, "waitOnMonitor", "(Ljava/lang/Object;J)V", &CoroutineStubs::waitOnMonitor);
}

Object* innermostContinuation(const Thread& thread) {
  Object* object = thread.coroutine;
  while (object && !Coroutine(thread, object).isContinuation()) object = Coroutine(thread, object).link();
  return object;
}

void enterContinuation(Thread& thread, Switch& next, Object* continuation, int32_t, int32_t isVirtualThread) {
  Coroutine(thread, continuation).setVirtualThread(isVirtualThread != 0);
  resumeCoroutine(thread, next, continuation, nullptr);
}

void yieldContinuation(Thread& thread, Switch& next) {
  Object* object = innermostContinuation(thread);
  if (!object) return returnToCaller(thread, next, static_cast<uint64_t>(Pinning::Native));
  const Coroutine continuation(thread, object);
  Suspension suspension = measure(thread, continuation);
  const Pinning pinning = pinningOf(continuation, suspension);
  if (pinning == Pinning::None && suspension.reserve()) return suspension.finish(next, nullptr);
  returnToCaller(thread, next, static_cast<uint64_t>(pinning));
}

void enterMonitorOrUnmount(Thread& thread, Switch& next, Object* object) {
  if (thread.coroutine && spinForMonitor(thread, object)) return returnToCaller(thread, next);
  const Handle lock(thread, object);
  if (std::optional<Suspension> suspension = prepareToUnmount(thread))
    return compete(thread, next, *suspension, lock, std::make_unique<Blockage>(), false);
  enterMonitor(thread, lock);
  returnToCaller(thread, next);
}

void waitOrUnmount(Thread& thread, Switch& next, Object* object, int64_t millis) {
  Platform& platform = thread.engine().platform();
  const Handle lock(thread, object);
  const bool wouldWait = millis >= 0 && holdsMonitor(thread, object) && !platform.isInterrupted(thread);
  std::optional<Suspension> suspension = wouldWait ? prepareToUnmount(thread) : std::nullopt;
  if (!suspension) {
    waitOnMonitor(thread, lock, millis);
    return returnToCaller(thread, next);
  }
  platform.suspendVirtualThread(thread.guest->current, millis == 0 ? ThreadStatus::Waiting : ThreadStatus::TimedWaiting,
                                millis);
  auto blockage = std::make_unique<Blockage>();
  blockage->isWaiting = true;
  blockage->depth = startWaiting(thread, blockage->entry, lock);
  unmount(thread, next, *suspension, lock, std::move(blockage));
}

void resumeAtMonitor(Thread& thread, Switch& next) {
  const Coroutine continuation(thread, thread.coroutine);
  std::unique_ptr<Blockage> blockage(std::exchange(continuation.blockage(), nullptr));
  Object* object = continuation.blockedOn();
  continuation.setBlockedOn(nullptr);
  if (std::exchange(blockage->isWaiting, false)) blockage->hasGivenUp = stopWaiting(thread, blockage->entry, object);
  // No frame has been thawed, and the locks fit where they have just come from, so there is nothing to reserve.
  Suspension suspension = measure(thread, continuation);
  compete(thread, next, suspension, object, std::move(blockage), true);
}

Pinning findPinning(Thread& thread) {
  Object* object = innermostContinuation(thread);
  if (!object) return Pinning::None;
  const Coroutine continuation(thread, object);
  return pinningOf(continuation, measure(thread, continuation));
}

} // namespace hunch::runtime
