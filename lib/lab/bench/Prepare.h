#pragma once

#include "lab/Toolchain.h"
#include "lab/bench/Plan.h"

namespace hunch::lab {

/// A workload whose sources have been compiled, and whose driver has been added.
struct PreparedWorkload {
  const Workload& workload;
  Words launcher;
  Words options;
  Words program;
  Words programForPeers;

  /// `extra` are options for a Hunch alone.
  Command commandFor(const Configuration& configuration, const Words& extra = {}) const;
};

/// `work` is a folder of its own.
Expected<PreparedWorkload> prepare(const Workload& workload, const std::string& work, const Toolchain& toolchain);

} // namespace hunch::lab
