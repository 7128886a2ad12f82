#pragma once

#include "bytecode/Assembler.h"
#include "lab/bench/Plan.h"

// What calls a method again and again: Repeat.java on the JDK, and the programs that these functions write. All print
// alike. An iteration is a batch of calls, and ends with three lines: the marker, its nanoseconds and its calls. The
// first two are single calls, and so is one more at the end, which is not timed. Those three print their result.
namespace hunch::lab {

inline constexpr std::string_view kIterationMarker = "hunch-bench-iteration";
inline constexpr std::string_view kJavaDriver = "hunch.bench.Repeat";

/// A batch doubles until it takes this share of the time, so that the clock's own cost does not count.
inline constexpr double kBatchShare = 1.0 / 400;

/// The program as text, behind a new main class. `holder` is in the form of a class file.
Expected<std::string> addDriver(const bytecode::Assembly& program, std::string_view holder, std::string_view method,
                                const Timing& timing);

/// Statements to put after a Lox program.
std::string makeLoxDriver(const Timing& timing);

} // namespace hunch::lab
