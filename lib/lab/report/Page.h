#pragma once

#include "lab/report/Ledger.h"
#include "lab/report/Sources.h"

namespace hunch::lab {

struct PageContents {
  std::string title;
  std::string diagnosis;
  const RunLog& log;
  const Ledger& ledger;
  Sources& sources;
  std::string benchJson; ///< Empty for none.
};

/// One HTML file that needs no other. `assets` is the folder of its template, style and scripts.
Expected<std::string> formatPage(const PageContents& contents, const std::string& assets);

} // namespace hunch::lab
