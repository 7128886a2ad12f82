#include "support/files/InputFile.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fmt/core.h>
#include <memory>
#include <sys/stat.h>

namespace hunch {

Expected<std::string> readFile(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  // A pipe or a device tells no size, and may never end.
  struct stat status{};
  bool isTooLarge = file && fstat(fileno(file.get()), &status) == 0 && status.st_size > off_t{kLargestInputBytes};
  std::string contents;
  char block[BUFSIZ];
  while (file && !isTooLarge && !std::feof(file.get()) && !std::ferror(file.get())) {
    const size_t count = std::fread(block, 1, sizeof block, file.get());
    isTooLarge = contents.size() + count > kLargestInputBytes;
    if (!isTooLarge) contents.append(block, count);
  }
  if (isTooLarge)
    return Error{
        fmt::format("Cannot read '{}': it is larger than the limit of {} MiB", path, kLargestInputBytes >> 20)};
  if (file && !std::ferror(file.get())) return contents;
  return Error{fmt::format("Cannot read '{}': {}", path, std::strerror(errno))};
}

} // namespace hunch
