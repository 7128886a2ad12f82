#include "tiering/detectors/TraceDetector.h"

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "deopt/Deoptimizer.h"
#include "runtime/linking/Resolution.h"
#include "support/Flags.h"

#include <algorithm>

namespace hunch::tiering {

using profile::MethodProfile;
using runtime::MethodVersion;

namespace {

/// A recording follows calls into this many methods, nearest first. Any others keep their whole profiles.
constexpr size_t kMostRecordedMethods = 64;

/// The methods with code that the profile has seen this one call.
std::vector<MethodVersion*> calleesOf(const MethodVersion& version, const profile::ProfileSnapshot& profile) {
  std::vector<MethodVersion*> callees;
  const auto add = [&](runtime::Method* callee) {
    if (callee && callee->code()) callees.push_back(&callee->main);
  };
  const std::span<const uint8_t> code = version.code().bytes;
  for (uint32_t bci = 0; bci < code.size(); bci = bytecode::decode(code, bci).next()) {
    if (!bytecode::isInvoke(bytecode::Opcode{code[bci]}) || profile.callCountAt(bci) == 0) continue;
    const runtime::ResolvedCall* call = runtime::peekCall(*version.method, bci);
    if (!call) continue;
    if (!call->dispatches()) {
      add(call->method);
      continue;
    }
    for (const auto& receiver : profile.typesAt(bci).receivers) add(receiver.type->select(*call->method));
  }
  return callees;
}

} // namespace

void TraceDetector::startRecording(MethodVersion& root, Trace& trace) {
  auto& before = trace.before;
  before = {{&root, MethodProfile::of(root).snapshot()}};
  for (size_t i = 0; i < before.size(); ++i) {
    for (MethodVersion* callee : calleesOf(*before[i].first, before[i].second)) {
      const bool isKnown = std::ranges::any_of(before, [&](const auto& each) { return each.first == callee; });
      if (!isKnown && before.size() < kMostRecordedMethods)
        before.emplace_back(callee, MethodProfile::of(*callee).snapshot());
    }
  }
  MethodProfile::of(root).reportSoon();
}

void TraceDetector::observe(MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  const auto found = traces_.find(&version);
  if (found == traces_.end() || found->second.before.empty()) return;
  Trace& trace = found->second;
  for (const auto& [each, before] : std::exchange(trace.before, {})) MethodProfile::of(*each).recordPathSince(before);
  trace.hasNewPath = true;
}

Counts TraceDetector::untilReport(MethodVersion& version, const MethodHistory& history, Goal goal) const {
  {
    const std::lock_guard lock(mutex_);
    if (const auto found = traces_.find(&version); found != traces_.end() && !found->second.before.empty())
      return {1, 1};
  }
  return CounterDetector::untilReport(version, history, goal);
}

bool TraceDetector::prepareToOptimize(MethodVersion& version) {
  if (version.followsGuest()) return true; // Each of its positions has seen the paths of one guest instruction alone.
  const std::lock_guard lock(mutex_);
  Trace& trace = traces_[&version];
  if (std::exchange(trace.hasNewPath, false) || flags_.mode == ExecutionMode::Compile) return true;
  startRecording(version, trace);
  return false;
}

bool TraceDetector::toleratesExit(const deopt::Deoptimization& event) {
  if (event.reason != TrapReason::UnstableIf || event.code.status != runtime::CompiledCode::Status::InUse) return false;
  if (event.code.version->followsGuest()) return false;
  MethodVersion& version = event.code.version->whole();
  const std::lock_guard lock(mutex_);
  Trace& trace = traces_[&version];
  if (++trace.exits < static_cast<uint32_t>(flags_.TraceExitThreshold)) return true;
  trace.exits = 0;
  startRecording(version, trace);
  // Code with very many paths would otherwise be recompiled until it may not speculate at all.
  if (++trace.extensions > static_cast<uint32_t>(flags_.PerMethodRecompilationCutoff) / 4)
    for (const auto& [each, before] : trace.before) MethodProfile::of(*each).stopRecordingPaths();
  return false;
}

void TraceDetector::forgetDyingClasses() {
  const auto isDying = [](const auto& entry) { return entry.first->isDying(); };
  const std::lock_guard lock(mutex_);
  std::erase_if(traces_, isDying);
  for (auto& [version, trace] : traces_) std::erase_if(trace.before, isDying);
}

} // namespace hunch::tiering
