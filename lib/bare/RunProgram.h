#pragma once

#include "bytecode/Assembler.h"
#include "support/Error.h"
#include "support/Flags.h"

#include <functional>
#include <span>
#include <string>

namespace hunch::runtime {
class Thread;
}

namespace hunch::bare {

/// Boots a new engine on the bare platform, where the program loader finds `classes`, and returns what `body` does.
/// That runs on an attached thread. The statistics are written at the end, even if a signal brings it about.
Expected<int> runOnPlatform(const Flags& flags, const bytecode::Assembly& classes,
                            const std::function<Expected<int>(runtime::Thread&)>& body);

/// Runs the program's `main` in a new engine on the bare platform, and returns the exit status: 1 after printing an
/// uncaught exception, and otherwise 0. An Error means that the program could not be started. A program that calls
/// System.exit ends the process.
Expected<int> runProgram(const Flags& flags, const bytecode::Assembly& program, std::span<const std::string> arguments);

} // namespace hunch::bare
