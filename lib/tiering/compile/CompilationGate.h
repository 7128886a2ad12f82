#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace hunch::tiering {

/// Lets any number of compilations in at once, or else one thread that needs there to be none. All are served in the
/// order of their arrival. With a std::shared_mutex, a program that calls System.gc in a loop could keep the compilers
/// out for good, or they it.
class CompilationGate {
public:
  enum class Access : bool { Shared, Exclusive };

  /// Is inside for its lifetime. It may wait, so its thread is not Running when it is made.
  class Pass {
  public:
    Pass(CompilationGate& gate, Access access) : gate_(gate) { gate.enter(access); }
    Pass(const Pass&) = delete;
    Pass& operator=(const Pass&) = delete;
    ~Pass() { gate_.leave(); }

  private:
    CompilationGate& gate_;
  };

private:
  void enter(Access access) {
    std::unique_lock lock(mutex_);
    const uint64_t ticket = arrivals_++;
    changed_.wait(lock, [&] {
      return ticket == admissions_ && (inside_ == 0 || (access == Access::Shared && current_ == Access::Shared));
    });
    ++admissions_;
    ++inside_;
    current_ = access;
    changed_.notify_all();
  }

  void leave() {
    const std::lock_guard lock(mutex_);
    --inside_;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  uint64_t arrivals_ = 0;
  uint64_t admissions_ = 0;
  uint32_t inside_ = 0;
  Access current_ = Access::Shared;
};

} // namespace hunch::tiering
