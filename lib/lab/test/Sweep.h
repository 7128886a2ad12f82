#pragma once

#include "lab/Process.h"
#include "lab/Records.h"

#include <functional>

namespace hunch::lab {

struct Coverage {
  size_t emitted = 0;
  size_t reached = 0;
  size_t failed = 0; ///< Those that deoptimized in a run with the right result.
  Words missed;      ///< Those that were reached and never failed.

  Coverage& operator+=(const Coverage& other);
  double percent() const { return reached == 0 ? 100 : 100.0 * failed / reached; }
};

struct SweepResult {
  Coverage guards;
  Coverage calls;
  std::string failure; ///< Empty if every run was right.
};

/// Runs a program with traps forced at these sites, "*" being all. Gives its events, or what was wrong.
using SweepRun = std::function<Expected<std::vector<Event>>(const Words& sites)>;

/// Finds the guards and calls that a program reaches, and forces a trap at each. One run takes many of them, each at a
/// different moment, unless `isolatesSites`. A wrong result is narrowed down to one site where one is enough.
SweepResult sweep(const SweepRun& run, bool isolatesSites);

} // namespace hunch::lab
