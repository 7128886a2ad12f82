#pragma once

#include "lab/Toolchain.h"

#include "lab/report/Libraries.h"
#include <vector>

namespace hunch::lab {

struct ReportSettings {
  std::vector<std::string> inputs; ///< An event log, a bench result, or one of each.
  std::string pageFile;
  std::string traceFile;
  std::string collapsedFile;
  std::string markdownFile;
  std::string latexFile;
  LibraryOptions libraries;
  std::vector<std::string> sourcePath;
  size_t most = 5;
  bool printsLedger = false;
  bool compares = false; ///< The inputs are two event logs.
};

/// `hunch report`
Expected<void> makeReport(const ReportSettings& settings, const Toolchain& toolchain);

} // namespace hunch::lab
