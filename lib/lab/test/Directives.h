#pragma once

#include "lab/Modes.h"
#include "lab/Process.h"
#include "lab/test/Expectation.h"
#include <algorithm>

namespace hunch::lab {

/// The value of a directive that may name modes.
template <class T>
struct InModes {
  Words modes; ///< Empty for all.
  T value;

  bool appliesTo(std::string_view mode) const {
    const Mode* known = findMode(mode);
    const auto names = [&](std::string_view name) { return std::ranges::find(modes, name) != modes.end(); };
    return modes.empty() || names(mode) || (known && known->has(Mode::kSweeps) && names("sweep"));
  }
};

/// What a test says about itself. docs/regression.md describes each directive. Paths are absolute.
struct Directives {
  std::vector<InModes<Words>> options;
  std::vector<InModes<Expectation>> expectations;
  std::vector<InModes<std::string>> skips;            ///< With the reason.
  std::vector<InModes<std::string>> expectedFailures; ///< Likewise.
  Words arguments;
  Words classPath;
  Words sources;
  Words javacOptions;
  Words ownMethods;
  Words command;
  std::string mainClass;
  std::string jar;
  std::string input;
  int exitStatus = 0;
  unsigned oldestJdk = 0;
  unsigned newestJdk = ~0U;
  double timeout = 0; ///< 0 for the suite's.
  bool isForBarePlatform = false;
};

/// The suffix of a file that holds directives alone.
inline constexpr std::string_view kDirectiveFileSuffix = ".hunchtest";

/// Reads them from the comments of a source, or from a file of their own. An error names the line.
Expected<Directives> readDirectives(const std::string& path);

} // namespace hunch::lab
