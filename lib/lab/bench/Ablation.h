#pragma once

#include "lab/bench/results/Results.h"
#include "lab/report/Ledger.h"

namespace hunch::lab {

/// `base` without each optimization in turn, those of the log's plugins included.
std::vector<Configuration> makeAblations(const Configuration& base, const RunLog& log);

/// `base` without each of the log's hottest bets. It warns if there are fewer than `count`.
std::vector<Configuration> makePricings(const Configuration& base, const RunLog& log, size_t count);

/// A sentence that names the optimization that matters. Empty if the program has no ablations.
std::string judgeAblations(const ProgramResults& program);

} // namespace hunch::lab
