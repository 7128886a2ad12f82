#include "baseline/x86_64/instructions/Inliner.h"

#include "baseline/x86_64/Edges.h"
#include "baseline/x86_64/Walker.h"
#include "baseline/x86_64/instructions/IntrinsicCompiler.h"
#include "codegen/Intrinsics.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "support/Flags.h"

namespace hunch::baseline {

namespace {

constexpr unsigned kDeepestInlining = 4;
constexpr unsigned kMostInlinedLocals = 8;

/// All that compiling an instruction may change.
class Checkpoint {
public:
  explicit Checkpoint(Unit& unit)
      : unit_(unit), code_(unit.masm.checkpoint()), exits_(unit.exits.checkpoint()), links_(unit.links.checkpoint()),
        inlined_(unit.result.inlined.size()), before_(unit.frame.state), highest_(unit.frame.greatestHeight),
        hadEffect_(unit.hasEffect), wasAbandoned_(unit.isAbandoned) {}

  void rollBack() const {
    unit_.masm.rollBack(code_);
    unit_.exits.rollBack(exits_);
    unit_.links.rollBack(links_);
    unit_.result.inlined.resize(inlined_);
    unit_.frame.state = before_;
    unit_.frame.greatestHeight = highest_;
    unit_.frame.unpinAll();
    unit_.hasEffect = hadEffect_;
    unit_.isAbandoned = wasAbandoned_;
    unit_.isReachable = true;
  }

private:
  Unit& unit_;
  const Assembler::Checkpoint code_;
  const size_t exits_;
  const size_t links_;
  const size_t inlined_;
  const FrameState before_;
  const size_t highest_;
  const bool hadEffect_;
  const bool wasAbandoned_;
};

} // namespace

bool Inliner::replaceCall(Method& target, bool dispatches) {
  if (unit.tier == 3 && (target.sharing == runtime::Sharing::Observed || target.profilesEachCall)) return false;
  if (unit.tier == 3 && unit.root.version.isInGuest && profile::isProfiledForGuest(target)) return false;
  if (target.specializations || target.replacement) return false;
  if (dispatches && (!unit.flags.UseCHA || !unit.flags.Speculate || !target.hasOneTarget.holds())) return false;
  const codegen::Intrinsic* intrinsic = unit.intrinsics.find(target);
  if (intrinsic && intrinsic->forbidsInlining()) return false;
  if (intrinsic && !unit.flags.UseIntrinsics && !intrinsic->isRequired()) intrinsic = nullptr;
  const bool inlines = mayInline(target);
  if (!intrinsic && !inlines) return false;

  const Checkpoint start(unit);
  if (dispatches) unit.links.record(runtime::Dependency::onOneTarget(target));
  const bool isReplaced =
      (intrinsic && IntrinsicCompiler(unit).compileIntrinsic(*intrinsic, target)) || (inlines && tryInline(target));
  if (isReplaced && !unit.isAbandoned) return true;
  start.rollBack();
  return false;
}

bool Inliner::mayInline(const Method& callee) {
  if (!unit.flags.Inline || !callee.code() || unit.scope->depth >= kDeepestInlining) return false;
  if (callee.code()->bytes.size() > static_cast<size_t>(unit.flags.C1MaxInlineSize) >> (unit.scope->depth / 2))
    return false;
  if (!callee.code()->handlers.empty() || callee.flags.isSynchronized() || callee.forbidsInline) return false;
  if (callee.code()->maxLocals > callee.argumentSlots + kMostInlinedLocals) return false;
  if (!unit.links.isLinked(*callee.holder)) return false;
  return !unit.flags.CompileCommand.forbidsInline(callee.holder->name, callee.name, callee.descriptor);
}

bool Inliner::tryInline(Method& callee) {
  Scope inlined(callee.main, unit.links.useBodyOf(callee.main));
  // An exit needs the arguments as they were.
  if (inlined.hasLoop || inlined.firstWrittenLocal < callee.argumentSlots) return false;
  if (!unit.isInlining()) {
    unit.inlinedCallHeight = frame.height();
    unit.hasEffect = false;
  }
  unit.result.inlined.push_back({{&unit.scope->version, unit.instruction().bci}, &callee, unit.scope->depth});
  if (unit.tier == 3) masm.inc(qword[at(&inlined.profile.invocations.count)]);
  inlined.depth = unit.scope->depth + 1;
  unit.noteOrigin();
  inlined.callOrigin = unit.result.code->map.origins.size();
  inlined.firstLocal = frame.height() - callee.argumentSlots;
  inlined.firstOperand = inlined.firstLocal + inlined.body.code.maxLocals;
  while (frame.height() < inlined.firstOperand) frame.pushOperand(Operand::nothing());

  Scope* const caller = std::exchange(unit.scope, &inlined);
  Walker(unit).compileScope();
  // A method that never returns here would cost an exit at each call.
  const bool isDone = !unit.isAbandoned && inlined.continuation.state;
  if (isDone) {
    frame.unpinAll();
    Edges(unit).enterBlock(inlined.continuation);
  }
  unit.scope = caller;
  return isDone;
}

} // namespace hunch::baseline
