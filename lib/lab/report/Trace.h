#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// The run in the JSON trace format that Perfetto opens.
std::string formatTrace(const RunLog& log);

} // namespace hunch::lab
