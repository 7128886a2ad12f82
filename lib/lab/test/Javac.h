#pragma once

#include "lab/Process.h"
#include "lab/Toolchain.h"

namespace hunch::lab {

/// Runs the JDK's compiler once for each list of arguments. An error holds its messages and its command.
std::vector<Expected<void>> runJavac(const std::vector<Words>& calls, const Toolchain& toolchain, unsigned jobs);

/// javac takes no source whose extension has capitals. For such a file this gives a copy under `scratchFolder`.
std::string sourceForJavac(const std::string& path, const std::string& scratchFolder);

} // namespace hunch::lab
