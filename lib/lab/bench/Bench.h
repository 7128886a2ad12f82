#pragma once

#include "lab/Toolchain.h"
#include "lab/bench/Plan.h"

namespace hunch::lab {

struct BenchSettings {
  Words arguments;
  std::string suiteFile;
  Words filters;
  Timing timing;
  size_t runs = 0;
  double timeout = 600;

  std::string vm;
  Words options;
  Words configurations; ///< NAME=OPTIONS
  Words parameters;     ///< NAME=VALUE,VALUE
  Words sweeps;         ///< FLAG=VALUE,VALUE
  Words peers;
  bool ablates = false;
  size_t pricedBets = 0;
  Words only;

  std::string jsonFile;
  std::string csvFile;
  std::string markdownFile;
  std::string latexFile;
  std::string baselineFile;
  double tolerance = 10;
  std::string version;
};

/// `hunch bench`. Gives false if a configuration fails or is slower than the baseline, and an error for a wrong call.
Expected<bool> runBench(const BenchSettings& settings, const Toolchain& toolchain);

} // namespace hunch::lab
