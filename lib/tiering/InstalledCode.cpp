#include "tiering/InstalledCode.h"

#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/CodeCache.h"
#include "runtime/Engine.h"
#include "runtime/FrameWalker.h"
#include "runtime/Threads.h"
#include "support/Flags.h"

#include <algorithm>
#include <unordered_set>

namespace hunch::tiering {

using runtime::CompiledCode;
using runtime::Method;

namespace {

constexpr size_t kMostRetiredBytes = 512 * kKiB;
/// What describes a piece of code weighs at least this much beside it.
constexpr size_t kOverheadBytes = kKiB;

} // namespace

void InstalledCode::sendCallsTo(Method& method, CompiledCode* code) const {
  method.optimizedCodeBytes = code && !code->isBaseline() ? code->memory.size() : 0;
  method.compiledCode.store(code, std::memory_order_release);
  if (!code) return interpreter_.takeCalls(method);
  method.compiledEntry.store(code->entry, std::memory_order_release);
  method.interpretedEntry.store(engine_.codeCache().stubs().interpretedToCompiled, std::memory_order_release);
}

void InstalledCode::restartCounting(Method& method, bool hasLostCode) {
  profile::MethodProfile& profile = profile::MethodProfile::of(method);
  histories_.update(method, [&](MethodHistory& history) {
    history.retirements += hasLostCode ? 1 : 0;
    history.spent = {profile.invocations.count, profile.backEdges.count};
    history.samples = std::min<uint32_t>(history.samples, engine_.flags().Tier3SampleThreshold);
  });
  if (hasLostCode) profile.reportSoon();
}

void InstalledCode::installBaseline(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const std::lock_guard lock(mutex_);
  announce(*compiled);
  CompiledCode& code = engine_.codeCache().adopt(std::move(compiled));
  Method& method = *code.method;
  CompiledCode* replaced = method.baselineCode.exchange(&code);
  // Beside tier-4 code it serves the loops of older frames, until that code is lost.
  if (method.compiledCode == replaced || !method.compiledCode) sendCallsTo(method, &code);
  if (replaced) retireLocked(*replaced);
}

bool InstalledCode::installOptimized(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const std::scoped_lock lock(engine_.hierarchyLock(), mutex_);
  const auto isBroken = [](const runtime::Speculation& bet) {
    return bet.assumedFinal && bet.assumedFinal->isOverridden;
  };
  if (std::ranges::any_of(compiled->speculations, isBroken)) {
    engine_.codeCache().release(compiled->memory);
    return false;
  }
  announce(*compiled);

  CompiledCode& code = engine_.codeCache().adopt(std::move(compiled));
  for (const runtime::Speculation& bet : code.speculations)
    if (bet.assumedFinal) dependents_[bet.assumedFinal].push_back(&code);
  Method& method = *code.method;
  if (code.osrBci) {
    osrCode_[{&method, *code.osrBci}] = &code;
    return true;
  }
  sendCallsTo(method, &code);
  restartCounting(method, false);
  if (CompiledCode* replaced = method.baselineCode) retireLocked(*replaced);
  return true;
}

void InstalledCode::retire(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  retireLocked(code);
}

void InstalledCode::retireLocked(CompiledCode& code, const Method* overridden) {
  const CompiledCode::Status before = code.status;
  if (before == CompiledCode::Status::Invalidated || (before == CompiledCode::Status::NotEntrant && !overridden))
    return;
  code.status = overridden ? CompiledCode::Status::Invalidated : CompiledCode::Status::NotEntrant;
  overridden ? reporter_.invalidated(code, *overridden) : reporter_.retired(code);
  if (before != CompiledCode::Status::InUse) return;

  Method& method = *code.method;
  if (method.baselineCode == &code) method.baselineCode = nullptr;
  if (method.compiledCode == &code) sendCallsTo(method, method.baselineCode);
  if (!code.isBaseline()) {
    if (code.osrBci) osrCode_.erase({&method, *code.osrBci});
    restartCounting(method, true);
  }
  retired_.push_back(&code);
  newlyRetiredBytes_ += code.memory.size() + kOverheadBytes;
}

bool InstalledCode::invalidateAssuming(const Method& method) {
  const std::lock_guard lock(mutex_);
  const auto dependents = dependents_.extract(&method);
  if (!dependents) return false;
  for (CompiledCode* code : dependents.mapped()) retireLocked(*code, &method);
  return true;
}

const CompiledCode* InstalledCode::osrCodeAt(const Method& method, uint32_t bci) {
  const std::lock_guard lock(mutex_);
  const auto found = osrCode_.find({&method, bci});
  return found == osrCode_.end() ? nullptr : found->second;
}

bool InstalledCode::hasMuchRetiredCode() {
  const std::lock_guard lock(mutex_);
  return newlyRetiredBytes_ >= kMostRetiredBytes;
}

bool InstalledCode::freeUnusedCode() {
  if (!engine_.flags().UseCodeCacheFlushing) return false;
  runtime::Threads& threads = engine_.threads();
  threads.stopAll();
  std::unordered_set<const CompiledCode*> inUse;
  threads.forEach([&](runtime::Thread& thread) {
    for (runtime::FrameWalker walker(thread); !walker.done(); walker.next()) inUse.insert(walker.machineCode());
  });
  std::unique_lock lock(mutex_);
  const auto unused = std::ranges::partition(retired_, [&](const CompiledCode* code) { return inUse.contains(code); });
  for (CompiledCode* code : unused) destroy(*code);
  const bool hasFreed = !unused.empty();
  retired_.erase(unused.begin(), unused.end());
  newlyRetiredBytes_ = 0;
  lock.unlock();
  threads.resumeAll();
  return hasFreed;
}

void InstalledCode::destroy(CompiledCode& code) {
  for (const runtime::Speculation& bet : code.speculations) {
    const auto dependents = dependents_.find(bet.assumedFinal);
    if (dependents == dependents_.end()) continue;
    std::erase(dependents->second, &code);
    if (dependents->second.empty()) dependents_.erase(dependents);
  }
  for (runtime::Object** root : code.roots) engine_.strongRoots().remove(root);
  reporter_.freed(code);
  engine_.codeCache().destroy(code);
}

} // namespace hunch::tiering
