#include "tiering/aot/AotCache.h"

#include "profile/Contexts.h"
#include "profile/MergeProfiles.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/CompiledCode.h"
#include "support/Flags.h"
#include "support/Log.h"
#include "support/RunAside.h"
#include "tiering/aot/Recording.h"
#include "tiering/compile/InstalledCode.h"
#include <fmt/format.h>

namespace hunch::tiering {

namespace {

/// The cache's own plans say when to compile.
void forgetOutcomes(profile::SavedMethod& method) {
  method.outcome = {};
  for (profile::SavedSite& site : method.sites) std::ranges::for_each(site.copies, forgetOutcomes);
}

/// The plans of this run, with no recipes yet.
std::unordered_map<uint64_t, Plan> describeVersions(runtime::Engine& engine) {
  std::unordered_map<uint64_t, Plan> plans;
  const auto describe = [&](const runtime::MethodVersion& version) {
    const uint64_t events = version.profile.load()->events();
    const bool isSharedLoop = version.method->sharing == runtime::Sharing::Loop;
    if (version.isForPosition() || (events < Plan::kLeastEvents && !isSharedLoop)) return;
    Plan& plan = plans[codegen::identityOf(version)];
    plan = {std::max(events, plan.events), isSharedLoop};
  };
  for (const runtime::Class* type : runtime::LoadedClasses(engine))
    for (runtime::Method& method : type->methods) profile::forEachProfiledVersion(method.main, describe);
  return plans;
}

} // namespace

AotCache::AotCache(runtime::Engine& engine, std::string library, InstalledCode& installed, MethodHistories& histories)
    : engine_(engine), installed_(installed), histories_(histories), library_(std::move(library)) {
  if (engine.flags().AOTCache.empty()) return;
  loaded_ = runAside(
      [this] { return std::make_unique<LoadedCache>(engine_.flags().AOTCache, CacheOrigin::of(engine_, library_)); });
}

Expected<void> AotCache::openOutput() {
  const std::string& path = engine_.flags().AOTCacheOutput;
  return path.empty() ? Expected<void>() : output_.openToReplace(path, "-XX:AOTCacheOutput");
}

std::vector<profile::SavedMethod> AotCache::start() {
  const LoadedCache* cache = loaded();
  if (!cache) return {};
  const Flags& flags = engine_.flags();
  if (cache->problem().empty()) {
    if (flags.TieredStopAtLevel == runtime::CompiledCode::kOptimizingTier)
      replays_.emplace(flags, *cache, classes_, installed_, histories_);
    return {};
  }
  std::vector<profile::SavedMethod> methods = cache->readProfiles();
  warn(fmt::format("{} the cache '{}' {} used, since {}", methods.empty() ? "nothing of" : "only the profiles of",
                   flags.AOTCache, methods.empty() ? "is" : "are", cache->problem()));
  return methods;
}

Verifications& AotCache::verifications() {
  std::call_once(verificationsAreRead_,
                 [&] { verifications_.emplace(loaded() ? loaded()->readVerifications() : "", isWriting()); });
  return *verifications_;
}

std::unique_ptr<CacheUse> AotCache::record(optimizer::Compilation& compilation) {
  return isWriting() ? std::make_unique<Recording>(compilation, writer_, loaded()) : nullptr;
}

LoadedProfile* AotCache::profiles() {
  if (!replays_) return nullptr;
  std::call_once(profilesAreRead_, [&] {
    std::vector<profile::SavedMethod> methods = loaded()->readProfiles();
    std::ranges::for_each(methods, forgetOutcomes);
    profiles_.emplace(engine_, histories_, std::move(methods));
    hasProfiles_ = true;
  });
  return &*profiles_;
}

void AotCache::write(std::vector<profile::SavedMethod> profiles, std::string_view platformNotes,
                     const std::function<void()>& compileAhead) {
  CacheWriter::Ending ending{.origin = CacheOrigin::of(engine_, library_).encode(),
                             .verifications = verifications().encode(),
                             .platformNotes = platformNotes,
                             .plans = describeVersions(engine_),
                             .earlier = loaded()};
  for (const runtime::CompiledCode* code : installed_.inUse()) ending.codeInUse.insert(code->compileId);
  if (replays_) ending.fates = replays_->fates();
  if (loaded()) profile::mergeEarlier(profiles, loaded()->readProfiles());
  ending.profiles = profile::formatProfile(profiles);
  compileAhead();
  output_.replace(writer_.format(ending), Writers::OwnerAlone);
}

void AotCache::forgetDyingClasses() {
  classes_.forgetDyingClasses();
  if (replays_) replays_->forgetDyingClasses();
  if (hasProfiles_) profiles_->forgetDyingClasses();
}

} // namespace hunch::tiering
