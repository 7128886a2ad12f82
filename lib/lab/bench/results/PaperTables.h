#pragma once

#include "lab/bench/results/Results.h"

// One table of all programs and configurations, with the versions and the machine, to paste into a document.

namespace hunch::lab {

std::string formatMarkdown(const BenchResults& results);

/// A `tabular` that needs the package booktabs. The caption is in a comment.
std::string formatLatex(const BenchResults& results);

} // namespace hunch::lab
