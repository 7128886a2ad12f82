#pragma once

#include "profile/MethodProfile.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/code/Speculation.h"

#include "codegen/LinkView.h"
#include <functional>
#include <llvm/ADT/MapVector.h>
#include <memory>
#include <span>

namespace hunch::optimizer {

/// The profiles, and what the tiers have done with each method. These only guide the optimizer: the code is right
/// whatever they say, so nothing here becomes a dependency.
class ProfileView {
public:
  struct Activity {
    uint64_t invocations = 0;
    uint64_t backEdges = 0;
    size_t machineCodeBytes = 0; ///< 0 if it has no tier-4 code.
    bool isPolished = false;     ///< That code has replaced a draft.
  };
  /// All that is read of one version, at one moment.
  struct Reading {
    profile::ProfileSnapshot snapshot;
    Activity activity;
  };
  using Readings = llvm::MapVector<const runtime::MethodVersion*, std::unique_ptr<Reading>>;

  ProfileView(runtime::Thread& thread, const codegen::LinkView& links, runtime::KeptClasses& kept)
      : thread_(thread), links_(links), kept_(kept) {}

  /// With a cache: gives what an earlier run read, in place of what there is now. It is called in the Running state.
  std::function<std::optional<Reading>(runtime::MethodVersion&)> recall;
  /// With a loaded profile: called, in the Running state, before a version's profile is first read.
  std::function<void(runtime::MethodVersion&)> complete;

  /// The profile as this compilation first saw it.
  const profile::ProfileSnapshot& of(runtime::MethodVersion& version) { return read(version).snapshot; }
  Activity activityOf(runtime::MethodVersion& version) { return read(version).activity; }
  /// Null if it has not been read.
  const profile::ProfileSnapshot* find(const runtime::MethodVersion& version) const;
  /// In the order in which they were made.
  const Readings& all() const { return readings_; }

  /// Whether the instruction is one whose profile lists classes.
  static bool recordsTypesAt(runtime::CodePosition site);
  /// How often the profiles say that an instruction ran, with the calls through which it was inlined.
  double estimateRuns(std::span<const runtime::CodePosition> path) const;

  /// The version of `target` whose profile describes this call best.
  runtime::MethodVersion& versionFor(runtime::CodePosition call, runtime::Method& target);
  /// Whether such a version gets code of its own, which a call that is not inlined should run.
  bool compilesEachVersion(const runtime::Method& method) const;

private:
  const Reading& read(runtime::MethodVersion& version);
  runtime::MethodVersion* findOwnVersion(runtime::CodePosition call, runtime::Method& target);

  runtime::Thread& thread_;
  const codegen::LinkView& links_;
  runtime::KeptClasses& kept_;
  Readings readings_;
};

} // namespace hunch::optimizer
