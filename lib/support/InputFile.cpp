#include "support/InputFile.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <memory>

namespace hunch {

Expected<std::string> readFile(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  std::string contents;
  char block[BUFSIZ];
  while (file && !std::feof(file.get()) && !std::ferror(file.get()))
    contents.append(block, std::fread(block, 1, sizeof block, file.get()));
  if (file && !std::ferror(file.get())) return contents;
  return Error{fmt::format("Cannot read '{}': {}", path, std::strerror(errno))};
}

} // namespace hunch
