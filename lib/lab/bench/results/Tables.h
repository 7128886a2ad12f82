#pragma once

#include "lab/bench/results/Results.h"

namespace hunch::lab {

/// "slower", "faster", "no difference", "too few runs" or "no steady state".
std::string_view verdictOn(const Ratio& ratio);
/// "1.23" and "1.10-1.37"
std::string formatRatio(const Ratio& ratio);
std::string formatInterval(const Ratio& ratio);

std::string formatTable(const ProgramResults& program);
/// Empty for a single program.
std::string formatMeans(const BenchResults& results);
/// All of those.
std::string formatTables(const BenchResults& results);

std::string formatCsv(const BenchResults& results);

} // namespace hunch::lab
