#include "optimizer/lower/LowerGuards.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

constexpr uint64_t kGuardOdds = 1 << 20;

/// True of the JVM's own null checks, and of a program's test for null whose other way was pruned.
bool failsOnNull(const Node& guard) {
  const Node& test = *guard.inputs[0];
  return !guard.as<ExpectedValue>().value && test.is(Op::Equal) && test.inputs[1]->isNull();
}

/// For -XX:FailGuardsEvery.
void countDown(GraphEmitter& emitter, codegen::Label failed) {
  const codegen::Variable left = emitter.variableOf(emitter.valueOf(codegen::guardCountdown()));
  emitter.compute(codegen::Operation::Add, left, -1);
  emitter.store(codegen::guardCountdown(), left);
  emitter.jumpIf({left, codegen::Comparison::Less, 1, codegen::Odds::Rare}, failed);
}

} // namespace

void lowerGuard(Lowering& lowering, const Node& guard) {
  GraphEmitter& emitter = lowering.emitter;
  const Flags& flags = lowering.flags;
  const codegen::Label failed = emitter.newLabel();
  Node* branch = emitter.jumpIf(lowering.input(guard, 0), !guard.as<ExpectedValue>().value, failed, kGuardOdds);
  // A fault costs microseconds, but a guard fails only once. Under stress its trap has other ways in.
  branch->isImplicit = flags.ImplicitNullChecks && flags.FailGuardsEvery == 0 && !lowering.sweep && failsOnNull(guard);

  if (flags.FailGuardsEvery > 0) countDown(emitter, failed);
  uint32_t sweepSite = CallForm::kNoSweepSite;
  if (lowering.sweep) {
    const auto [site, isForced] = lowering.sweep->count(guard, codegen::GuardSweep::Kind::Guard);
    sweepSite = site;
    if (isForced) emitter.jumpIf(isForced, true, failed, kGuardOdds);
  }

  Block* passed = std::exchange(emitter.block, nullptr);
  emitter.bind(failed);
  lowerTrap(lowering, guard, sweepSite);
  emitter.block = passed;
}

void lowerTrap(Lowering& lowering, const Node& node, uint32_t sweepSite) {
  GraphEmitter& emitter = lowering.emitter;
  Node* call = emitter.emit(Op::Call, Type::Void, {emitter.symbol(emitter.target.trap)},
                            CallForm{.convention = CallForm::Convention::Trap, .isCold = true, .sweepSite = sweepSite});
  lowering.copyState(node, *call);
  emitter.end(Op::Unreachable);
}

} // namespace hunch::optimizer
