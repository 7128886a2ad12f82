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
  /// Its driver ends once this file exists. Empty for a driver that cannot look for files, and runs for all its time.
  std::string stopFile;
  Words environment;

  /// `extra` are options for a Hunch alone.
  Command commandFor(const Configuration& configuration, const Words& extra = {}) const;
};

/// `work` is a folder of its own. A driver allows `warmUpSeconds` for the warm-up. Preparing again with another value
/// rewrites a driver that has no stop file in place.
Expected<PreparedWorkload> prepare(const Workload& workload, const std::string& work, const Toolchain& toolchain,
                                   double warmUpSeconds);

} // namespace hunch::lab
