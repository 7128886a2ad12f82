#pragma once

#include "lab/bench/Bench.h"

namespace hunch::lab {

/// From the command line and its suite. The ablations and prices come later, since they depend on the program.
Expected<Plan> makePlan(const BenchSettings& settings, const std::string& work, const Toolchain& toolchain);

} // namespace hunch::lab
