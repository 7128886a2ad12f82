#pragma once

#include "baseline/x86_64/Unit.h"

namespace hunch::baseline {

/// What tiers 2 and 3 add to tier 1. At a tier that does not keep a counter, its function emits nothing.
class Profiler : Part {
public:
  using Part::Part;

  /// Counts an invocation or a back edge, and jumps to the label that `overflow` gives if a report is due.
  void tick(bool isBackEdge, llvm::function_ref<Label()> overflow);
  /// For the way to the interpreter after that jump.
  void askForReport(bool isBackEdge);

  /// Those of the current instruction.
  Xbyak::RegExp counters() const;
  /// Adds one to the counter at this offset in them.
  void count(size_t offset = 0);
  void recordType(const Reg64& object);

  /// Leaves in rax the version of the callee that this call runs. The callee is `known`, or else in rax. Returns false,
  /// having done nothing, where it can only be the main version.
  bool selectForContext(const Method* known);
};

} // namespace hunch::baseline
