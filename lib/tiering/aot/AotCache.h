#pragma once

#include "support/files/OutputFile.h"
#include "tiering/aot/CacheWriter.h"
#include "tiering/aot/ClassIndex.h"
#include "tiering/aot/LoadedCache.h"
#include "tiering/aot/Replays.h"
#include "tiering/aot/Verifications.h"
#include "tiering/policy/LoadedProfile.h"
#include <future>

namespace hunch::tiering {

/// -XX:AOTCache and -XX:AOTCacheOutput, as the tiers see them. docs/aot-cache.md describes the design.
class AotCache {
public:
  /// Starts to read the file, while the platform boots. `library` is as for CacheOrigin.
  AotCache(runtime::Engine& engine, std::string library, InstalledCode& installed, MethodHistories& histories);
  Expected<void> openOutput();
  void prepareClass(runtime::Class& type) { classes_.add(type); }

  /// Waits for the file, and warns if its code cannot be used. It then returns the profiles, which may still serve.
  std::vector<profile::SavedMethod> start();

  /// Waits for the file, the first time.
  Verifications& verifications();
  /// Null unless there is code to start from.
  Replays* replays() { return replays_ ? &*replays_ : nullptr; }
  bool isWriting() const { return output_.isOpen(); }
  /// Null if the cache has no part in an ordinary compilation.
  std::unique_ptr<CacheUse> record(optimizer::Compilation& compilation);
  /// What earlier runs have seen, for code that is not in the cache; or null. The first call takes long, and its caller
  /// is not Running.
  LoadedProfile* profiles();

  /// Writes the file, with these profiles of this run. `compileAhead` is called first, with the world stopped.
  void write(std::vector<profile::SavedMethod> profiles, std::string_view platformNotes,
             const std::function<void()>& compileAhead);
  bool isFull() { return writer_.isFull(); }

  void forgetDyingClasses();

private:
  const LoadedCache* loaded() const { return loaded_.valid() ? loaded_.get().get() : nullptr; }

  runtime::Engine& engine_;
  InstalledCode& installed_;
  MethodHistories& histories_;
  const std::string library_;
  ClassIndex classes_;

  std::shared_future<std::unique_ptr<LoadedCache>> loaded_;
  std::once_flag verificationsAreRead_;
  std::optional<Verifications> verifications_;
  std::optional<Replays> replays_;
  std::once_flag profilesAreRead_;
  std::optional<LoadedProfile> profiles_;
  std::atomic<bool> hasProfiles_ = false;

  OutputFile output_;
  CacheWriter writer_;
};

} // namespace hunch::tiering
