#pragma once

#include "lab/report/Ledger.h"

namespace hunch::lab {

/// Where the time of a run went, and what went worst in it. `most` limits the entries of each section.
std::string diagnose(const RunLog& log, const Ledger& ledger, size_t most);

/// Every entry.
std::string describeLedger(const RunLog& log, const Ledger& ledger);

} // namespace hunch::lab
