#include "tiering/SaveProfile.h"

#include "profile/MethodProfile.h"
#include "profile/Transfer.h"
#include "runtime/Class.h"
#include "runtime/ClassLoader.h"

namespace hunch::tiering {

namespace {

/// A method that has run less would be as well known after a moment of the next run.
constexpr uint64_t kLeastEvents = 16;

bool isWorthSaving(runtime::Method& method) {
  if (!method.profile) return false;
  const profile::MethodProfile& profile = profile::MethodProfile::of(method);
  return profile.invocations.count + profile.backEdges.count >= kLeastEvents || !profile.traps().empty();
}

} // namespace

std::string describeProfiles(runtime::Engine& engine, InstalledCode& installed, MethodHistories& histories) {
  const std::set<const runtime::Method*> called = installed.directCallees();
  const auto outcomeOf = [&](runtime::Method& method) {
    // Its own code has only served until its callers were compiled.
    if (histories.of(method).wasInlined && !called.contains(&method)) return profile::Outcome{.isInlined = true};
    if (method.optimizedCodeBytes != 0) return profile::Outcome{.isOptimized = true};
    return profile::Outcome{.loops = installed.loopsOf(method)};
  };
  std::vector<profile::SavedMethod> methods;
  for (const runtime::Class* type : runtime::allLoadedClasses(engine))
    for (runtime::Method& method : type->methods)
      if (isWorthSaving(method)) methods.push_back(profile::capture(method, outcomeOf));
  std::ranges::sort(methods, {},
                    [](const auto& method) { return std::tie(method.name, method.descriptor, method.bytes); });
  return profile::formatProfile(methods);
}

} // namespace hunch::tiering
