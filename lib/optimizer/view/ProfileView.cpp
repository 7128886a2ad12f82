#include "optimizer/view/ProfileView.h"

#include "bytecode/Code.h"
#include "profile/Contexts.h"
#include "runtime/threads/Thread.h"

namespace hunch::optimizer {

using profile::MethodProfile;
using runtime::MethodVersion;

namespace {

/// A version that has had fewer calls knows less than the main one.
constexpr uint64_t kCallsToTrustVersion = 50;

} // namespace

const profile::ProfileSnapshot& ProfileView::of(MethodVersion& version) {
  const auto [entry, isNew] = snapshots_.try_emplace(&version);
  if (!isNew) return entry->second;
  const runtime::RunningScope running(thread_);
  if (complete) complete(version);
  entry->second = MethodProfile::of(version).snapshot();
  entry->second.forEachClass([&](const runtime::Class& type) { kept_.add(type); });
  return entry->second;
}

const profile::ProfileSnapshot* ProfileView::find(const MethodVersion& version) const {
  const auto found = snapshots_.find(&version);
  return found == snapshots_.end() ? nullptr : &found->second;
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
    if (&position != &path.back()) runs /= static_cast<double>(std::max<uint64_t>(profile->invocations(), 1));
  }
  return runs;
}

MethodVersion& ProfileView::versionFor(runtime::CodePosition call, runtime::Method& target) {
  MethodVersion& caller = *call.version;
  if (!profile::mayRunOwnVersion(caller, target)) return target.main;
  // This call may not have run since its target was found to be shared.
  if (compilesEachVersion(target))
    return profile::selectForContext(caller, call.bci, target, MethodProfile::of(caller).linksAt(call.bci));
  const profile::ContextLink* link = profile::findContext(caller, call.bci, target);
  const bool isInformed = link && link->own && of(*link->own).invocations() >= kCallsToTrustVersion;
  return isInformed ? *link->own : target.main;
}

bool ProfileView::compilesEachVersion(const runtime::Method& method) {
  return method.sharing == runtime::Sharing::Loop;
}

ProfileView::Activity ProfileView::activityOf(MethodVersion& version) {
  const MethodProfile& profile = MethodProfile::of(version);
  return {profile.invocations.count, profile.backEdges.count, version.optimizedCodeBytes};
}

} // namespace hunch::optimizer
