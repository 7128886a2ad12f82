#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// The sections that come from the samples alone: the time by line, by kind of work and by method, the guards, and the
/// allocations. `most` limits the entries of each.
std::string describeTime(const RunLog& log, size_t most);

} // namespace hunch::lab
