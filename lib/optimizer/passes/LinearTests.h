#pragma once

#include "optimizer/passes/Loops.h"

namespace hunch::optimizer {

/// Tests of a value that is linear in a loop's counter: the counter with invariants added, a constant factor, and
/// changes of width. Such a value is monotonic unless it wraps, so the first and the last iteration speak for all.
class LinearTests {
public:
  LinearTests(ir::Graph& graph, const Loop& loop, const Counter& counter)
      : graph_(graph), loop_(loop), counter_(counter) {}

  /// The linear side of a comparison with an invariant, or null if the test is not of that form.
  ir::Node* findCompared(const ir::Node& test, bool expected) const;
  /// A condition on entry under which that comparison always has the expected result, and neither the counter nor the
  /// compared value wraps around.
  ir::Node* coverComparison(const ir::Node& test, bool expected);

  /// For a test of low bits that the counter's stride never changes, the same test on entry. Otherwise null.
  ir::Node* coverAlignment(const ir::Node& test);

  /// Adds a node to the block ahead of the loop, unless it folds.
  ir::Node* emit(ir::Op op, ir::Type result, llvm::ArrayRef<ir::Node*> inputs);

private:
  /// What the value gains for each unit of the counter, modulo 2^64. Nothing if it is not linear.
  std::optional<uint64_t> slopeOf(const ir::Node* value, bool mayScale = true, unsigned depth = 0) const;
  /// As a long, when the counter is `at`. It is exact if what this adds to `holds_` is true.
  ir::Node* evaluate(ir::Node* value, ir::Node* at);
  /// The same in the value's own type, wrapping as it does, in the first iteration.
  ir::Node* evaluateOnEntry(ir::Node* value);

  ir::Node* constant(int64_t value) { return graph_.constant(ir::Type::Long, value); }
  /// As a long that is small enough for exact arithmetic.
  ir::Node* operand(ir::Node* invariant);
  void require(ir::Node* condition);
  void requireInt(ir::Node* value);

  ir::Graph& graph_;
  const Loop& loop_;
  const Counter& counter_;
  ir::Node* holds_ = nullptr;
};

} // namespace hunch::optimizer
