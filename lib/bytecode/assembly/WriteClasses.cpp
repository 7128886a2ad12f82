#include "bytecode/Assembler.h"
#include "bytecode/ModifiedUtf8.h"

#include <cstring>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>

namespace hunch::bytecode {

Expected<void> writeClasses(const Assembly& assembly, const std::string& directory) {
  for (const AssembledClass& each : assembly.classes) {
    const std::filesystem::path path = std::filesystem::path(directory) / (toStandardUtf8(each.name) + ".class");
    std::error_code ignored; // Writing fails too, and for the same reason.
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(each.bytes.data()), std::ssize(each.bytes)).flush())
      return Error{fmt::format("Cannot write '{}': {}", path.string(), std::strerror(errno))};
  }
  return {};
}

} // namespace hunch::bytecode
