#pragma once

#include "lab/test/Verdict.h"

// The words and the XML in which `hunch test` gives its results.
namespace hunch::lab {

/// One line, and under it each failure.
std::string describeVerdict(const Program& program, const Verdict& verdict, bool isVerbose);

/// What the suite did as a whole, without the last line of counts.
std::string summarize(std::span<const Program> programs, std::span<const Verdict> verdicts, bool isVerbose);

/// One test case for each program.
std::string toJUnitXml(std::span<const Program> programs, std::span<const Verdict> verdicts);

} // namespace hunch::lab
