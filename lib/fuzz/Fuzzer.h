#pragma once

#include "fuzz/Trial.h"

namespace hunch::fuzz {

struct FuzzSettings {
  /// That of the first program. Each of the others has the next.
  uint64_t seed = 1;
  size_t count = 100;
  /// Start no program after this long; 0 for no limit.
  double seconds = 0;
  Words modes;   ///< Empty for all.
  Words options; ///< For each run but the reference.
  /// Run on the JDK, with HotSpot's interpreter as the reference.
  bool comparesWithHotSpot = false;
  std::string failureFolder = "fuzz-failures";
  unsigned jobs = 0;
  double timeout = 60;
};

/// Generates programs, runs each in every mode, and saves those that fail. Prints the failures and a summary, and
/// returns whether all passed.
Expected<bool> runFuzzer(const FuzzSettings& settings, const lab::Toolchain& toolchain);

} // namespace hunch::fuzz
