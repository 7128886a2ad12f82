#pragma once

#include "fuzz/Trial.h"

namespace hunch::fuzz {

struct BlameSettings {
  Words options; ///< Those of `hunch run` with which the program goes wrong.
  Words program; ///< The rest of that command.
  double timeout = 60;
};

/// Finds the fewest compiled methods, then passes, then speculations with which a run still differs from the
/// interpreter's, and prints them. Returns false, having said why, if there is no fault to follow.
Expected<bool> blame(const BlameSettings& settings, const lab::Toolchain& toolchain);

} // namespace hunch::fuzz
