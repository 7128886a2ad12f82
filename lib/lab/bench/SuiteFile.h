#pragma once

#include "lab/Toolchain.h"
#include "lab/bench/Plan.h"

namespace hunch::lab {

/// Reads the file of --suite, which docs/bench.md describes. `work` is the folder that $WORK stands for.
Expected<Plan> readSuite(const std::string& path, const Timing& defaults, const std::string& work,
                         const Toolchain& toolchain);

} // namespace hunch::lab
