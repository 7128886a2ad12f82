#include "tiering/policy/LoadedProfile.h"

#include "baseline/MethodShape.h"
#include "optimizer/Compilation.h"
#include "profile/Contexts.h"
#include "profile/Transfer.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassRegistry.h"
#include "runtime/threads/Thread.h"
#include "tiering/detectors/Detector.h"

namespace hunch::tiering {

namespace {

using profile::SavedMethod;
using profile::SavedSite;
using runtime::MethodVersion;

constexpr unsigned kMostAttempts = 16;
constexpr double kPatience = 256;
/// What the saved run did only once, such as all that follows the loop in `main`, is not worth waiting for.
constexpr uint64_t kRunsToWaitFor = 2;

bool usesContexts(const Flags& flags) { return flags.UseContextProfiles && flags.UseTypeProfile && flags.Speculate; }

} // namespace

LoadedProfile::LoadedProfile(runtime::Engine& engine, MethodHistories& histories, std::vector<SavedMethod> methods)
    : engine_(engine), histories_(histories), methods_(std::move(methods)) {
  for (const SavedMethod& method : methods_) methodsByName_.emplace(method.name, &method);
}

const SavedMethod* LoadedProfile::findSaved(MethodVersion& version) {
  const runtime::Method& method = *version.method;
  if (version.isInGuest || version.role == MethodVersion::Role::Cold) return nullptr;
  if (!version.isForCall()) {
    for (const auto& [name, saved] : llvm::make_range(methodsByName_.equal_range(profile::savedNameOf(method))))
      if (profile::describes(*saved, method)) return saved;
    return nullptr;
  }
  const SavedMethod* caller = entryOf(*version.caller).saved;
  if (!caller) return nullptr;
  for (const SavedSite& site : caller->sites)
    for (const SavedMethod& copy : site.copies)
      if (site.bci == version.callerBci && profile::describes(copy, method)) return &copy;
  return nullptr;
}

LoadedProfile::Entry& LoadedProfile::entryOf(MethodVersion& version) {
  const auto [place, isNew] = entries_.try_emplace(&version);
  Entry& entry = place->second;
  if (isNew) entry.saved = findSaved(version);
  if (!isNew || !entry.saved) return entry;
  profile::addCounts(version, *entry.saved);
  histories_.update(version, [&](MethodHistory& history) {
    history.spent.invocations += entry.saved->invocations;
    history.spent.backEdges += entry.saved->backEdges;
  });
  runtime::Method& method = *version.method;
  if (usesContexts(engine_.flags()) && !version.isForCall() && method.argumentCount != 0 &&
      method.sharing == runtime::Sharing::None)
    method.sharing = entry.saved->sharing;
  return entry;
}

void LoadedProfile::indexNewClasses() {
  // None can be unloaded while the caller is Running.
  const std::vector<runtime::Class*> classes = engine_.classes().all();
  for (runtime::Class* type : classes | std::views::drop(classesByName_.size()))
    classesByName_.emplace(profile::savedNameOf(*type), type);
}

runtime::Class* LoadedProfile::findClass(const std::string& name, const MethodVersion& user) const {
  runtime::Class* found = nullptr;
  for (const auto& [key, type] : llvm::make_range(classesByName_.equal_range(name)))
    if (!found || type->loader == user.method->holder->loader) found = type;
  return found;
}

bool LoadedProfile::bindClasses(MethodVersion& version) {
  Entry& entry = entryOf(version);
  if (!entry.saved) return true;
  bool hasAll = true;
  bool hasIndexed = false;
  for (const SavedSite& site : entry.saved->sites) {
    if (!profile::profiledOpcodeAt(version, site.bci)) continue;
    for (const auto& row : site.classes) {
      if (entry.bound.contains(&row)) continue;
      if (!classesByName_.contains(row.first) && !std::exchange(hasIndexed, true)) indexNewClasses();
      const runtime::Class* type = findClass(row.first, version);
      const bool isUsable = type && (type->isArray() || type->state >= runtime::ClassState::Linked);
      hasAll &= isUsable || row.second < kRunsToWaitFor;
      if (!isUsable) continue;
      profile::addClassCount(version, site.bci, *type, row.second);
      entry.bound.insert(&row);
    }
  }
  return hasAll;
}

void LoadedProfile::bindOwnVersions(MethodVersion& version) {
  Entry& entry = entryOf(version);
  if (!entry.saved || !usesContexts(engine_.flags())) return;
  bool hasIndexed = false;
  for (const SavedSite& site : entry.saved->sites) {
    const std::optional<bytecode::Opcode> opcode = profile::profiledOpcodeAt(version, site.bci);
    if (!opcode || !bytecode::isInvoke(*opcode)) continue;
    for (const SavedMethod& copy : site.copies) {
      const std::string holderName = copy.name.substr(0, copy.name.rfind("::"));
      if (!classesByName_.contains(holderName) && !std::exchange(hasIndexed, true)) indexNewClasses();
      const runtime::Class* holder = findClass(holderName, version);
      if (!holder || holder->state < runtime::ClassState::Linked || !entry.bound.insert(&copy).second) continue;
      const auto callee =
          llvm::find_if(holder->methods, [&](const runtime::Method& each) { return describes(copy, each); });
      if (callee == holder->methods.end()) continue;
      entryOf(callee->main);
      profile::ensureOwnVersion(version, site.bci, *callee);
    }
  }
}

bool LoadedProfile::isExpected(MethodVersion& version) {
  const Entry& entry = entryOf(version);
  if (!entry.saved || entry.attempts >= kMostAttempts || version.optimizedCodeBytes != 0) return false;
  const profile::Outcome& outcome = entry.saved->outcome;
  return (outcome.isOptimized || !outcome.loops.empty()) && histories_.of(version).retirements == 0;
}

bool LoadedProfile::hasCaughtUp(const Entry& entry) {
  return llvm::all_of(entry.unlinked, [](auto site) { return baseline::isLinked(site.method(), site.bci); }) &&
         llvm::all_of(entry.lackingClasses, [&](MethodVersion* user) { return bindClasses(*user); });
}

bool LoadedProfile::expects(MethodVersion& version) {
  const std::lock_guard lock(mutex_);
  return isExpected(version);
}

LoadedProfile::Advice LoadedProfile::advise(MethodVersion& version, std::optional<uint32_t> loop) {
  const std::lock_guard lock(mutex_);
  const Entry& entry = entryOf(version);
  if (!entry.saved) return {};
  const profile::Outcome& outcome = entry.saved->outcome;
  const MethodHistory history = histories_.of(version);
  if (history.retirements != 0) return {.priority = outcome.priority};
  if (outcome.isInlined) return {.patience = kPatience};
  if (!isExpected(version)) return {.patience = version.optimizedCodeBytes != 0 && loop ? kPatience : 1};
  // The first call or the first iterations link what the method names.
  const Counts live = unspentCounts(version, history);
  const bool isWanted = outcome.isOptimized || (loop && llvm::is_contained(outcome.loops, *loop));
  const bool isDue = isWanted && (loop ? live.backEdges : live.invocations) > 1 && hasCaughtUp(entry);
  return {isDue, outcome.isOptimized, outcome.priority, kPatience};
}

bool LoadedProfile::isPremature(const optimizer::Compilation& compilation) {
  MethodVersion& version = compilation.graph.version;
  const std::lock_guard lock(mutex_);
  if (!isExpected(version)) return false;
  Entry& entry = entryOf(version);
  // The detector has asked for this one: the wait is over.
  if (!hasCaughtUp(entry)) return false;
  entry.unlinked.clear();
  entry.lackingClasses.clear();
  const auto isRepeated = [&](runtime::CodePosition site) {
    return compilation.view.profiles.find(*site.version)->estimateRunsAt(site.bci) >= kRunsToWaitFor;
  };
  for (const runtime::Speculation& bet : compilation.graph.speculations)
    if ((bet.kind == runtime::SpeculationKind::Unresolved || bet.kind == runtime::SpeculationKind::Uninitialized) &&
        llvm::all_of(bet.path, isRepeated))
      entry.unlinked.push_back(bet.path.front());
  for (const auto& [user, reading] : compilation.view.profiles.all())
    if (auto* mutableUser = const_cast<MethodVersion*>(user); !bindClasses(*mutableUser))
      entry.lackingClasses.push_back(mutableUser);
  if (entry.unlinked.empty() && entry.lackingClasses.empty()) return false;
  ++entry.attempts;
  return true;
}

void LoadedProfile::attach(runtime::Thread& thread, optimizer::Compilation& compilation) {
  compilation.view.profiles.complete = [this](MethodVersion& version) {
    const std::lock_guard lock(mutex_);
    bindClasses(version);
    bindOwnVersions(version);
  };
  compilation.isPremature = [this, &thread, &compilation] {
    const runtime::RunningScope running(thread);
    return isPremature(compilation);
  };
}

void LoadedProfile::forgetDyingClasses() {
  const std::lock_guard lock(mutex_);
  std::erase_if(classesByName_, [](const auto& entry) { return entry.second->isDying(); });
  std::erase_if(entries_, [](const auto& entry) { return entry.first->isDying(); });
  for (auto& [version, entry] : entries_) {
    std::erase_if(entry.unlinked, [](runtime::CodePosition site) { return site.version->isDying(); });
    std::erase_if(entry.lackingClasses, [](const MethodVersion* user) { return user->isDying(); });
  }
}

} // namespace hunch::tiering
