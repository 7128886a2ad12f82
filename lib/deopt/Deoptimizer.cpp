#include "deopt/Deoptimizer.h"

#include "codegen/GuardSweep.h"
#include "deopt/FrameBuilder.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

namespace hunch::deopt {

using runtime::CompiledCode;

Deoptimizer::Deoptimizer(runtime::Engine& engine, std::function<void(const Deoptimization&)> observer)
    : observer_(std::move(observer)) {
  generateTrapStubs(engine.codeCache(), deoptimize, *this);
}

void Deoptimizer::deoptimize(runtime::Thread& thread, Deoptimizer& self, TrapContext& context) {
  const auto [fp, sp] = thread.anchor;
  const uintptr_t redirected = runtime::takeRedirectedReturn(thread, fp);
  if (redirected) sp[-1] = redirected;
  CompiledCode& code = *thread.engine().codeCache().find(sp[-1]);
  const runtime::StackMap& site = code.stackMapAt(sp[-1]);
  const runtime::EncodedState& state = code.states[site.state];

  Deoptimization event{code, state, TrapReason::Invalidated, nullptr};
  codegen::GuardSweep* sweep = self.sweep_;
  const bool isSweptGuard = state.sweepSite && sweep->recordTrap(*state.sweepSite);
  const bool isUnhandled = thread.hasException() && state.onException == runtime::ExceptionMode::Deoptimize;
  if (!redirected || code.status != CompiledCode::Status::Invalidated) {
    const int32_t period = thread.engine().flags().FailGuardsEvery;
    event.reason = redirected && !sweep ? TrapReason::Evicted : TrapReason::Forced;
    if (!redirected || isUnhandled) event.speculation = &code.speculations[*state.speculation];
    if (period > 0 && thread.guardCountdown <= 0) {
      thread.guardCountdown = period;
      event.reason = TrapReason::Forced;
    } else if (event.speculation && !isSweptGuard) {
      event.reason = reasonOf(event.speculation->kind);
      const runtime::CodePosition& position = event.speculation->path.front();
      profile::MethodProfile::of(*position.version).recordTrap(position.bci, event.reason);
    }
  }
  event.frame = &rebuildFrames(thread, code, site, context);
  // The code may have been invalidated while that collected.
  runtime::takeRedirectedReturn(thread, fp);
  self.observer_(event);
}

void Deoptimizer::evictFrames(runtime::Engine& engine) {
  engine.threads().forEach([&](runtime::Thread& thread) {
    for (runtime::FrameWalker walker(thread); !walker.done(); walker.next())
      if (const CompiledCode* code = walker.machineCode(); code && code->status == CompiledCode::Status::Invalidated)
        code->isBaseline() ? walker.handToInterpreter() : walker.redirectReturn();
  });
}

} // namespace hunch::deopt
