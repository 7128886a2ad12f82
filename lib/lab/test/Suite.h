#pragma once

#include "lab/Toolchain.h"
#include "lab/test/Settings.h"

namespace hunch::lab {

/// `hunch test`: finds the programs, runs them and prints the results. Returns whether all is well, or an error for a
/// wrong call.
Expected<bool> runTestSuite(TestSettings settings, Toolchain toolchain);

} // namespace hunch::lab
