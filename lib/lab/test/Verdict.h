#pragma once

#include "lab/Modes.h"
#include "lab/test/Program.h"
#include "lab/test/Settings.h"
#include "lab/test/Sweep.h"

namespace hunch::lab {

/// What came of one program in all modes.
struct Verdict {
  enum class Status : uint8_t { Passed, Failed, Skipped };
  struct Failure {
    std::string mode; ///< Empty if no one mode is to blame.
    std::string text;
  };

  Status status = Status::Passed;
  std::string remark; ///< Why it was skipped, or was expected to fail.
  std::vector<Failure> failures;
  double seconds = 0; ///< The sum over its runs.
  std::vector<std::pair<std::string_view, double>> secondsByMode;
  /// Nothing if no mode was run that could tell.
  std::optional<bool> reachedTier4;
  Coverage guards;
  Coverage calls;
};

/// Runs a built program in these modes, side by side, and compares each with its reference.
Verdict judge(const Program& program, std::span<const Mode* const> modes, const TestSettings& settings,
              const Toolchain& toolchain);

} // namespace hunch::lab
