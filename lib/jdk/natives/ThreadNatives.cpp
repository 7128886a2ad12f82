#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/threads/StoppedThreads.h"
#include "runtime/threads/Blocking.h"
#include "runtime/threads/Monitors.h"

#include <sched.h>

namespace hunch::jdk {
namespace {

void yield(Thread& thread) {
  const runtime::StoppedScope stopped(thread);
  sched_yield();
}

void sleepMillis(Thread& thread, int64_t millis) {
  if (millis < 0) return throwNew(thread, kIllegalArgument, "timeout value is negative");
  runtime::sleepThread(thread, runtime::deadlineAfterMillis(millis));
}

void interrupt(Thread&, Object* guest) {
  if (Thread* target = known::threadPeer.atomic(guest)) runtime::interruptThread(*target);
}

void unpark(Thread&, Object*, Object* guest) {
  if (Thread* target = guest ? known::threadPeer.atomic(guest).load() : nullptr) runtime::unparkThread(*target);
}

/// `time` is a date in milliseconds, or else a delay in nanoseconds where 0 means for ever.
void park(Thread& thread, Object*, bool isAbsolute, int64_t time) {
  using namespace std::chrono;
  if (!isAbsolute && time == 0) return runtime::parkThread(thread);
  time = std::max<int64_t>(time, 0);
  if (!isAbsolute) return runtime::parkThread(thread, runtime::deadlineAfterNanos(time));
  const int64_t now = duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
  runtime::parkThread(thread, runtime::deadlineAfterMillis(std::max<int64_t>(time - now, 0)));
}

Array* stackTracesOf(Thread& thread, const Handle& guests) {
  std::vector<std::optional<std::vector<StackTraceEntry>>> traces;
  StoppedThreads world(thread);
  for (const Object* guest : guests.array()->references()) {
    Thread* target = guest ? known::threadPeer.get(guest) : nullptr;
    traces.push_back(target ? std::optional(world.describe(runtime::Stack::ofCarrier(*target), {}, nullptr).trace)
                            : std::nullopt);
  }
  world.resume();
  return mapToArray(thread, "[Ljava/lang/StackTraceElement;", traces,
                    [&](const auto& trace) { return trace ? newStackTraceElements(thread, *trace) : nullptr; });
}

void setNativeName(Thread& thread, Object* guest, const std::string& name) {
  constexpr size_t kLongestName = 15;
  if (guest == thread.guest->object) pthread_setname_np(pthread_self(), name.substr(0, kLongestName).c_str());
}

} // namespace

void addThreadNatives(Natives& natives) {
  natives.of("java/lang/Thread")
      .ignore("registerNatives")
      .add("currentThread", [](Thread& thread) { return thread.guest->current; })
      .add("start0", [](Thread& thread, const Handle& self) { jvm().threads.start(thread, self); })
      .add("holdsLock", [](Thread& thread, Object& object) { return runtime::holdsMonitor(thread, &object); })
      .add("getThreads", [](Thread& thread) { return jvm().threads.newGuestArray(thread); })
      .add<yield>("yield")
      .add<sleepMillis>("sleep")
      .add<interrupt>("interrupt0")
      .add<stackTracesOf>("dumpThreads")
      .add<setNativeName>("setNativeName")
      .add("setPriority0",
           [](Thread&, Object* self, int32_t priority) {
             known::threadPriority.set(library().platformPartOf(self), priority);
           })
      .ignore("clearInterruptEvent");
  natives.of("jdk/internal/misc/Unsafe").add<park>("park").add<unpark>("unpark");
}

} // namespace hunch::jdk
