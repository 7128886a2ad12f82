#pragma once

#include "bytecode/Assembler.h"

namespace hunch::bare {

// The build generates the definitions of these.

/// The class files of java/hunch/ that a running program needs.
std::vector<bytecode::AssembledClass> speculationClasses();

/// Those of library/.
std::vector<bytecode::AssembledClass> libraryClasses();

} // namespace hunch::bare
