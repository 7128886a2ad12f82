#pragma once

#include "fuzz/reducer/Reducer.h"

namespace hunch::fuzz {

/// As `reduce`, for a language that Hunch does not know. It removes lines, and stretches between matching brackets.
/// Most of those edits break the program, which the reference run shows.
Expected<bool> reduceText(const ReduceSettings& settings, const lab::Toolchain& toolchain,
                          const ScratchFolder& scratch);

} // namespace hunch::fuzz
