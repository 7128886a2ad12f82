#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// Calls of C++ functions.
class RuntimeCalls : Part {
public:
  using Part::Part;

  /// Calls a function that cannot collect or throw, with the thread and the operands on top, which stay there.
  void callLeaf(const runtime::SlowPath& leaf, std::span<const BasicType> types);
  /// The whole stack is saved, and the arguments are in rsi, rdx, rcx and r8. Objects may move. The call completes the
  /// current instruction: its result takes the place of the top `operands`.
  void callRuntime(const runtime::SlowPath& path, size_t operands);
  /// Describes the call that has just been emitted to those who walk the stack. The instruction's operands start at the
  /// index `first`, and so many of their slots are stale.
  void recordCall(size_t first, size_t staleSlots);
};

} // namespace hunch::baseline
