#include "tiering/detectors/TraceDetector.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "deopt/Deoptimizer.h"
#include "runtime/linking/Resolution.h"
#include "support/Flags.h"

#include <algorithm>

namespace hunch::tiering {

using profile::MethodProfile;
using runtime::Method;

namespace {

/// A recording follows calls into this many methods, nearest first. Any others keep their whole profiles.
constexpr size_t kMostRecordedMethods = 64;

/// The methods with code that the profile has seen this one call.
std::vector<Method*> calleesOf(const Method& method, const profile::ProfileSnapshot& profile) {
  std::vector<Method*> callees;
  const std::span<const uint8_t> code = method.code->bytes;
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::decode(code, bci).next()) {
    if (!bytecode::isInvoke(bytecode::Opcode{code[bci]}) || profile.callCountAt(bci) == 0) continue;
    const runtime::ResolvedCall* call = runtime::peekCall(method, bci);
    if (!call) continue;
    if (!call->dispatches()) {
      callees.push_back(call->method);
      continue;
    }
    for (const auto& receiver : profile.typesAt(bci).receivers) callees.push_back(receiver.type->select(*call->method));
  }
  std::erase_if(callees, [](const Method* callee) { return !callee || !callee->code; });
  return callees;
}

} // namespace

void TraceDetector::startRecording(Method& root, Trace& trace) {
  auto& before = trace.before;
  before = {{&root, MethodProfile::of(root).snapshot()}};
  for (size_t i = 0; i < before.size(); ++i) {
    for (Method* callee : calleesOf(*before[i].first, before[i].second)) {
      const bool isKnown = std::ranges::any_of(before, [&](const auto& each) { return each.first == callee; });
      if (!isKnown && before.size() < kMostRecordedMethods)
        before.emplace_back(callee, MethodProfile::of(*callee).snapshot());
    }
  }
  MethodProfile::of(root).reportSoon();
}

void TraceDetector::observe(Method& method) {
  const std::lock_guard lock(mutex_);
  const auto found = traces_.find(&method);
  if (found == traces_.end() || found->second.before.empty()) return;
  Trace& trace = found->second;
  for (const auto& [each, before] : std::exchange(trace.before, {})) MethodProfile::of(*each).recordPathSince(before);
  trace.hasNewPath = true;
}

Counts TraceDetector::untilReport(Method& method, const MethodHistory& history, Goal goal) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = traces_.find(&method); found != traces_.end() && !found->second.before.empty())
      return {1, 1};
  }
  return CounterDetector::untilReport(method, history, goal);
}

bool TraceDetector::prepareToOptimize(Method& method) {
  const std::lock_guard lock(mutex_);
  Trace& trace = traces_[&method];
  if (std::exchange(trace.hasNewPath, false) || flags_.mode == ExecutionMode::Compile) return true;
  startRecording(method, trace);
  return false;
}

bool TraceDetector::toleratesExit(const deopt::Deoptimization& event) {
  if (event.reason != TrapReason::UnstableIf || event.code.status != runtime::CompiledCode::Status::InUse) return false;
  Method& method = *event.code.method;
  const std::lock_guard lock(mutex_);
  Trace& trace = traces_[&method];
  if (++trace.exits < static_cast<uint32_t>(flags_.TraceExitThreshold)) return true;
  trace.exits = 0;
  startRecording(method, trace);
  // Code with very many paths would otherwise be recompiled until it may not speculate at all.
  if (++trace.extensions > static_cast<uint32_t>(flags_.PerMethodRecompilationCutoff) / 4)
    for (const auto& [each, before] : trace.before) MethodProfile::of(*each).stopRecordingPaths();
  return false;
}

} // namespace hunch::tiering
