#pragma once

#include "heap/Root.h"

#include <atomic>

namespace hunch::heap {

class RootGroup;

/// Receives the roots.
class RootVisitor {
public:
  /// Updates `*root` before it returns, so a derived pointer can be recomputed at once. The root may hold null or an
  /// address outside the heap, and may be visited twice. Do not read the object: it may not be in place yet.
  virtual void visit(Root root) = 0;

protected:
  ~RootVisitor() = default;
};

/// Receives what a full collection is to keep alive. It changes no root.
class GroupVisitor : public RootVisitor {
public:
  virtual void keep(RootGroup& group) = 0;

protected:
  ~GroupVisitor() = default;
};

/// Roots that keep their objects alive only while something reaches the group, as the statics of a loader's classes
/// do. An object reaches a group through its Shape.
class RootGroup {
public:
  /// Visits the roots, and the groups that this one cannot do without. Any of the collector's threads may call it.
  virtual void trace(GroupVisitor& visitor) = 0;

  /// Whether the current or latest full collection has reached it.
  bool isReached() const { return isReached_.load(std::memory_order_relaxed); }
  /// Returns true to the first caller only.
  bool reach() { return !isReached() && !isReached_.exchange(true); }
  void forgetReach() { isReached_.store(false, std::memory_order_relaxed); }

protected:
  ~RootGroup() = default;

private:
  std::atomic<bool> isReached_ = true;
};

} // namespace hunch::heap
