#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// What guest code runs on: a few root classes, or the whole of OpenJDK's library.
enum class Platform { Bare, Jdk };

/// A finished class, in the JVM's format.
struct ClassFile {
  std::string name; ///< "pkg/Name"
  std::vector<uint8_t> bytes;
};

// These throw UsageError if they fail.

/// Reads the text of a `.hasm` file. An error gives `fileName`, a line and a column.
std::vector<ClassFile> assemble(std::string_view text, std::string_view fileName);
/// The text of one `.hasm` file that holds them all.
std::string disassemble(const std::vector<ClassFile>& classes, Platform platform = Platform::Bare);

/// Writes DIRECTORY/pkg/Name.class for each. If either of these two fails, the file that it was replacing stays whole.
void saveClasses(const std::vector<ClassFile>& classes, const std::string& directory);
void saveAssembly(const std::vector<ClassFile>& classes, const std::string& path, Platform platform = Platform::Bare);
ClassFile loadClassFile(const std::string& path);

} // namespace hunch
