#pragma once

#include "support/Error.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace hunch::bytecode {

struct ClassFile;
struct MethodInfo;

struct AssembledClass {
  std::string name; ///< As in the class file: "pkg/Main".
  std::vector<uint8_t> bytes;
};

/// What one `.hasm` file holds.
struct Assembly {
  enum class Platform : uint8_t { Bare, Jdk };

  Platform platform = Platform::Bare;
  std::vector<AssembledClass> classes; ///< In the order of the text; never empty.
  std::string mainClass;               ///< The first class with a static method `main`; empty if there is none.
};

/// Assembles the UTF-8 text that docs/assembly.md describes. An error reads "FILE:LINE:COLUMN: what is wrong".
/// The classes are well formed, but their code is not verified: that happens when they are linked.
Expected<Assembly> assemble(std::string_view text, std::string_view fileName);

/// Returns text that assembles to an equivalent class, with each instruction at the same bci.
Expected<std::string> disassemble(std::vector<uint8_t> classFile);
Expected<std::string> disassemble(const Assembly& assembly);
/// The instructions of one method with code, for reading.
Expected<std::string> disassemble(const ClassFile& file, const MethodInfo& method);

/// Writes each class to its place under `directory`, as a class path has it.
Expected<void> writeClasses(const Assembly& assembly, const std::string& directory);

} // namespace hunch::bytecode
