#include "optimizer/bets/CallSite.h"

namespace hunch::optimizer {

/// Math.floorMod branches on the signs of its arguments. With a positive divisor, as nearly every one is, it only has
/// to add the divisor to a remainder that is negative, and that needs no branch.
void betOnPositiveModulus(const CallSite& call, runtime::SpeculationKind kind) {
  using ir::Op;
  if (!call.calls("java/lang/Math", "floorMod")) return;
  Builder& builder = call.builder;
  ir::Node* dividend = call.arguments[0];
  ir::Node* divisor = call.arguments[1];
  if (dividend->result != divisor->result || !call.mayBet(kind)) return;

  const Test isPositive = builder.compare(Op::Less, builder.graph.zero(divisor->result), divisor);
  if (isPositive.isKnown(false)) return;
  call.guard(isPositive, kind, "a divisor is rarely negative");

  ir::Node* remainder = builder.arithmetic(Op::Rem, {dividend, divisor});
  ir::Node* signBit = builder.graph.intConstant(divisor->result == ir::Type::Long ? 63 : 31);
  ir::Node* sign = builder.arithmetic(Op::Shr, {remainder, signBit});
  call.replaceBy(builder.arithmetic(Op::Add, {remainder, builder.arithmetic(Op::And, {sign, divisor})}));
}

} // namespace hunch::optimizer
