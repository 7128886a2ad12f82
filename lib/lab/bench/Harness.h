#pragma once

#include "lab/report/RunLog.h"

namespace hunch::lab {

/// Whether the place is in one of the drivers that call a method again and again.
bool isInHarness(const Place& place);

/// If a driver has run, keeps only the samples of the method that it calls, and cuts their stacks there.
void dropHarness(RunLog& log);

} // namespace hunch::lab
