#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// What has changed from one run to another: time, allocation, bets, inlining and escapes. An edit moves the lines
/// below it, so things are matched by their methods and by what they are about. `most` limits each section.
std::string describeDifference(const RunLog& before, const RunLog& after, size_t most);

} // namespace hunch::lab
