#pragma once

#include <atomic>
#include <cstdint>

namespace hunch {

/// What a thread spends its time on.
enum class Activity : uint8_t { Program, Collector, BaselineCompiler, Optimizer };

/// Interrupts the threads of one engine as they use the processor. Each has a timer on its own CPU clock, so a thread
/// that waits is left alone, and a busy one is caught at any instruction.
class CpuTicks {
public:
  struct Tick {
    Activity activity;
    /// The processor time since the thread's previous tick.
    uint32_t microseconds;
    /// What the thread gave to `follow`, if anything.
    void* subject;
    /// The third argument of the signal handler.
    const void* context;
  };

  class Listener {
  public:
    virtual ~Listener() = default;
    /// Runs in a signal handler, on the thread that has used the time.
    virtual void onTick(const Tick& tick) = 0;
  };

  /// Has the calling thread's time count as one activity of this engine, for its lifetime.
  class Scope {
  public:
    Scope(CpuTicks& ticks, Activity activity);
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

  private:
    bool isActive_;
    CpuTicks* outerTicks_ = nullptr;
    void* outerSubject_ = nullptr;
    Activity outerActivity_ = Activity::Program;
  };

  /// Call it before any thread works for the engine. Until then the rest of this class does nothing.
  void enable();
  bool isEnabled() const { return isEnabled_; }

  /// Null ends the ticks, and waits for those under way.
  void setListener(Listener* listener);

  /// From now on the calling thread works for this engine, or with null for none.
  static void follow(CpuTicks* ticks, void* subject);

private:
  class Timer;

  bool isEnabled_ = false;
  std::atomic<Listener*> listener_ = nullptr;
  std::atomic<uint32_t> ticksUnderWay_ = 0;
};

} // namespace hunch
