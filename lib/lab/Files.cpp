#include "lab/Files.h"

#include <fmt/core.h>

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
