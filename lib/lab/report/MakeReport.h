#pragma once

#include "lab/Toolchain.h"

#include <vector>

namespace hunch::lab {

struct ReportSettings {
  std::vector<std::string> inputs; ///< An event log, a bench result, or one of each.
  std::string pageFile;
  std::string traceFile;
  std::vector<std::string> sourcePath;
  size_t most = 5;
  bool printsLedger = false;
};

/// `hunch report`
Expected<void> makeReport(const ReportSettings& settings, const Toolchain& toolchain);

} // namespace hunch::lab
