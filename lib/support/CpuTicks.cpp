#include "support/CpuTicks.h"

#include "support/Log.h"

#include <pthread.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <mutex>
#include <thread>

namespace hunch {

namespace {

/// The kernel looks at CPU timers only at its own tick, of 1 to 10 ms, and says how many intervals have passed.
constexpr uint32_t kIntervalMicros = 1000;

/// Not SIGPROF, which a host's profiler may own and a Java program can handle. The JDK takes SIGRTMAX - 2.
int tickSignal() { return SIGRTMAX - 4; }

/// Keeps the thread-local timers out of a process that never samples.
std::atomic<bool> isAnyEnabled = false;

} // namespace

/// The timer of one native thread. The signal carries its address, since a handler cannot safely look up a
/// thread-local variable of a shared library.
class CpuTicks::Timer {
public:
  Timer() = default;
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;

  ~Timer() {
    ticks = nullptr;
    if (state_ == State::Running || state_ == State::Paused) timer_delete(id_);
    state_ = State::Unavailable;
  }

  static Timer& ofThisThread() {
    thread_local Timer timer;
    return timer;
  }

  static void onSignal(int, siginfo_t* info, void* context) {
    if (info->si_code != SI_TIMER) return;
    const int interruptedError = errno;
    static_cast<Timer*>(info->si_value.sival_ptr)->expire(1 + info->si_overrun, context);
    errno = interruptedError;
  }

  void workFor(CpuTicks* newTicks, void* newSubject) {
    // A signal between these stores must not see one engine with the thread of another.
    ticks = nullptr;
    subject = newSubject;
    ticks = newTicks;
    if (!newTicks) return;
    if (state_ == State::Absent) create();
    if (state_ == State::Paused) setInterval(kIntervalMicros);
  }

  std::atomic<CpuTicks*> ticks = nullptr;
  std::atomic<void*> subject = nullptr;
  std::atomic<Activity> activity = Activity::Program;

private:
  enum class State : uint8_t { Absent, Paused, Running, Unavailable };

  void create() {
    sigevent event = {.sigev_value = {.sival_ptr = this}, .sigev_signo = tickSignal(), .sigev_notify = SIGEV_THREAD_ID};
    event._sigev_un._tid = gettid();
    state_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &id_) == 0 ? State::Paused : State::Unavailable;
    static std::atomic_flag hasWarned;
    if (state_ == State::Unavailable && !hasWarned.test_and_set())
      warn(std::string("a thread gets no timer, so the event log lacks its samples: ") + std::strerror(errno));

    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, tickSignal());
    pthread_sigmask(SIG_UNBLOCK, &only, nullptr);
  }

  void setInterval(uint32_t microseconds) {
    const timespec interval = {0, microseconds * 1000L};
    const itimerspec setting = {interval, interval};
    state_ = microseconds == 0 ? State::Paused : State::Running;
    timer_settime(id_, 0, &setting, nullptr);
  }

  void expire(uint32_t intervals, const void* context) {
    CpuTicks* current = ticks;
    // A host's thread that has left the engine is interrupted just this once more.
    if (!current) return setInterval(0);
    ++current->ticksUnderWay_;
    if (Listener* listener = current->listener_)
      listener->onTick({activity, intervals * kIntervalMicros, subject, context});
    --current->ticksUnderWay_;
  }

  std::atomic<State> state_ = State::Absent;
  timer_t id_ = {};
};

void CpuTicks::enable() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action = {};
    action.sa_sigaction = Timer::onSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    sigaction(tickSignal(), &action, nullptr);
  });
  isEnabled_ = true;
  isAnyEnabled = true;
}

void CpuTicks::setListener(Listener* listener) {
  listener_ = listener;
  while (!listener && ticksUnderWay_ != 0) std::this_thread::yield();
}

void CpuTicks::follow(CpuTicks* ticks, void* subject) {
  if (isAnyEnabled.load(std::memory_order_relaxed))
    Timer::ofThisThread().workFor(ticks && ticks->isEnabled_ ? ticks : nullptr, subject);
}

CpuTicks::Scope::Scope(CpuTicks& ticks, Activity activity) : isActive_(ticks.isEnabled_) {
  if (!isActive_) return;
  Timer& timer = Timer::ofThisThread();
  outerTicks_ = timer.ticks;
  outerSubject_ = timer.subject;
  outerActivity_ = timer.activity.exchange(activity);
  timer.workFor(&ticks, outerTicks_ == &ticks ? outerSubject_ : nullptr);
}

CpuTicks::Scope::~Scope() {
  if (!isActive_) return;
  Timer& timer = Timer::ofThisThread();
  timer.workFor(outerTicks_, outerSubject_);
  timer.activity = outerActivity_;
}

} // namespace hunch
