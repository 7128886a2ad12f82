#pragma once

#include "lab/bench/results/Results.h"
#include "support/Error.h"

// The file of --json, which docs/bench.md describes. Its summaries are for others: a reader takes the runs alone.
namespace hunch::lab {

std::string formatJson(const BenchResults& results);
Expected<BenchResults> readBenchResults(const std::string& path);

/// As against an event log.
bool holdsBenchResults(const std::string& path);

} // namespace hunch::lab
