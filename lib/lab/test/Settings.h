#pragma once

#include "lab/Process.h"

namespace hunch::lab {

/// The command line of `hunch test`.
struct TestSettings {
  Words paths;
  Words filters; ///< A program runs if its path holds one of them.
  Words modes;   ///< Empty for all.
  Words skippedModes;
  Words options; ///< For every run of Hunch.
  Words claims;  ///< About the statistics of every run.
  std::string shard;
  std::string junitFile;
  std::string workFolder;
  std::string vm; ///< The `hunch` to test, if not this one.
  unsigned jobs = 0;
  double timeout = 60;
  size_t memoryMiB = 0;
  uint64_t seed = 1;
  double leastGuardCoverage = 0; ///< A percentage.
  bool comparesWithHotSpot = false;
  bool comparesErrors = false;
  bool sweepsEachSite = false;
  bool onlyLists = false;
  bool isVerbose = false;
};

} // namespace hunch::lab
