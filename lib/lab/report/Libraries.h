#pragma once

#include <string>
#include <vector>

namespace hunch::lab {

struct RunLog;

/// What the user says of code that the rule below would put on the other side. Each entry is a package, a class, or the
/// end of the path of a jar or a folder.
struct LibraryOptions {
  std::vector<std::string> program;
  std::vector<std::string> libraries;
};

/// Sets Place::isInLibrary throughout the log. A library is the JDK, a jar, a language's runtime, or code with no
/// lines. If that leaves the program no sample, the jar or the module that its stacks start in is the program.
void markLibraries(RunLog& log, const LibraryOptions& options);

} // namespace hunch::lab
