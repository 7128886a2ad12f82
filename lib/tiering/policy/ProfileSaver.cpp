#include "tiering/policy/ProfileSaver.h"

#include "profile/MergeProfiles.h"
#include "profile/MethodProfile.h"
#include "profile/Transfer.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/frames/FrameWalker.h"
#include "support/Flags.h"
#include "support/files/FileNames.h"

#include <filesystem>

namespace hunch::tiering {

namespace {

/// A method that has run less would be as well known after a moment of the next run.
constexpr uint64_t kLeastEvents = 16;
constexpr std::chrono::milliseconds kSampleInterval{5};

bool isWorthSaving(runtime::MethodVersion& version) {
  if (!version.body || !version.profile) return false;
  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  return profile.invocations.count + profile.backEdges.count >= kLeastEvents || !profile.traps().empty();
}

} // namespace

Expected<void> ProfileSaver::open() {
  const std::string& path = engine_.flags().SaveProfile;
  if (std::error_code ignored; isSameFile(path, engine_.flags().LoadProfile))
    loadedFrom_ = std::filesystem::absolute(path, ignored);
  return path.empty() ? Expected<void>() : file_.openToReplace(path, "-XX:SaveProfile");
}

void ProfileSaver::start() {
  // Under -Xbatch, a run is to give the same file every time.
  if (!file_.isOpen() || !engine_.flags().BackgroundCompilation) return;
  sampler_.emplace(engine_, kSampleInterval, [this](const runtime::FrameWalker& top) {
    if (top.code()) histories_.update(*top.code()->version, [](MethodHistory& history) { ++history.optimizedSamples; });
  });
}

std::vector<profile::SavedMethod> ProfileSaver::capture(std::span<runtime::Class* const> classes) const {
  const std::set<const runtime::MethodVersion*> called = installed_.directCallees();
  const auto outcomeOf = [&](runtime::MethodVersion& version) -> profile::Outcome {
    const MethodHistory history = histories_.of(version);
    // Its own code has only served until its callers were compiled.
    if (history.wasInlined && !called.contains(&version)) return {.isInlined = true};
    if (version.optimizedCodeBytes != 0) return {.isOptimized = true, .priority = history.optimizedSamples};
    return {.loops = installed_.loopsOf(version), .priority = history.optimizedSamples};
  };
  std::vector<profile::SavedMethod> methods;
  for (const runtime::Class* type : classes)
    for (runtime::Method& method : type->methods)
      if (isWorthSaving(method.main)) methods.push_back(profile::capture(method.main, outcomeOf));
  return methods;
}

void ProfileSaver::remember(std::span<runtime::Class* const> dying) {
  if (file_.isOpen() || !engine_.flags().AOTCacheOutput.empty()) profile::mergeEarlier(unloaded_, capture(dying));
}

std::vector<profile::SavedMethod> ProfileSaver::gather() const {
  const runtime::LoadedClasses classes(engine_);
  std::vector<profile::SavedMethod> methods = capture({classes.begin(), classes.end()});
  profile::mergeEarlier(methods, unloaded_);
  return methods;
}

void ProfileSaver::save() {
  if (!file_.isOpen()) return;
  std::vector<profile::SavedMethod> methods = gather();
  // Read again, since another run may have saved to it meanwhile.
  if (!loadedFrom_.empty())
    if (auto earlier = profile::readProfile(loadedFrom_)) profile::mergeEarlier(methods, std::move(*earlier));
  std::ranges::sort(methods, {},
                    [](const auto& method) { return std::tie(method.name, method.descriptor, method.bytes); });
  file_.replace(profile::formatProfile(methods));
}

} // namespace hunch::tiering
