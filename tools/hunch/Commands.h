#pragma once

#include "bytecode/Assembler.h"

#include <string>
#include <vector>

namespace hunch::tool {

/// The folder of libjvm.so, which is at a fixed place beside this program.
Expected<std::string> jvmDirectory();
Expected<std::string> javaHome();

/// Becomes the program, and so returns only if it cannot be started.
Error run(std::vector<std::string> words);

/// Returns the exit status of `hunch opt`.
Expected<int> runPasses(const std::string& path, std::vector<std::string> passes, std::vector<std::string> options);

Expected<bytecode::Assembly> assembleFile(const std::string& path);
Expected<std::string> disassembleFile(const std::string& path);

} // namespace hunch::tool
