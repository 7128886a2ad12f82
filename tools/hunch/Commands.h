#pragma once

#include "bytecode/Assembler.h"

#include "lab/Toolchain.h"
#include <string>
#include <vector>

namespace CLI {
class App;
} // namespace CLI

namespace hunch::tool {

/// The folder of libjvm.so, which is at a fixed place beside this program.
Expected<std::string> jvmDirectory();
Expected<std::string> javaHome();
lab::Toolchain findToolchain();

/// Becomes the program, and so returns only if it cannot be started.
Error run(std::vector<std::string> words);

/// Returns the exit status of `hunch opt`.
Expected<int> runPasses(const std::string& path, std::vector<std::string> passes, std::vector<std::string> options);

Expected<bytecode::Assembly> assembleFile(const std::string& path);
Expected<std::string> disassembleFile(const std::string& path);

inline constexpr int kWrongCall = 2;

/// Prints the text or the error, and returns the exit status.
int print(const Expected<std::string>& result);

/// Adds test, fuzz, blame, reduce, bench and report. The one that runs sets `status`.
void addLabCommands(CLI::App& app, int& status);

} // namespace hunch::tool
