#include "baseline/x86_64/Exits.h"

#include "baseline/MethodShape.h"
#include "baseline/x86_64/Frames.h"
#include "baseline/x86_64/Profiler.h"
#include "interpreter/Interpreter.h"
#include "runtime/code/CodeCache.h"

namespace hunch::baseline {

const runtime::Position& Exits::positionAt(uint32_t bci) const {
  return interpreter::positionOf(unit_.root.version, bci, runtime::ResumeMode::Execute);
}

Label Exits::exitAt(const runtime::Position& position, size_t operands, ExitKind kind) {
  const std::span<const Operand> stack(frame_.state.stack.data(), operands);
  if (latestExit_.position == &position && latestExit_.kind == kind && std::ranges::equal(latestExit_.operands, stack))
    return latestExit_.label;
  latestExit_ = {&position, kind, {stack.begin(), stack.end()}, masm_.newLabel()};

  const Assembler::InSection section(masm_, Section::Exits);
  masm_.bind(latestExit_.label);
  for (size_t i = 0; i < operands; ++i)
    if (!stack[i].isSaved) frame_.storeOperand(frame_.stackSlot(i), stack[i]);
  masm_.mov(r12d, addressOf(&position));
  masm_.lea(r13, frame_.stackSlot(operands));
  std::optional<Label>& tail = exitTails_[static_cast<size_t>(kind)];
  if (!tail) tail = masm_.newLabel();
  masm_.jump(*tail);
  return latestExit_.label;
}

Label Exits::exitLabel(ExitKind kind) {
  if (unit_.isInlining() && unit_.hasEffect) unit_.isAbandoned = true;
  return exitAt(positionAt(unit_.root.instruction().bci),
                unit_.isInlining() ? unit_.inlinedCallHeight : frame_.height(), kind);
}

void Exits::exitAlways(ExitKind kind) {
  // Nothing would tell the caller's code when an inlined method's instruction has been linked.
  if (kind == ExitKind::Unlinked && refuseInInlinedMethod()) return;
  exitIf(Condition::Always, kind);
  unit_.isReachable = false;
}

bool Exits::refuseInInlinedMethod() {
  if (!unit_.isInlining()) return false;
  if (bytecode::leadsToThrow(unit_.scope->code, unit_.instruction().bci))
    exitAlways(ExitKind::Rare);
  else
    unit_.isAbandoned = true;
  return true;
}

void Exits::exitOnFault(llvm::function_ref<void()> emit) {
  rawAccesses_.push_back({.start = masm_.getSize(), .exit = exitLabel()});
  emit();
  rawAccesses_.back().end = masm_.getSize();
}

void Exits::rollBack(size_t checkpoint) {
  rawAccesses_.resize(checkpoint);
  latestExit_.position = nullptr;
}

void Exits::compileTails() {
  const Assembler::InSection section(masm_, Section::Exits);
  for (size_t kind = 0; kind < exitTails_.size(); ++kind) {
    const std::optional<Label> tail = exitTails_[kind];
    if (!tail) continue;
    masm_.bind(*tail);
    if (static_cast<ExitKind>(kind) == ExitKind::BackEdge) Profiler(unit_).askForReport(true);
    if (!unit_.root.method.flags.isSynchronized()) masm_.mov(Frames::lockedObject(), 0);
    masm_.mov(r14d, addressOf(&unit_.root.version));
    masm_.jumpOutside(unit_.codeCache.stubs().interpreterTakeOver[kind]);
  }
}

std::vector<runtime::FaultExit> Exits::faultExits() const {
  std::vector<runtime::FaultExit> faults;
  faults.reserve(rawAccesses_.size());
  for (const auto& [start, end, exit] : rawAccesses_)
    faults.push_back({masm_.finalOffset(start), masm_.finalOffset(end), masm_.finalOffset(exit)});
  return faults;
}

} // namespace hunch::baseline
