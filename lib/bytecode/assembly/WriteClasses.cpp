#include "bytecode/Assembler.h"
#include "bytecode/ModifiedUtf8.h"
#include "support/files/ReplaceFile.h"

#include <filesystem>

namespace hunch::bytecode {

Expected<void> writeClasses(const Assembly& assembly, const std::string& directory) {
  for (const AssembledClass& each : assembly.classes) {
    const std::filesystem::path path = std::filesystem::path(directory) / (toStandardUtf8(each.name) + ".class");
    std::error_code ignored; // Writing fails too, and for the same reason.
    std::filesystem::create_directories(path.parent_path(), ignored);
    const std::string_view bytes(reinterpret_cast<const char*>(each.bytes.data()), each.bytes.size());
    if (Expected<void> written = replaceFile(path, bytes); !written) return written;
  }
  return {};
}

} // namespace hunch::bytecode
