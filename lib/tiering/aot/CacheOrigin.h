#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch::runtime {
class Engine;
}

namespace hunch::tiering {

/// What the machine code of a cache was made by and for.
struct CacheOrigin {
  /// Of this process. `library` tells the platform's class library from others.
  static CacheOrigin of(runtime::Engine& engine, std::string library);
  static CacheOrigin decode(std::string_view bytes);
  std::string encode() const;

  /// Completes "it was written ...". Nothing if code of that origin can run here.
  std::optional<std::string> findDifference(const CacheOrigin& written) const;

  std::string build;
  std::string processor;
  std::string library;
  std::string references;
  std::vector<std::string> flags;
};

} // namespace hunch::tiering
