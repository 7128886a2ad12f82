#include "tiering/policy/Polisher.h"

#include "deopt/Deoptimizer.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"
#include "tiering/compile/Compilers.h"
#include "tiering/policy/Policy.h"

namespace hunch::tiering {

using runtime::CompiledCode;

namespace {

/// A hot draft goes on reporting, so that LLVM's queue can tell which one runs most for its size.
constexpr double kReportsInThreshold = 16;
/// The loop of a frame that leaves a method's draft has yet to be compiled, so that frame is given some milliseconds to
/// end.
constexpr uint32_t kReportsOfLingeringFrames = 300;

} // namespace

void Polisher::onReport(runtime::Thread& thread, CompiledCode& draft) {
  runtime::MethodVersion& whole = draft.version->whole();
  const MethodHistory history = histories_.of(whole);
  const bool isInUse = draft.status == CompiledCode::Status::InUse;
  const bool canGetBetterCode = !compilers_.hasStopped() && !history.optimizerHasBailedOut && !history.isUnpolishable &&
                                (isInUse || engine_.flags().UseOnStackReplacement);
  draft.meter->reportAfter(canGetBetterCode ? engine_.flags().PolishThreshold / kReportsInThreshold : kMaxIntFlag);
  if (!canGetBetterCode) return;
  if (!isInUse) {
    if (draft.osrBci || ++draft.meter->reportsSinceRetired > kReportsOfLingeringFrames) evictFrames(thread, draft);
    return;
  }
  ++profile::MethodProfile::of(whole).draftReports;
  compilers_.request(thread, {.version = draft.version,
                              .tier = draft.tier,
                              .osrBci = draft.osrBci,
                              .replaces = draft.compileId,
                              .addsProbes = wantsProbes(engine_.flags(), assess(draft, history))});
}

HotDraft Polisher::assess(const CompiledCode& draft, const MethodHistory& history) {
  CompilerPool& llvm = compilers_.llvmPool();
  const CompileQueue::Status queued = llvm.queue().statusOf(*draft.version);
  return {.canGetProbes = !draft.meter->hasProbes && !draft.version->followsGuest() && !history.isUndraftable,
          .awaitsLlvm = queued.task && queued.task->replaces == draft.compileId,
          .unsettledRetirements = history.unsettledRetirements,
          .llvmLoad = {queued.waiting, llvm.threadLimit()}};
}

void Polisher::evictFrames(runtime::Thread& thread, CompiledCode& draft) {
  engine_.threads().stopAll(thread);
  draft.meter->isOutgrown = true;
  installed_.invalidateRetired(draft);
  deopt::Deoptimizer::evictFrames(engine_);
  engine_.threads().resumeAll();
}

} // namespace hunch::tiering
