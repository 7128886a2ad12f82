#pragma once

#include "runtime/frames/CapturedStack.h"
#include "support/CpuTicks.h"

namespace hunch::runtime {
class Class;
}

namespace hunch::tiering {

/// One look at a thread, as it was taken.
struct Sample {
  int64_t takenAt; ///< On the event log's clock.
  /// The microseconds that it stands for, or the bytes if it is of an allocation.
  uint64_t weight;
  const runtime::Class* allocated; ///< Null in a sample of time.
  Activity activity;
  bool isThrowing; ///< The VM is making an exception, or is unwinding.
  runtime::CapturedStack stack;
};

} // namespace hunch::tiering
