#include "jdk/threads/VirtualThreads.h"

#include "jdk/Jvm.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "jdk/threads/StoppedThreads.h"
#include "runtime/code/Stubs.h"
#include "runtime/coroutines/Continuations.h"
#include "runtime/coroutines/CoroutineClass.h"

namespace hunch::jdk {

namespace {

using runtime::Coroutine;

ReferenceField carrierOfThread;
ReferenceField continuationOfThread;

/// Agents hear nothing of virtual threads, so these do nothing. Each release has most of them.
constexpr std::pair<std::string_view, std::string_view> kNotifications[] = {
    {"notifyJvmtiStart", "()V"},    {"notifyJvmtiEnd", "()V"},         {"notifyJvmtiMount", "(Z)V"},
    {"notifyJvmtiUnmount", "(Z)V"}, {"notifyJvmtiHideFrames", "(Z)V"}, {"notifyJvmtiDisableSuspend", "(Z)V"}};

Object* carrierOf(Thread& thread) { return thread.guest->object; }

void setCurrentThread(Thread& thread, Object*, Object* guest) { thread.guest->current = guest; }

/// Returns 0, and does nothing, if the count would leave its range.
template <int32_t Step>
int32_t tryPinning(Thread& thread) {
  Object* continuation = runtime::innermostContinuation(thread);
  if (!continuation) return 1;
  uint32_t& pins = Coroutine(thread, continuation).pins();
  if (pins == (Step > 0 ? UINT32_MAX : 0)) return 0;
  pins += Step;
  return 1;
}

template <int32_t Step>
void changePins(Thread& thread) {
  if (!tryPinning<Step>(thread)) throwNew(thread, kIllegalState, Step > 0 ? "Pin overflow" : "Pin underflow");
}

bool isVirtual(const Object* guest) { return classOf(guest).name == kVirtualThread; }

/// The thread whose stack has the frames of a platform thread or of a virtual one, or null.
Thread* findRunner(const Object* guest) {
  if (!isVirtual(guest)) return known::threadPeer.get(guest);
  const Object* carrier = carrierOfThread.get(guest);
  Thread* runner = carrier ? known::threadPeer.get(carrier) : nullptr;
  return runner && runner->guest->current == guest && runtime::runsVirtualThread(*runner) ? runner : nullptr;
}

/// Null for a virtual thread that is not mounted, whose frames the library walks by itself.
Array* stackTraceOf(Thread& thread, const Handle& guest) {
  StoppedThreads world(thread);
  Thread* runner = findRunner(guest);
  if (!runner) return nullptr;
  std::vector<StackTraceEntry> trace = world.describe(*runner, isVirtual(guest)).trace;
  world.resume();
  if (const size_t limit = thread.engine().flags().MaxJavaStackTraceDepth; limit != 0 && trace.size() > limit)
    trace.resize(limit);
  return newStackTraceElements(thread, trace);
}

/// The bits of JVMTI for what Thread.getState gives.
int32_t statusOf(Thread& thread, const Handle& guest) {
  constexpr int32_t kByOrdinal[] = {0, 0x5, 0x401, 0x91, 0xA1, 0x2};
  const Handle state(thread, callVirtual(thread, "threadState", "()Ljava/lang/Thread$State;", {guest}).asObject());
  return state ? kByOrdinal[callVirtual(thread, "ordinal", "()I", {state}).asInt()] : 0;
}

Object* newSnapshot(Thread& thread, const Handle& guest) {
  constexpr std::string_view kLock = "jdk/internal/vm/ThreadSnapshot$ThreadLock";
  constexpr int32_t kBlocked = 0x400;
  enum BlockerType : int32_t { Parked, Entering, Waiting };
  const int32_t status = statusOf(thread, guest);
  StoppedThreads world(thread);
  Thread* runner = findRunner(guest);
  if (!runner && !isVirtual(guest)) return nullptr;
  LockedStack stack;
  Object* monitor = nullptr;
  if (runner) {
    stack = world.describe(*runner, isVirtual(guest));
    if (runner->guest->current == guest) monitor = runner->guest->blockedOn;
  } else {
    const Coroutine continuation(thread, continuationOfThread.get(guest));
    monitor = continuation.blockedOn();
    stack = world.describe(runtime::Stack::ofSuspended(thread, continuation.object()), frozenLocksOf(continuation),
                           nullptr);
  }
  std::erase_if(stack.locks, [&](const auto& lock) { return *lock.object == monitor; });
  const Root blocker = world.keep(monitor ? monitor : known::threadParkBlocker.get(guest));
  const Root carrier = world.keep(runner && isVirtual(guest) ? runner->guest->object : nullptr);
  world.resume();

  const Handle trace(thread, newStackTraceElements(thread, stack.trace));
  const Handle locks(thread, mapToArray(thread, kLock, stack.locks, [&](const LockedStack::Lock& lock) {
                       Object* entry = allocate(thread, kLock);
                       if (!entry) return entry;
                       setField(entry, "depth", lock.depth);
                       setField(entry, "obj", *lock.object);
                       return entry;
                     }));
  Object* snapshot = allocate(thread, "jdk/internal/vm/ThreadSnapshot");
  if (!snapshot) return nullptr;
  setField(snapshot, "name", known::threadName.get(guest));
  setField(snapshot, "threadStatus", status);
  setField(snapshot, "carrierThread", *carrier);
  setField(snapshot, "stackTrace", trace.get());
  setField(snapshot, "locks", locks.get());
  setField(snapshot, "blockerTypeOrdinal", int32_t{!monitor ? Parked : status & kBlocked ? Entering : Waiting});
  setField(snapshot, "blockerObject", *blocker);
  return snapshot;
}

} // namespace

void addVirtualThreadFields(FieldTable& fields) {
  for (const runtime::InjectedField& field : runtime::continuationFields()) fields.inject(kContinuation, field);
  fields.add(kVirtualThread, "carrierThread", carrierOfThread).add(kVirtualThread, "cont", continuationOfThread);
}

void adoptContinuation(Class& type) {
  using runtime::CoroutineStubs;
  runtime::adoptContinuationClass(type, requireMethod(type, "enter", "(Ljdk/internal/vm/Continuation;Z)V"));
  runtime::bindToStub(requireMethod(type, "enterSpecial", "(Ljdk/internal/vm/Continuation;ZZ)V"),
                      &CoroutineStubs::enterContinuation);
  runtime::bindToStub(requireMethod(type, "doYield", "()I"), &CoroutineStubs::yieldContinuation);
  // The library's assertions would look for frames in a StackChunk.
  runtime::makeNative(requireMethod(type, "isEmpty", "()Z"));
}

void addVirtualThreadNatives(Natives& natives) {
  natives.of("java/lang/Thread")
      .add<carrierOf>("currentCarrierThread")
      .add<setCurrentThread>("setCurrentThread")
      .add<stackTraceOf>("getStackTrace0");
  natives.of("jdk/internal/vm/ContinuationSupport").add("isSupported0", [](Thread& thread) {
    return thread.engine().flags().VMContinuations;
  });
  natives.of(kContinuation)
      .ignore("registerNatives")
      .add<changePins<1>>("pin")
      .add<changePins<-1>>("unpin")
      .add("isPinned0", [](Thread& thread) { return static_cast<int32_t>(runtime::findPinning(thread)); })
      .add("isEmpty", [](Thread& thread, Object* self) {
        const Coroutine continuation(thread, self);
        return continuation.state() == Coroutine::State::Running || !continuation.hasFrozenFrames();
      });
  Natives::Builder virtualThread = natives.of(kVirtualThread).ignore("registerNatives").ignore("postPinnedEvent");
  for (const auto& [name, descriptor] : kNotifications) virtualThread.ignore(name);
}

void addSnapshotNative(Natives& natives) { natives.of("jdk/internal/vm/ThreadSnapshot").add<newSnapshot>("create"); }

void addVirtualThreadIntrinsics(codegen::Intrinsics& intrinsics) {
  using enum codegen::Intrinsic::Kind;
  constexpr auto kWrites = runtime::SlowPath::Effects::Leaf;
  addLeaf<carrierOf, runtime::SlowPath::Effects::Reads>(intrinsics, "java/lang/Thread", "currentCarrierThread",
                                                        "()Ljava/lang/Thread;");
  addLeaf<setCurrentThread, kWrites>(intrinsics, "java/lang/Thread", "setCurrentThread", "(Ljava/lang/Thread;)V");
  addLeaf<tryPinning<1>, kWrites>(intrinsics, kContinuation, "pin", "()V", {Attempt});
  addLeaf<tryPinning<-1>, kWrites>(intrinsics, kContinuation, "unpin", "()V", {Attempt});
  for (const auto& [name, descriptor] : kNotifications) intrinsics.add(kVirtualThread, name, descriptor, {Fence});
}

} // namespace hunch::jdk
