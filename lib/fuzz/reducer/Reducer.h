#pragma once

#include "fuzz/Trial.h"

namespace hunch::fuzz {

struct ReduceSettings {
  std::string file;
  std::string output; ///< Empty for NAME.reduced.hasm beside the file.
  /// Those with which it fails. If there are none, they come from its `Fails with` comment, or from a search of the
  /// modes.
  Words options;
  bool comparesWithHotSpot = false;
  unsigned jobs = 0;
  double timeout = 60;
};

/// Shrinks a `.hasm` or `.java` program, or any for the toolchain's own VM, for as long as it ends well in the
/// interpreter and does something else with the options. The output is rewritten after each step. Returns false, having
/// said why, if the program does not fail.
Expected<bool> reduce(const ReduceSettings& settings, const lab::Toolchain& toolchain);

} // namespace hunch::fuzz
