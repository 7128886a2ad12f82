#pragma once

#include "profile/SavedProfile.h"
#include "tiering/aot/CacheFile.h"
#include "tiering/aot/CacheOrigin.h"
#include "tiering/aot/Catalogue.h"

namespace hunch::tiering {

/// The blocks of a cache file. Another build can read the first two.
enum CacheBlock : uint8_t {
  kOriginBlock,
  kProfileBlock,
  kCatalogueBlock,
  kVerificationBlock,
  kPlatformBlock,
  kFirstObjectBlock
};

/// What -XX:AOTCache has opened. It never changes, and any thread may use it.
class LoadedCache {
public:
  LoadedCache(const std::string& path, const CacheOrigin& here);
  LoadedCache(const LoadedCache&) = delete;
  LoadedCache& operator=(const LoadedCache&) = delete;

  static std::string readPlatformNotes(const std::string& path);

  /// Why its code cannot be used, or "". It then has no plans.
  const std::string& problem() const { return problem_; }
  const Catalogue& catalogue() const { return catalogue_; }
  const Plan* findPlan(const runtime::MethodVersion& version) const;
  std::optional<std::string> readObject(const backend::GraphKey& key) const;
  std::string readVerifications() const;
  /// Empty if they are damaged, or the file was refused.
  std::vector<profile::SavedMethod> readProfiles() const;

private:
  std::unique_ptr<CacheFile> file_;
  std::string problem_;
  std::string catalogueBytes_;
  Catalogue catalogue_;
};

} // namespace hunch::tiering
