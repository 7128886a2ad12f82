#pragma once

#include "backend/ObjectStore.h"
#include <llvm/ADT/DenseMap.h>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace hunch::tiering {

/// What no run has used for so many writes is dropped. Its class has probably changed.
inline constexpr uint32_t kOldestAge = 16;

/// How to get one piece of tier-4 code again.
struct Recipe {
  std::optional<uint32_t> osrBci;
  backend::GraphKey key;
  std::string_view script; ///< Encoded.
  /// The invocations and back edges that pay for a replay. 0 if its run found the method hot by itself.
  uint32_t cost = 0;
  /// Whether the code lost a bet before its run ended. It then serves only until a better recipe can be followed.
  bool wasLost = false;
  /// How often the cache has been written since a run last used this.
  uint32_t age = 0;
};

/// What a cache has for one version of a method.
struct Plan {
  static constexpr uint64_t kLeastEvents = 40;

  /// Its invocations and back edges in the run that wrote this.
  uint64_t events = 0;
  bool isSharedLoop = false;
  std::vector<Recipe> recipes; ///< The best first.
};

/// The index of a cache. It borrows its texts.
struct Catalogue {
  static Catalogue decode(std::string_view bytes);
  std::string encode() const;

  /// By the identity of the version.
  llvm::DenseMap<uint64_t, Plan> plans;
  /// The graphs that have objects, each with the number of its object among them.
  std::map<backend::GraphKey, uint32_t> objects;
  /// By identity, for messages: the classes that the scripts name.
  std::unordered_map<uint64_t, std::string_view> classNames;
};

} // namespace hunch::tiering
