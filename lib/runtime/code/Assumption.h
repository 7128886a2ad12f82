#pragma once

#include <atomic>
#include <span>

namespace hunch::runtime {

class Class;
class Thread;

/// A fact that compiled code may rely on with no check. It holds until it is broken, and then never again.
class Assumption {
public:
  static constexpr Assumption broken() {
    Assumption assumption;
    assumption.isBroken_ = true;
    return assumption;
  }

  bool holds() const { return !std::atomic_ref(isBroken_).load(std::memory_order_acquire); }

  /// Only for an assumption that no compilation can have seen yet.
  void withdraw() { isBroken_ = true; }

  /// Its maker sees to it that such assumptions do not break too often, so code that relied on it is not blamed.
  bool isRationed = false;

private:
  friend void breakAssumptions(Thread& thread, std::span<Assumption* const> assumptions, const Class* culprit);

  mutable bool isBroken_ = false;
};

/// Call it before the facts change: when it returns, no code that relied on them will run another instruction. The
/// caller is Running and holds no lock. Objects may move. `culprit` is the new class that breaks them, if any.
void breakAssumptions(Thread& thread, std::span<Assumption* const> assumptions, const Class* culprit);

inline void breakAssumption(Thread& thread, Assumption& assumption) {
  Assumption* const only[] = {&assumption};
  if (assumption.holds()) breakAssumptions(thread, only, nullptr);
}

} // namespace hunch::runtime
