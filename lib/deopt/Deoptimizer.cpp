#include "deopt/Deoptimizer.h"

#include "deopt/FrameBuilder.h"
#include "profile/MethodProfile.h"
#include "runtime/CodeCache.h"
#include "runtime/Engine.h"
#include "runtime/FrameWalker.h"
#include "runtime/GuardSweep.h"
#include "runtime/Threads.h"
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
  const runtime::CallSite& site = code.siteAt(sp[-1]);
  const runtime::EncodedState& state = code.states[site.state];

  Deoptimization event{code, state, TrapReason::Invalidated, nullptr};
  runtime::GuardSweep* sweep = thread.engine().guardSweep();
  const bool isSweptGuard = sweep && sweep->recordTrap(code, site.state);
  const bool isUnhandled = thread.hasException() && state.onException == runtime::ExceptionMode::Deoptimize;
  if (!redirected || code.status != CompiledCode::Status::Invalidated) {
    const int32_t period = thread.engine().flags().FailGuardsEvery;
    event.reason = TrapReason::Forced;
    if (!redirected || isUnhandled) event.speculation = &code.speculations[*state.speculation];
    if (period > 0 && thread.guardCountdown <= 0) {
      thread.guardCountdown = period;
    } else if (event.speculation && !isSweptGuard) {
      event.reason = reasonOf(event.speculation->kind);
      const runtime::CodePosition& position = event.speculation->path.front();
      profile::MethodProfile::of(*position.method).recordTrap(position.bci, event.reason);
    }
  }
  rebuildFrames(thread, code, site, context);
  // The code may have been invalidated while that collected.
  runtime::takeRedirectedReturn(thread, fp);
  self.observer_(event);
}

void Deoptimizer::evictInvalidatedFrames(runtime::Thread& caller) {
  runtime::Threads& threads = caller.engine().threads();
  threads.stopAll(caller);
  threads.forEach([](runtime::Thread& thread) {
    for (runtime::FrameWalker walker(thread); !walker.done(); walker.next())
      if (walker.code() && walker.code()->status == CompiledCode::Status::Invalidated) walker.redirectReturn();
  });
  threads.resumeAll();
}

} // namespace hunch::deopt
