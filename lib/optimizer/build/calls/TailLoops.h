#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// Turns a cycle of tail calls into a loop:
///
///     even(n): n == 0 ? true  : odd(n - 1)          head: n = phi(argument, m - 1)
///     odd(m):  m == 0 ? false : even(m - 1)   =>          the body of even, with that of odd inlined, then a jump to
///     head
///
/// The head must be made before the method's body, when nothing shows yet that it is needed. Giving every method one
/// would hide its constant arguments behind phis. So the first build of the graph only notes the cycle in the
/// InliningPlan and makes a real tail call, and the next build has the head.
class TailLoops {
public:
  explicit TailLoops(Scope& scope) : scope_(scope) {}

  /// At the start of the method: fills in Scope::tailLoop, with a head if the plan wants one.
  void open(Nodes arguments);

  /// At a tail call: nothing, unless the call closes a cycle. If there is a head for that, it ends the path with a
  /// jump.
  std::optional<InliningReason> close(const runtime::MethodVersion& target, Nodes arguments);

private:
  /// The scope of `target` whose frame the current one has replaced, or null.
  Scope* findReplaced(const runtime::MethodVersion& target) const;

  Scope& scope_;
};

} // namespace hunch::optimizer
