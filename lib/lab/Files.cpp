#include "lab/Files.h"

#include "support/files/FileNames.h"
#include "support/files/OutputFile.h"
#include "support/files/ReplaceFile.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

namespace hunch::lab {

namespace fs = std::filesystem;

namespace {

void createFoldersFor(const std::string& path) {
  std::error_code ignored; // Writing fails too, and for the same reason.
  fs::create_directories(fs::path(path).parent_path(), ignored);
}

} // namespace

Expected<void> writeFile(const std::string& path, std::string_view bytes) {
  createFoldersFor(path);
  return replaceFile(path, bytes);
}

Expected<void> writeResult(const std::string& path, std::string_view bytes) {
  if (path != "-") return writeFile(path, bytes);
  if (writeFully(STDOUT_FILENO, bytes)) return {};
  return Error{fmt::format("Cannot write the standard output: {}", std::strerror(errno))};
}

Expected<void> checkOutput(const std::string& path, std::string_view option, std::span<const std::string> inputs) {
  if (path.empty() || path == "-") return {};
  if (Expected<void> checked = checkIsNoInput(path, option, inputs); !checked) return checked;
  if (Expected<void> checked = checkIsNoProgram(path, option); !checked) return checked;
  createFoldersFor(path);
  return checkReplaceable(path, option);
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
