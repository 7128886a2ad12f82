#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Appends allocations. A small one gets no safepoint if it can: when the thread's buffer is full it takes memory from
/// the heap's reserve, and leaves the collection to the next poll. Escape analysis can move such an allocation.
class Allocator {
public:
  explicit Allocator(Scope& scope) : scope_(scope) {}

  /// ClassView::allocatesInline holds for the class.
  ir::Node* newInstance(runtime::Class& type);
  /// The length is not negative.
  ir::Node* newArray(runtime::Class& type, ir::Node* length);
  /// What `valueOf` of a class such as Integer gives, or null if that has to be called.
  ir::Node* box(runtime::Class& type, ir::Node* value);

private:
  /// Whether an allocation of this size may do without a safepoint. Counts it, if so.
  bool mayDeferCollection(size_t bytes);
  ir::Node* allocate(ir::Op op, runtime::Class& type, Nodes inputs);

  Scope& scope_;
};

} // namespace hunch::optimizer
