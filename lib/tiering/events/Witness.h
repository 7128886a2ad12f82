#pragma once

#include "deopt/Deoptimizer.h"

namespace hunch::tiering {

/// The class or the values on which a guard has failed, read from the instruction's operands. Empty if they do not
/// show it. It is for the thread that has trapped.
std::string describeWitness(const deopt::Deoptimization& event);

} // namespace hunch::tiering
