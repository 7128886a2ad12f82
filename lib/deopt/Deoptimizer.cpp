#include "deopt/Deoptimizer.h"

#include "codegen/GuardSweep.h"
#include "deopt/FrameBuilder.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <unordered_set>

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

void Deoptimizer::evictFrames(runtime::Engine& engine, std::span<CompiledCode* const> invalidated) {
  std::unordered_set<uint64_t> neededRoots;
  engine.threads().forEach([&](runtime::Thread& thread) {
    for (runtime::FrameWalker walker(thread); !walker.done(); walker.next()) {
      const CompiledCode* code = walker.machineCode();
      if (!code || code->status != CompiledCode::Status::Invalidated) continue;
      if (code->isBaseline()) {
        walker.handToInterpreter();
        continue;
      }
      walker.redirectReturn();
      const auto keep = [&](runtime::StateValue value) {
        if (value.kind == runtime::StateValue::Kind::Root) neededRoots.insert(code->constants[value.index]);
      };
      const runtime::EncodedState& state = code->stateAt(walker.returnAddress());
      for (const runtime::FrameRecipe& frame : state.frames) {
        keep(frame.lockedObject);
        std::ranges::for_each(frame.slots, keep);
      }
      for (const runtime::ObjectRecipe& object : state.objects)
        std::ranges::for_each(object.contents, keep, &runtime::ObjectRecipe::Content::value);
    }
  });
  // A field may be rewritten just so that its object can be collected.
  for (const CompiledCode* code : invalidated)
    for (runtime::Root root : code->roots)
      if (!neededRoots.contains(reinterpret_cast<uintptr_t>(root.address()))) *root = nullptr;
}

} // namespace hunch::deopt
