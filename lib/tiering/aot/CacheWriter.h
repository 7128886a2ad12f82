#pragma once

#include "tiering/aot/Catalogue.h"
#include "tiering/aot/Replays.h"
#include <deque>
#include <mutex>
#include <set>
#include <span>

namespace hunch::tiering {

/// Collects what -XX:AOTCacheOutput is to hold. Any thread may add to it.
class CacheWriter {
public:
  struct NewRecipe {
    uint64_t version; ///< Its identity.
    std::optional<uint32_t> osrBci;
    uint32_t compileId; ///< 0 for code that was made only for the cache.
    backend::GraphKey key;
    std::string script;
    uint32_t cost;
  };
  /// The rest of the file, and how the run has ended.
  struct Ending {
    std::string origin;
    std::string profiles;
    std::string verifications;
    std::string_view platformNotes;
    std::unordered_map<uint64_t, Plan> plans; ///< Of this run, with no recipes.
    std::set<uint32_t> codeInUse;             ///< By compile id.
    const LoadedCache* earlier = nullptr;
    std::unordered_map<const Recipe*, Replays::Fate> fates;
  };

  /// `classes` are those that the script names.
  void add(NewRecipe recipe, std::string object, std::span<const runtime::Class* const> classes);
  bool isFull();

  /// The bytes of the file. It keeps what the earlier one had, as far as this run has not outdated it.
  std::string format(const Ending& ending);

private:
  Catalogue gatherPlans(const Ending& ending) const;

  std::mutex mutex_;
  std::deque<NewRecipe> recipes_;
  std::map<backend::GraphKey, std::string> objects_;
  std::unordered_map<uint64_t, std::string> classNames_;
  size_t bytes_ = 0;
};

} // namespace hunch::tiering
