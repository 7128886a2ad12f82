#include "tiering/compile/InstalledCode.h"

#include "interpreter/Interpreter.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/coroutines/Keepers.h"
#include "support/Flags.h"
#include "support/Statistics.h"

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
  const runtime::Stubs& stubs = engine_.codeCache().stubs();
  const size_t count = version.method->argumentCount;
  const bool isNarrow = count == version.method->argumentSlots && count <= runtime::kRegisterArguments;
  version.interpretedEntry.store(isNarrow ? stubs.narrowToCompiled[count] : stubs.interpretedToCompiled,
                                 std::memory_order_release);
}

void InstalledCode::restartCounting(MethodVersion& version) {
  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  histories_.update(version, [&](MethodHistory& history) {
    history.spent = {profile.invocations.count, profile.backEdges.count};
    history.spentUnprofiled = profile.unprofiledEvents();
    history.samples = std::min<uint32_t>(history.samples, engine_.flags().Tier3SampleThreshold);
  });
}

void InstalledCode::judgeAnew(MethodVersion& version) {
  restartCounting(version);
  profile::MethodProfile::of(version).reportSoon();
}

CompiledCode* InstalledCode::adopt(std::unique_ptr<CompiledCode> compiled, const Announce& announce) {
  const auto isBroken = [](runtime::Dependency each) { return each.assumption() && !each.assumption()->holds(); };
  if (std::ranges::any_of(compiled->dependencies, isBroken)) {
    engine_.codeCache().release(compiled->memory);
    return nullptr;
  }
  announce(*compiled);
  compiled->lastUse = round();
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

CompiledCode* InstalledCode::findOptimized(const MethodVersion& version, std::optional<uint32_t> osrBci) const {
  if (!osrBci) {
    CompiledCode* code = version.compiledCode;
    return code && !code->isBaseline() ? code : nullptr;
  }
  const auto found = osrCode_.find({&version, *osrBci});
  return found == osrCode_.end() ? nullptr : found->second;
}

bool InstalledCode::installOptimized(std::unique_ptr<CompiledCode> compiled, uint32_t replaces,
                                     const Announce& announce) {
  const std::scoped_lock lock(engine_.assumptionLock(), mutex_);
  // LLVM and the cache may both have been at work on it.
  CompiledCode* present = findOptimized(*compiled->version, compiled->osrBci);
  if ((present ? present->compileId : 0) != replaces) {
    engine_.codeCache().release(compiled->memory);
    return false;
  }
  CompiledCode* adopted = adopt(std::move(compiled), announce);
  if (!adopted) return false;
  CompiledCode& code = *adopted;
  optimizedInUse_.insert(&code);
  MethodVersion& version = *code.version;
  if (code.osrBci) {
    osrCode_[{&version, *code.osrBci}] = &code;
    if (version.isForPosition()) openGuestLoop(version);
  } else {
    sendCallsTo(version, &code);
    profile::MethodProfile::of(version).wasPolished = present && !code.isDraft();
    restartCounting(version);
    if (CompiledCode* replaced = version.baselineCode) retireLocked(*replaced);
  }
  if (present) retireDraft(*present, code.isDraft() ? "it was given probes" : "it was polished");
  return true;
}

void InstalledCode::retireDraft(CompiledCode& draft, std::string_view cause) {
  draft.status = CompiledCode::Status::NotEntrant;
  reporter_.discarded(draft, cause);
  optimizedInUse_.erase(&draft);
  addToRetired(draft);
}

void InstalledCode::addToRetired(CompiledCode& code) {
  retired_.push_back(&code);
  newlyRetiredBytes_ += code.memory.size() + kOverheadBytes;
}

// The frames that wait leave baseline code, and are interpreted until they come to the position. Another of the
// guest's loops gets code only if it becomes hot by itself.
void InstalledCode::openGuestLoop(MethodVersion& position) {
  profile::MethodProfile::of(position).hasLoopCode = true;
  histories_.update(position.whole(), [](MethodHistory& history) { history.hasHadLoopCode = true; });
  judgeAnew(position.whole());
}

void InstalledCode::retire(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  retireLocked(code);
}

void InstalledCode::retireLocked(CompiledCode& code) {
  if (code.status != CompiledCode::Status::InUse) return;
  code.status = CompiledCode::Status::NotEntrant;
  reporter_.retired(code);
  withdraw(code, Blame::LostBet);
}

bool InstalledCode::invalidateLocked(CompiledCode& code, Blame blame) {
  const CompiledCode::Status before = code.status.exchange(CompiledCode::Status::Invalidated);
  if (before != CompiledCode::Status::InUse) return before != CompiledCode::Status::Invalidated;
  withdraw(code, blame);
  if (code.isBaseline()) profile::MethodProfile::of(*code.version).reportSoon();
  return true;
}

void InstalledCode::withdraw(CompiledCode& code, Blame blame) {
  MethodVersion& version = *code.version;
  if (version.baselineCode == &code) version.baselineCode = nullptr;
  if (version.compiledCode == &code) sendCallsTo(version, version.baselineCode);
  if (code.isBaseline()) {
    baselineInUse_.erase(&code);
  } else {
    optimizedInUse_.erase(&code);
    if (code.osrBci) osrCode_.erase({&version, *code.osrBci});
    if (version.isForPosition()) profile::MethodProfile::of(version).hasLoopCode = false;
    histories_.update(version.whole(), [&](MethodHistory& history) {
      history.retirements += blame == Blame::LostBet ? 1 : 0;
      history.hasHadLoopCode = false;
    });
    judgeAnew(version.whole());
  }
  addToRetired(code);
}

void InstalledCode::retireCallersOf(std::span<const MethodVersion* const> callees) {
  if (callees.empty()) return;
  const std::lock_guard lock(mutex_);
  for (CompiledCode* code : std::vector(optimizedInUse_.begin(), optimizedInUse_.end()))
    if ((code->version->isForCall() || code->method().sharing == runtime::Sharing::None) &&
        std::ranges::find_first_of(code->callees, callees) != code->callees.end())
      retireLocked(*code);
}

bool InstalledCode::reliesOnAny(std::span<runtime::Assumption* const> assumptions) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(assumptions, [&](const auto* assumption) { return dependents_.contains(assumption); });
}

void InstalledCode::invalidate(std::span<runtime::Assumption* const> assumptions, const runtime::Class* culprit) {
  const std::lock_guard lock(mutex_);
  for (const runtime::Assumption* assumption : assumptions) {
    const auto dependents = dependents_.extract(assumption);
    if (!dependents) continue;
    for (CompiledCode* code : dependents.mapped()) {
      const bool isUnit =
          std::ranges::find(code->dependencies, assumption, &runtime::Dependency::assumption)->isOnUnit();
      if (!invalidateLocked(*code, isUnit || assumption->isRationed ? Blame::None : Blame::LostBet)) continue;
      const auto bet = std::ranges::find(code->speculations, assumption, &runtime::Speculation::assumption);
      if (bet != code->speculations.end())
        reporter_.invalidated(*code, *bet, culprit);
      else if (isUnit)
        reporter_.discarded(*code, "a unit that it calls was dropped");
      else
        reporter_.invalidated(*code, "an inlined method was overridden");
    }
  }
}

// This is rare, so it searches all code. An index would cost memory for each dependency.
std::vector<CompiledCode*> InstalledCode::findValid(const std::function<bool(const CompiledCode&)>& matches) const {
  std::vector<CompiledCode*> found = retired_;
  found.insert(found.end(), optimizedInUse_.begin(), optimizedInUse_.end());
  found.insert(found.end(), baselineInUse_.begin(), baselineInUse_.end());
  std::erase_if(found, [&](const CompiledCode* code) {
    return code->status == CompiledCode::Status::Invalidated || !matches(*code);
  });
  std::ranges::sort(found, ByAge());
  return found;
}

void InstalledCode::invalidate(runtime::Dependency dependency, std::string_view cause) {
  const std::lock_guard lock(mutex_);
  const auto depends = [&](const CompiledCode& code) {
    return std::ranges::binary_search(code.dependencies, dependency);
  };
  for (CompiledCode* code : findValid(depends)) {
    invalidateLocked(*code, Blame::LostBet);
    reporter_.invalidated(*code, cause);
  }
}

void InstalledCode::invalidateReplaced() {
  const auto isReplaced = [](runtime::Dependency each) {
    return each.compiledMethod() && each.compiledMethod()->replacement;
  };
  const std::lock_guard lock(mutex_);
  for (CompiledCode* code :
       findValid([&](const CompiledCode& each) { return std::ranges::any_of(each.dependencies, isReplaced); })) {
    invalidateLocked(*code, Blame::None);
    reporter_.invalidated(*code, "a class was redefined");
  }
}

bool InstalledCode::invalidateDead(bool areClassesDying) {
  const auto namesDyingClass = [&](const CompiledCode& code) {
    return areClassesDying &&
           (code.version->isDying() || std::ranges::any_of(code.dependencies, &runtime::Dependency::isDying));
  };
  const auto hasDeadConstant = [](const CompiledCode& code) {
    return std::ranges::any_of(code.roots, [](runtime::Root root) { return !*root; });
  };
  const std::lock_guard lock(mutex_);
  const std::vector<CompiledCode*> dead =
      findValid([&](const CompiledCode& code) { return namesDyingClass(code) || hasDeadConstant(code); });
  for (CompiledCode* code : dead) {
    if (code->status == CompiledCode::Status::InUse)
      reporter_.discarded(*code, namesDyingClass(*code) ? "a class was unloaded" : "a constant was collected");
    invalidateLocked(*code, Blame::None);
  }
  return !dead.empty();
}

void InstalledCode::invalidateRetired(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  invalidateLocked(code, Blame::None);
}

void InstalledCode::startRound() {
  const std::lock_guard lock(mutex_);
  ++round_;
  const auto park = [&](CompiledCode* code) {
    if (code->version->compiledCode != code) return;
    interpreter_.takeCalls(*code->version);
    profile::MethodProfile::of(*code->version).reportSoon();
  };
  std::ranges::for_each(optimizedInUse_, park);
  std::ranges::for_each(baselineInUse_, park);
}

void InstalledCode::noteUse(MethodVersion& version) {
  if (round_ == 0) return;
  const std::lock_guard lock(mutex_);
  if (CompiledCode* code = version.compiledCode) {
    code->lastUse = round();
    sendCallsTo(version, code);
  }
}

std::vector<CompiledCode*> InstalledCode::inUse() {
  const std::lock_guard lock(mutex_);
  return findValid([](const CompiledCode& code) { return code.status == CompiledCode::Status::InUse; });
}

void InstalledCode::evict(CompiledCode& code) {
  const std::lock_guard lock(mutex_);
  if (code.status != CompiledCode::Status::InUse) return; // A compiler thread has just replaced it.
  code.status = CompiledCode::Status::NotEntrant;
  ++engine_.statistics().codeEvictions;
  reporter_.discarded(code, "it was cold");
  withdraw(code, Blame::None);
  judgeAnew(code.version->whole());
}

void InstalledCode::makePlain(MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  version.staysPlain = true;
  judgeAnew(version);
}

const CompiledCode* InstalledCode::osrCodeAt(const MethodVersion& version, uint32_t bci) {
  const std::lock_guard lock(mutex_);
  CompiledCode* code = findOptimized(version, bci);
  if (code) code->lastUse = round();
  return code;
}

std::vector<uint32_t> InstalledCode::loopsOf(const MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  std::vector<uint32_t> heads;
  for (auto at = osrCode_.lower_bound({&version, 0}); at != osrCode_.end() && at->first.first == &version; ++at)
    heads.push_back(at->first.second);
  return heads;
}

uint32_t InstalledCode::optimizedIdOf(const MethodVersion& version, std::optional<uint32_t> osrBci) {
  const std::lock_guard lock(mutex_);
  const CompiledCode* code = findOptimized(version, osrBci);
  return code ? code->compileId : 0;
}

std::vector<uint64_t> InstalledCode::readProbes(const MethodVersion& version, std::optional<uint32_t> osrBci) {
  const std::lock_guard lock(mutex_);
  const CompiledCode* code = findOptimized(version, osrBci);
  return code && code->isDraft() ? code->meter->probes : std::vector<uint64_t>();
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

bool InstalledCode::freeRetiredCode(const std::unordered_set<CompiledCode*>& inFrames) {
  const std::lock_guard lock(mutex_);
  const auto unused = std::ranges::partition(retired_, [&](CompiledCode* code) {
    return inFrames.contains(code) || runtime::mayHaveSuspendedFrames(*code) ||
           (!engine_.flags().UseCodeCacheFlushing && code->status != CompiledCode::Status::Invalidated);
  });
  for (CompiledCode* code : unused) destroy(*code);
  const bool hasFreed = !unused.empty();
  retired_.erase(unused.begin(), unused.end());
  newlyRetiredBytes_ = 0;
  return hasFreed;
}

void InstalledCode::destroy(CompiledCode& code) {
  for (const runtime::Dependency dependency : code.dependencies) {
    const auto dependents = dependents_.find(dependency.assumption());
    if (dependents == dependents_.end()) continue;
    dependents->second.erase(&code);
    if (dependents->second.empty()) dependents_.erase(dependents);
  }
  for (runtime::Root root : code.roots) engine_.codeConstants().remove(root);
  runtime::releaseKeepers(engine_, code);
  reporter_.freed(code);
  engine_.codeCache().destroy(code);
}

} // namespace hunch::tiering
