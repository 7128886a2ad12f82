// The library's side of a virtual thread that unmounts at a monitor. The VM sets the thread's state before it leaves
// its carrier, and hands it to the library's unblocker thread when it may have the lock.
#include "jdk/Jvm.h"
#include "jdk/threads/VirtualThreads.h"
#include "runtime/coroutines/Continuations.h"

namespace hunch::jdk {

namespace {

// Values of VirtualThread.state.
constexpr int32_t kBlocking = 12;
constexpr int32_t kBlocked = 13;
constexpr int32_t kAboutToWait = 15;
constexpr int32_t kWaiting = 16;
constexpr int32_t kAboutToWaitWithTimeout = 17;
constexpr int32_t kWaitingWithTimeout = 18;

PlainField<int32_t> state;
PlainField<bool> isNotified;
PlainField<bool> isOnList;
PlainField<int64_t> timeout;
ReferenceField nextOnList;

/// The threads to unblock, linked through their `next`. It is a root once there is a VM.
Root toUnblock = nullptr;
runtime::Parker arrival;

Method* waitStub = nullptr;

Object* takeThreadsToUnblock(Thread& thread) {
  while (true) {
    if (Object* first = std::atomic_ref(*toUnblock).exchange(nullptr)) return first;
    const runtime::StoppedScope stopped(thread);
    arrival.park();
  }
}

} // namespace

void addFieldsForMonitors(FieldTable& fields) {
  fields.add(kVirtualThread, "state", state)
      .add(kVirtualThread, "notified", isNotified)
      .add(kVirtualThread, "onWaitingList", isOnList)
      .add(kVirtualThread, "timeout", timeout)
      .add(kVirtualThread, "next", nextOnList);
}

void addNativesForMonitors(Natives& natives) {
  natives.of(kVirtualThread).add<takeThreadsToUnblock>("takeVirtualThreadListToUnblock");
}

void unmountAtMonitors(Class& objectClass) {
  toUnblock = objectClass.engine->strongRoots().add(nullptr);
  waitStub = &runtime::enableUnmountingAtMonitors(objectClass);
  // As a forwarder it has a frame, which traces show, and which can leave the stack.
  requireMethod(objectClass, "wait0", "(J)V").forward = [](Thread&, Method&, runtime::Arguments) { return waitStub; };
}

void suspendVirtualThread(Object* guest, runtime::ThreadStatus status, int64_t millis) {
  using enum runtime::ThreadStatus;
  if (status != Blocked) isNotified.atomic(guest) = false;
  if (status == TimedWaiting) timeout.set(guest, millis);
  state.atomic(guest) = status == Blocked ? kBlocking : status == Waiting ? kAboutToWait : kAboutToWaitWithTimeout;
}

// In any other state the thread is on its way, and the library looks at the flag when it arrives.
void notifyVirtualThread(Object* guest) {
  isNotified.atomic(guest) = true;
  if (int32_t seen = state.atomic(guest); seen == kWaiting || seen == kWaitingWithTimeout)
    state.atomic(guest).compare_exchange_strong(seen, kBlocked);
}

void unblockVirtualThread(Object* guest) {
  if (isOnList.atomic(guest).exchange(true)) return;
  const std::atomic_ref head(*toUnblock);
  Object* first = head;
  do {
    nextOnList.set(guest, first);
  } while (!head.compare_exchange_weak(first, guest));
  arrival.unpark();
}

} // namespace hunch::jdk
