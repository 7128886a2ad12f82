#include "Commands.h"
#include "support/InputFile.h"

#include <cstring>
#include <filesystem>
#include <fmt/core.h>
#include <fstream>

namespace hunch::tool {

Expected<bytecode::Assembly> assembleFile(const std::string& path) {
  const Expected<std::string> text = readFile(path);
  return text ? bytecode::assemble(*text, path) : text.error();
}

Expected<void> writeClasses(const bytecode::Assembly& assembly, const std::string& directory) {
  for (const bytecode::AssembledClass& each : assembly.classes) {
    const std::filesystem::path path = std::filesystem::path(directory) / (each.name + ".class");
    std::error_code ignored; // Writing fails too, and for the same reason.
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    if (!file.write(reinterpret_cast<const char*>(each.bytes.data()), std::ssize(each.bytes)).flush())
      return Error{fmt::format("Cannot write '{}': {}", path.string(), std::strerror(errno))};
  }
  return {};
}

Expected<std::string> disassembleFile(const std::string& path) {
  const Expected<std::string> bytes = readFile(path);
  if (!bytes) return bytes.error();
  Expected<std::string> text = bytecode::disassemble({bytes->begin(), bytes->end()});
  if (!text) return Error{fmt::format("{}: {}", path, text.error().message)};
  return text;
}

} // namespace hunch::tool
