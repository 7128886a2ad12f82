#pragma once

#include "bytecode/Assembler.h"
#include "support/Error.h"
#include "support/Flags.h"

#include <span>
#include <string>

namespace hunch::bare {

/// Runs the program's `main` in a new engine on the bare platform, and returns the exit status: 1 after printing an
/// uncaught exception, and otherwise 0. An Error means that the program could not be started. A program that calls
/// System.exit ends the process.
Expected<int> runProgram(const Flags& flags, const bytecode::Assembly& program, std::span<const std::string> arguments);

} // namespace hunch::bare
