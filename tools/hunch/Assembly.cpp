#include "Commands.h"
#include "support/files/InputFile.h"

#include <fmt/core.h>

namespace hunch::tool {

Expected<bytecode::Assembly> assembleFile(const std::string& path) {
  const Expected<std::string> text = readFile(path);
  return text ? bytecode::assemble(*text, path) : text.error();
}

Expected<std::string> disassembleFile(const std::string& path) {
  const Expected<std::string> bytes = readFile(path);
  if (!bytes) return bytes.error();
  Expected<std::string> text = bytecode::disassemble({bytes->begin(), bytes->end()});
  if (!text) return Error{fmt::format("{}: {}", path, text.error().message)};
  return text;
}

} // namespace hunch::tool
