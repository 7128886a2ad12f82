#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Locks.
class Monitors : Part {
public:
  using Part::Part;

  void compileMonitor(bool enters);
  /// The code goes on at the label that `failure` gives if another thread holds the lock.
  void enterMonitor(const Reg64& object, llvm::function_ref<Label()> failure);
  void exitMonitor(const Reg64& object);

private:
  void callMonitorHelper(const runtime::SlowPath& helper, const Reg64& object);
};

} // namespace hunch::baseline
