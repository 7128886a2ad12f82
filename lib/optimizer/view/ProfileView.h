#pragma once

#include "profile/MethodProfile.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/code/Speculation.h"

#include <functional>
#include <map>
#include <span>

namespace hunch::optimizer {

/// The profiles, and what the tiers have done with each method. These only guide the optimizer: the code is right
/// whatever they say, so nothing here becomes a dependency.
class ProfileView {
public:
  using Snapshots = std::map<const runtime::MethodVersion*, profile::ProfileSnapshot>;

  ProfileView(runtime::Thread& thread, runtime::KeptClasses& kept) : thread_(thread), kept_(kept) {}

  /// With a loaded profile: called, in the Running state, before a version's profile is first read.
  std::function<void(runtime::MethodVersion&)> complete;

  /// The profile as this compilation first saw it.
  const profile::ProfileSnapshot& of(runtime::MethodVersion& version);
  /// Null if it has not been read.
  const profile::ProfileSnapshot* find(const runtime::MethodVersion& version) const;
  const Snapshots& all() const { return snapshots_; }

  /// Whether the instruction is one whose profile lists classes.
  static bool recordsTypesAt(runtime::CodePosition site);
  /// How often the profiles say that an instruction ran, with the calls through which it was inlined.
  double estimateRuns(std::span<const runtime::CodePosition> path) const;

  /// The version of `target` whose profile describes this call best.
  runtime::MethodVersion& versionFor(runtime::CodePosition call, runtime::Method& target);
  /// Whether such a version gets code of its own, which a call that is not inlined should run.
  static bool compilesEachVersion(const runtime::Method& method);

  struct Activity {
    uint64_t invocations;
    uint64_t backEdges;
    size_t machineCodeBytes; ///< 0 if it has no tier-4 code.
  };
  static Activity activityOf(runtime::MethodVersion& version);

private:
  runtime::Thread& thread_;
  runtime::KeptClasses& kept_;
  Snapshots snapshots_;
};

} // namespace hunch::optimizer
