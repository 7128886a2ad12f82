#include "optimizer/view/ProfileView.h"

#include "bytecode/Code.h"
#include "profile/Contexts.h"
#include "runtime/threads/Thread.h"

namespace hunch::optimizer {

using profile::MethodProfile;
using runtime::MethodVersion;
using Kind = codegen::Question::Kind;

namespace {

/// A version that has had fewer calls knows less than the main one.
constexpr uint64_t kCallsToTrustVersion = 50;

} // namespace

const ProfileView::Reading& ProfileView::read(MethodVersion& version) {
  std::unique_ptr<Reading>& reading = readings_[&version];
  if (reading) return *reading;
  const runtime::RunningScope running(thread_);
  if (std::optional<Reading> recalled = recall ? recall(version) : std::nullopt) {
    reading = std::make_unique<Reading>(std::move(*recalled));
  } else {
    if (complete) complete(version);
    const MethodProfile& profile = MethodProfile::of(version);
    reading = std::make_unique<Reading>(profile.snapshot());
    reading->activity = {reading->snapshot.invocations(), profile.backEdges.count, version.optimizedCodeBytes,
                         version.optimizedCodeBytes != 0 && profile.wasPolished};
  }
  reading->snapshot.forEachClass([&](const runtime::Class& type) { kept_.add(type); });
  return *reading;
}

const profile::ProfileSnapshot* ProfileView::find(const MethodVersion& version) const {
  const auto* found = readings_.find(&version);
  return found == readings_.end() ? nullptr : &found->second->snapshot;
}

bool ProfileView::recordsTypesAt(runtime::CodePosition site) {
  return profile::recordsTypes(bytecode::Opcode{site.version->code().bytes[site.bci]});
}

double ProfileView::estimateRuns(std::span<const runtime::CodePosition> path) const {
  double runs = 1;
  for (const runtime::CodePosition& position : path) {
    const profile::ProfileSnapshot* profile = find(*position.version);
    if (!profile) return 0;
    runs *= static_cast<double>(profile->estimateRunsAt(position.bci));
    const profile::ProfileSnapshot* whole = find(position.version->whole());
    if (whole && &position != &path.back()) runs /= static_cast<double>(std::max<uint64_t>(whole->invocations(), 1));
  }
  return runs;
}

MethodVersion* ProfileView::findOwnVersion(runtime::CodePosition call, runtime::Method& target) {
  MethodVersion& caller = *call.version;
  if (!profile::mayRunOwnVersion(caller, target)) return nullptr;
  // This call may not have run since its target was found to be shared.
  if (compilesEachVersion(target)) {
    MethodVersion& selected =
        profile::selectForContext(caller, call.bci, target, MethodProfile::of(caller).linksAt(call.bci));
    return !selected.isForCall() ? nullptr : &selected;
  }
  const profile::ContextLink* link = profile::findContext(caller, call.bci, target);
  if (!link || !link->own) return nullptr;
  return link->own->isInGuest || of(*link->own).invocations() >= kCallsToTrustVersion ? link->own : nullptr;
}

MethodVersion& ProfileView::versionFor(runtime::CodePosition call, runtime::Method& target) {
  MethodVersion* own = recall ? nullptr : findOwnVersion(call, target);
  if (links_.transcript) {
    const uint64_t site = codegen::combineIdentities(codegen::identityOf(*call.version), call.bci);
    const bool hasOwn = links_.choose(own ? 1 : 0, Kind::OwnVersion, target, site) != 0;
    own = hasOwn ? profile::ensureOwnVersion(*call.version, call.bci, target) : nullptr;
  }
  return own ? *own : target.main;
}

bool ProfileView::compilesEachVersion(const runtime::Method& method) const {
  return links_.choose(method.sharing == runtime::Sharing::Loop ? 1 : 0, Kind::CompilesEachVersion, method) != 0;
}

} // namespace hunch::optimizer
