#pragma once

#include "lab/Process.h"

#include <span>

namespace hunch::lab {

/// One way of running a program. Every mode must give the same result.
struct Mode {
  enum Property : uint8_t {
    /// Compiles early and waits for it, so the IR is verified and compilation is confined to the program's classes.
    kForcesCompilation = 1 << 0,
    /// Forces traps, so a trap in it is no sign that a bet was lost.
    kForcesTraps = 1 << 1,
    /// Is many runs, which the guard sweep steers. Its options alone make one undisturbed run.
    kSweeps = 1 << 2,
    /// Each of its runs starts from a cache, which a run with the same options has just written.
    kUsesCache = 1 << 3,
  };

  std::string_view name;
  unsigned properties;
  /// Separated by spaces. `{guards}` and `{allocations}` are the periods of ModeSettings, and `{1..9}` is drawn from
  /// its seed.
  std::string_view options;
  /// What the statistics must show, if anything.
  std::string_view claim;

  bool has(Property property) const { return (properties & property) != 0; }
};

/// What fits the modes to one program.
struct ModeSettings {
  Words ownMethods; ///< Method patterns; empty for every method.
  uint64_t guardPeriod = 13;
  uint64_t allocationPeriod = 13;
  uint64_t seed = 1;
};

/// The first is the interpreter, which is the reference for the others.
std::span<const Mode> allModes();
const Mode* findMode(std::string_view name);
/// "int, default, ...", for messages.
std::string listModeNames();

/// The options that `hunch run` takes for a mode.
Words optionsFor(const Mode& mode, const ModeSettings& settings);

} // namespace hunch::lab
