#pragma once

#include "bytecode/Assembler.h"

namespace hunch::bare {

/// The class files of java/hunch/ that a running program needs. The build generates the definition.
std::vector<bytecode::AssembledClass> speculationClasses();

} // namespace hunch::bare
