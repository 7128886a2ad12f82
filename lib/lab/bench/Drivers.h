#pragma once

#include "bytecode/Assembler.h"
#include "lab/bench/Plan.h"

// What calls a method again and again: Repeat.java on the JDK, the programs that these functions write, and any
// language that follows the protocol of docs/bench.md. All print alike. An iteration is a batch of calls, and ends with
// three lines: the marker, its nanoseconds and its calls. The first two are single calls, and so is one more at the
// end, which is not timed. Those three print their result.

namespace hunch::lab {

inline constexpr std::string_view kIterationMarker = "hunch-bench-iteration";
inline constexpr std::string_view kJavaDriver = "hunch.bench.Repeat";

/// What stands for a time of 0, which a coarse clock can give and a ratio cannot take.
inline constexpr double kShortestMs = 1e-9;

/// When a driver ends: once it has both the batches and the time. The first call counts towards neither.
struct DriverLimits {
  DriverLimits(const Timing& timing, double warmUpSeconds);

  size_t iterations; ///< With the first call.
  int64_t nanoseconds;
  /// A batch doubles until it takes this long, so that neither the clock nor the printing counts.
  int64_t batchNanoseconds;
};

/// The program as text, behind a new main class. `holder` is in the form of a class file.
Expected<std::string> addDriver(const bytecode::Assembly& program, std::string_view holder, std::string_view method,
                                const Timing& timing, const DriverLimits& limits);

/// Statements to put after a Lox program.
Expected<std::string> makeLoxDriver(const Timing& timing, const DriverLimits& limits);

/// The variables of that protocol, as NAME=VALUE.
Words makeProtocolEnvironment(const Timing& timing, const DriverLimits& limits, const std::string& stopFile);

/// "Class::name" or "Class.name" as its two parts. A name alone is in the class `otherwise`.
std::pair<std::string, std::string> splitMethod(const std::string& text, const std::string& otherwise);

struct Batch {
  double msForEachCall = 0;
  double calls = 0;
  // Of its three lines in the output.
  size_t begin = 0;
  size_t end = 0;
};

/// The first batch in a driver's output, if all of its lines are there.
Expected<std::optional<Batch>> findBatch(std::string_view out);

/// A number that a run has printed.
Expected<double> parseTime(std::string_view text);

} // namespace hunch::lab
