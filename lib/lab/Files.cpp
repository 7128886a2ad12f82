#include "lab/Files.h"

#include "support/OutputFile.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <fstream>

namespace hunch::lab {

namespace fs = std::filesystem;

Expected<void> writeFile(const std::string& path, std::string_view bytes) {
  std::error_code ignored; // Writing fails too, and for the same reason.
  fs::create_directories(fs::path(path).parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  if ((file << bytes).flush()) return {};
  return Error{fmt::format("Cannot write '{}': {}", path, std::strerror(errno))};
}

Expected<void> writeResult(const std::string& path, std::string_view bytes) {
  if (path != "-") return writeFile(path, bytes);
  if (writeFully(STDOUT_FILENO, bytes)) return {};
  return Error{fmt::format("Cannot write the standard output: {}", std::strerror(errno))};
}

Expected<void> checkWritable(const std::string& path) {
  std::error_code ignored;
  if (path.empty() || path == "-") return {};
  if (fs::exists(path, ignored)) {
    if (std::ofstream(path, std::ios::app)) return {};
    return Error{fmt::format("Cannot write '{}': {}", path, std::strerror(errno))};
  }
  Expected<void> written = writeFile(path, "");
  fs::remove(path, ignored);
  return written;
}

Expected<std::string> makeTemporaryFolder(std::string_view prefix) {
  std::error_code error;
  fs::path parent = fs::temp_directory_path(error);
  if (error) parent = "/tmp";
  std::string folder = fs::absolute(parent, error) / fmt::format("{}-XXXXXX", prefix);
  if (mkdtemp(folder.data())) return folder;
  return Error{fmt::format("Cannot create '{}': {}", folder, std::strerror(errno))};
}

void removeFolder(const std::string& path) {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

} // namespace hunch::lab
