#pragma once

#include "support/Error.h"

#include "support/files/FileNames.h"
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace hunch::lab {

/// The programs that the lab runs. The tool finds them, since this layer knows neither platform.
struct Toolchain {
  std::string hunch;         ///< The `hunch` under test.
  Expected<std::string> jdk; ///< The JDK's home, for `javac` and HotSpot. Bare programs do without it.
  std::string jdkVersion;    ///< Such as "21.0.4", or empty.

  /// A program that embeds Hunch, with its first words, to run in place of `hunch run`. Empty for none.
  std::vector<std::string> vm;

  /// The package `hunch`, for `javac` and the JDK.
  std::string speculationJar() const { return installed("share/hunch/hunch-speculation.jar"); }

  /// A file that is installed with Hunch, such as "bin/lox".
  std::string installed(std::string_view path) const {
    return std::filesystem::path(hunch).parent_path().parent_path() / path;
  }
  /// The example language that runs such a file, if there is one.
  std::optional<std::string> launcherFor(std::string_view program) const {
    if (hasExtension(program, ".lox")) return installed("bin/lox");
    if (hasExtension(program, ".scm")) return installed("bin/hunch-scheme");
    return std::nullopt;
  }
};

} // namespace hunch::lab
