#include "jdk/threads/JavaThreads.h"

#include "jdk/Jvm.h"
#include "jdk/jni/Functions.h"
#include "runtime/threads/Monitors.h"
#include "runtime/threads/Threads.h"

#include <cstdio>
#include <future>

namespace hunch::jdk {
namespace {

// The JVMTI state bits, from which the library derives Thread.State.
constexpr int32_t kAlive = 0x1;
constexpr int32_t kTerminated = 0x2;
constexpr int32_t kRunnable = 0x4;
constexpr int32_t kIndefinitely = 0x10;
constexpr int32_t kWithTimeout = 0x20;
constexpr int32_t kSleeping = 0x40;
constexpr int32_t kWaiting = 0x80;
constexpr int32_t kInObjectWait = 0x100;
constexpr int32_t kParked = 0x200;
constexpr int32_t kBlocked = 0x400;

int32_t stateBitsOf(runtime::ThreadStatus status) {
  using enum runtime::ThreadStatus;
  switch (status) {
  case Runnable: return kRunnable;
  case Sleeping: return kWaiting | kWithTimeout | kSleeping;
  case Waiting: return kWaiting | kIndefinitely | kInObjectWait;
  case TimedWaiting: return kWaiting | kWithTimeout | kInObjectWait;
  case Parked: return kWaiting | kIndefinitely | kParked;
  case TimedParked: return kWaiting | kWithTimeout | kParked;
  case Blocked: return kBlocked;
  }
  return 0;
}

void reportUncaughtException(Thread& thread, const Handle& guest) {
  const Handle exception(thread, thread.takeException());
  callVirtual(thread, "dispatchUncaughtException", "(Ljava/lang/Throwable;)V", {guest, exception});
  if (const Object* second = thread.takeException())
    std::fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n",
                 classOf(second).externalName().c_str(), textOf(known::threadName.get(guest)).c_str());
}

void endGuest(Thread& thread) {
  const Handle guest(thread, thread.guest->object);
  if (thread.hasException()) reportUncaughtException(thread, guest);
  callVirtual(thread, "exit", "()V", {guest});
  thread.takeException();
  // Native code may detach with monitors that it entered through JNI.
  while (!thread.heldLocks.empty()) runtime::tryExitMonitor(thread, thread.heldLocks.back());

  runtime::enterMonitor(thread, guest);
  known::threadStatus.atomic(library().platformPartOf(guest)) = kTerminated;
  known::threadPeer.atomic(guest) = nullptr;
  runtime::notifyMonitor(thread, guest, true);
  runtime::exitMonitor(thread, guest);
}

} // namespace

JavaThread::JavaThread(Thread& thread) : JNIEnv{&jni::functionTable()}, thread(thread) {}

void publishStatus(Thread& thread) {
  if (Object* part = thread.guest->object ? library().platformPartOf(thread.guest->object) : nullptr)
    known::threadStatus.atomic(part) = kAlive | stateBitsOf(thread.guest->status);
}

void JavaThreads::adopt(Thread& thread) {
  const std::scoped_lock lock(mutex_);
  thread.platformData = &threads_.emplace_back(thread);
  threads_.back().placeInList = std::prev(threads_.end());
}

void JavaThreads::bind(Thread& thread, Object* guest, bool isDaemon) {
  const std::scoped_lock lock(mutex_);
  thread.guest->object = thread.guest->current = guest;
  known::threadPeer.atomic(guest) = &thread;
  javaThreadOf(thread).isDaemon = isDaemon;
  ++counts_.started;
  counts_.daemons += javaThreadOf(thread).isDaemon;
  counts_.peak = std::max(counts_.peak, ++counts_.live);
}

void JavaThreads::createGuest(Thread& thread, const Handle& group, const Handle& name, bool isDaemon) {
  constexpr int32_t kNormalPriority = 5;
  const Handle guest(thread, allocate(thread, "java/lang/Thread"));
  if (!guest) return;
  // A constructor may copy this from the current thread, which is the one under construction.
  if (Object* part = library().platformPartOf(guest)) known::threadPriority.set(part, kNormalPriority);
  bind(thread, guest, isDaemon);
  if (name)
    initialize(thread, guest, "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", {group, name});
  else
    initialize(thread, guest, "(Ljava/lang/ThreadGroup;Ljava/lang/Runnable;)V", {group, nullptr});
  if (Object* part = library().platformPartOf(guest)) known::threadIsDaemon.set(part, isDaemon);
  publishStatus(thread);
}

void JavaThreads::retire(Thread& thread) {
  if (thread.guest->object) endGuest(thread);
  const std::scoped_lock lock(mutex_);
  thread.guest->current = nullptr;
  if (std::exchange(thread.guest->object, nullptr)) {
    --counts_.live;
    counts_.daemons -= javaThreadOf(thread).isDaemon;
  }
  threads_.erase(javaThreadOf(thread).placeInList);
  thread.platformData = nullptr;
  threadEnded_.notify_all();
}

void JavaThreads::start(Thread& parent, const Handle& guest, const std::function<void(Thread&)>& body) {
  constexpr int64_t kSmallestStack = 64 * 1024;
  const int64_t wanted = known::threadStackSize.get(library().platformPartOf(guest));
  const size_t stackBytes = wanted > 0 ? runtime::stackBytesFor(std::max(wanted, kSmallestStack)) : 0;
  const auto alive = std::make_shared<std::promise<void>>();
  const std::future<void> isAlive = alive->get_future();

  const bool started = parent.engine().threads().start(stackBytes, [this, &guest, alive, body](Thread& thread) {
    adopt(thread);
    bind(thread, guest, known::threadIsDaemon.get(library().platformPartOf(guest)));
    publishStatus(thread);
    alive->set_value(); // The parent's handle is gone from here on.
    if (body) {
      body(thread);
    } else {
      const Handle self(thread, thread.guest->object);
      callVirtual(thread, "run", "()V", {self});
    }
    retire(thread);
  });
  if (!started)
    return throwNew(parent, "java/lang/OutOfMemoryError",
                    "unable to create native thread: possibly out of memory or process/resource limits reached");
  const runtime::StoppedScope stopped(parent);
  isAlive.wait();
}

void JavaThreads::startService(Thread& parent, std::string_view name, const std::function<void(Thread&)>& body) {
  const Object* mainGroup = *jvm().mainThreadGroup;
  const Handle group(parent, requireField(classOf(mainGroup), "parent").load(mainGroup).asObject());
  const Handle text(parent, newString(parent, name));
  const Handle guest(
      parent, construct(parent, "java/lang/Thread", "(Ljava/lang/ThreadGroup;Ljava/lang/String;)V", {group, text}));
  if (!guest) return;
  known::threadIsDaemon.set(library().platformPartOf(guest), true);
  for (const std::string_view field :
       {"contextClassLoader", "inheritedAccessControlContext", "inheritableThreadLocals"})
    if (const Field* inherited = classOf(guest).findField(field)) inherited->store(guest, nullptr);
  library().addToGroup(parent, group, guest);
  if (!parent.hasException()) start(parent, guest, body);
}

void JavaThreads::awaitOthers(Thread& thread) {
  const int32_t own = javaThreadOf(thread).isDaemon ? 0 : 1;
  const runtime::StoppedScope stopped(thread);
  std::unique_lock lock(mutex_);
  threadEnded_.wait(lock, [&] { return counts_.live - counts_.daemons <= own; });
}

std::vector<Thread*> JavaThreads::list() {
  const std::scoped_lock lock(mutex_);
  std::vector<Thread*> alive;
  for (const JavaThread& each : threads_)
    if (each.thread.guest->object && known::threadName.get(each.thread.guest->object)) alive.push_back(&each.thread);
  return alive;
}

Array* JavaThreads::newGuestArray(Thread& thread) {
  jni::LocalReferences& locals = javaThreadOf(thread).locals;
  const size_t mark = locals.mark();
  std::vector<Root> guests;
  for (const Thread* each : list()) guests.push_back(locals.add(each->guest->object));
  Array* array = mapToArray(thread, "java/lang/Thread", guests, [](Root slot) { return *slot; });
  locals.release(mark);
  return array;
}

JavaThreads::Counts JavaThreads::counts() {
  const std::scoped_lock lock(mutex_);
  return counts_;
}

void JavaThreads::resetPeak() {
  const std::scoped_lock lock(mutex_);
  counts_.peak = counts_.live;
}

bool JavaThreads::findCpuClock(const Thread& thread, clockid_t& clock) {
  const std::scoped_lock lock(mutex_);
  return thread.platformData && pthread_getcpuclockid(javaThreadOf(thread).nativeThread, &clock) == 0;
}

void JavaThreads::visitRoots(heap::RootVisitor& visitor) {
  for (JavaThread& each : threads_) {
    visitor.visit(heap::Root(&each.nativeException));
    each.locals.visit(visitor);
  }
}

} // namespace hunch::jdk
