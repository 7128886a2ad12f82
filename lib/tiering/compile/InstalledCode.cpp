#include "tiering/compile/InstalledCode.h"

#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <algorithm>
#include <unordered_set>

namespace hunch::tiering {

using runtime::CompiledCode;
using runtime::MethodVersion;

namespace {

constexpr size_t kMostRetiredBytes = 512 * kKiB;
/// What describes a piece of code weighs at least this much beside it.
constexpr size_t kOverheadBytes = kKiB;

} // namespace

void InstalledCode::sendCallsTo(MethodVersion& version, CompiledCode* code) const {
  version.optimizedCodeBytes = code && !code->isBaseline() ? code->memory.size() : 0;
  version.compiledCode.store(code, std::memory_order_release);
  if (!code) return interpreter_.takeCalls(version);
  version.compiledEntry.store(code->entry, std::memory_order_release);
  version.interpretedEntry.store(engine_.codeCache().stubs().interpretedToCompiled, std::memory_order_release);
}

void InstalledCode::restartCounting(MethodVersion& version, bool hasLostCode) {
  profile::MethodProfile& profile = profile::MethodProfile::of(version);
  histories_.update(version, [&](MethodHistory& history) {
    history.retirements += hasLostCode ? 1 : 0;
    history.spent = {profile.invocations.count, profile.backEdges.count};
    history.samples = std::min<uint32_t>(history.samples, engine_.flags().Tier3SampleThreshold);
  });
  if (hasLostCode) profile.reportSoon();
}

CompiledCode* InstalledCode::adopt(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const auto isBroken = [](runtime::Dependency each) { return each.assumption() && !each.assumption()->holds(); };
  if (std::ranges::any_of(compiled->dependencies, isBroken)) {
    engine_.codeCache().release(compiled->memory);
    return nullptr;
  }
  announce(*compiled);
  CompiledCode& code = engine_.codeCache().adopt(std::move(compiled));
  for (const runtime::Dependency dependency : code.dependencies)
    if (dependency.assumption()) dependents_[dependency.assumption()].insert(&code);
  return &code;
}

bool InstalledCode::installBaseline(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const std::scoped_lock lock(engine_.assumptionLock(), mutex_);
  CompiledCode* code = adopt(std::move(compiled), announce);
  if (!code) return false;
  baselineInUse_.insert(code);
  MethodVersion& version = *code->version;
  CompiledCode* replaced = version.baselineCode.exchange(code);
  // If there is tier-4 code, that keeps the calls. This code then serves only the loops of frames that are already
  // running.
  if (version.compiledCode == replaced || !version.compiledCode) sendCallsTo(version, code);
  if (replaced) retireLocked(*replaced);
  return true;
}

bool InstalledCode::installOptimized(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const std::scoped_lock lock(engine_.assumptionLock(), mutex_);
  CompiledCode* adopted = adopt(std::move(compiled), announce);
  if (!adopted) return false;
  CompiledCode& code = *adopted;
  optimizedInUse_.insert(&code);
  MethodVersion& version = *code.version;
  if (code.osrBci) {
    osrCode_[{&version, *code.osrBci}] = &code;
    return true;
  }
  sendCallsTo(version, &code);
  restartCounting(version, false);
  if (CompiledCode* replaced = version.baselineCode) retireLocked(*replaced);
  return true;
}

void InstalledCode::retire(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  retireLocked(code);
}

void InstalledCode::retireLocked(CompiledCode& code) {
  if (code.status != CompiledCode::Status::InUse) return;
  code.status = CompiledCode::Status::NotEntrant;
  reporter_.retired(code);
  withdraw(code);
}

bool InstalledCode::invalidateLocked(CompiledCode& code) {
  const CompiledCode::Status before = code.status.exchange(CompiledCode::Status::Invalidated);
  if (before != CompiledCode::Status::InUse) return before != CompiledCode::Status::Invalidated;
  withdraw(code);
  if (code.isBaseline()) profile::MethodProfile::of(*code.version).reportSoon();
  return true;
}

void InstalledCode::withdraw(CompiledCode& code) {
  MethodVersion& version = *code.version;
  if (version.baselineCode == &code) version.baselineCode = nullptr;
  if (version.compiledCode == &code) sendCallsTo(version, version.baselineCode);
  if (code.isBaseline()) {
    baselineInUse_.erase(&code);
  } else {
    optimizedInUse_.erase(&code);
    if (code.osrBci) osrCode_.erase({&version, *code.osrBci});
    restartCounting(version, true);
  }
  retired_.push_back(&code);
  newlyRetiredBytes_ += code.memory.size() + kOverheadBytes;
}

void InstalledCode::retireCallersOf(std::span<const MethodVersion* const> callees) {
  if (callees.empty()) return;
  const std::lock_guard lock(mutex_);
  for (CompiledCode* code : std::vector(optimizedInUse_.begin(), optimizedInUse_.end()))
    if ((!code->version->isMain() || code->method().sharing == runtime::Sharing::None) &&
        std::ranges::find_first_of(code->callees, callees) != code->callees.end())
      retireLocked(*code);
}

bool InstalledCode::reliesOnAny(std::span<runtime::Assumption* const> assumptions) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(assumptions, [&](const auto* assumption) { return dependents_.contains(assumption); });
}

std::vector<CompiledCode*> InstalledCode::invalidate(std::span<runtime::Assumption* const> assumptions,
                                                     const runtime::Class* culprit) {
  const std::lock_guard lock(mutex_);
  std::vector<CompiledCode*> invalidated;
  for (const runtime::Assumption* assumption : assumptions) {
    const auto dependents = dependents_.extract(assumption);
    if (!dependents) continue;
    for (CompiledCode* code : dependents.mapped()) {
      if (!invalidateLocked(*code)) continue;
      invalidated.push_back(code);
      const auto bet = std::ranges::find(code->speculations, assumption, &runtime::Speculation::assumption);
      if (bet != code->speculations.end())
        reporter_.invalidated(*code, *bet, culprit);
      else
        reporter_.invalidated(*code, "an inlined method was overridden");
    }
  }
  return invalidated;
}

// This is rare, so it searches all code. An index would cost memory for each dependency.
std::vector<CompiledCode*> InstalledCode::invalidate(runtime::Dependency dependency, std::string_view cause) {
  const std::lock_guard lock(mutex_);
  std::vector<CompiledCode*> invalidated = retired_;
  invalidated.insert(invalidated.end(), optimizedInUse_.begin(), optimizedInUse_.end());
  invalidated.insert(invalidated.end(), baselineInUse_.begin(), baselineInUse_.end());
  std::erase_if(invalidated, [&](const CompiledCode* code) {
    return code->status == CompiledCode::Status::Invalidated ||
           !std::ranges::binary_search(code->dependencies, dependency);
  });
  std::ranges::sort(invalidated, ByAge());
  for (CompiledCode* code : invalidated) {
    invalidateLocked(*code);
    reporter_.invalidated(*code, cause);
  }
  return invalidated;
}

const CompiledCode* InstalledCode::osrCodeAt(const MethodVersion& version, uint32_t bci) {
  const std::lock_guard lock(mutex_);
  const auto found = osrCode_.find({&version, bci});
  return found == osrCode_.end() ? nullptr : found->second;
}

std::vector<uint32_t> InstalledCode::loopsOf(const MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  std::vector<uint32_t> heads;
  for (auto at = osrCode_.lower_bound({&version, 0}); at != osrCode_.end() && at->first.first == &version; ++at)
    heads.push_back(at->first.second);
  return heads;
}

std::set<const MethodVersion*> InstalledCode::directCallees() {
  const std::lock_guard lock(mutex_);
  std::set<const MethodVersion*> callees;
  for (const CompiledCode* code : optimizedInUse_) callees.insert(code->callees.begin(), code->callees.end());
  return callees;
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
  for (const runtime::Dependency dependency : code.dependencies) {
    const auto dependents = dependents_.find(dependency.assumption());
    if (dependents == dependents_.end()) continue;
    dependents->second.erase(&code);
    if (dependents->second.empty()) dependents_.erase(dependents);
  }
  for (runtime::Root root : code.roots) engine_.strongRoots().remove(root);
  reporter_.freed(code);
  engine_.codeCache().destroy(code);
}

} // namespace hunch::tiering
