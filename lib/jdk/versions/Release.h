#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace hunch::jdk {

/// A version of OpenJDK that Hunch runs on. Library.h has how its class library differs from the others.
struct Release {
  int32_t number;
  uint16_t classFileVersion;
  int32_t jniVersion;

  /// Whether its `java` knows an option that Hunch takes on some release.
  bool hasOption(std::string_view option) const;
};

/// By a version such as "21.0.4" or "25-ea". Null if Hunch does not run on it.
const Release* findRelease(std::string_view version);

/// "17, 21 or 25"
std::string listReleases();

} // namespace hunch::jdk
