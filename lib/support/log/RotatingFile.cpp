#include "support/log/RotatingFile.h"

#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/ReplaceFile.h"

#include <ctime>
#include <filesystem>
#include <fmt/chrono.h>
#include <unistd.h>

namespace hunch {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOption = "-Xlog";

std::string expand(std::string path) {
  const std::pair<std::string_view, std::string> values[] = {
      {"%p", std::to_string(getpid())},
      {"%t", fmt::format("{:%Y-%m-%d_%H-%M-%S}", fmt::localtime(std::time(nullptr)))}};
  for (const auto& [name, value] : values)
    for (size_t at = path.find(name); at != std::string::npos; at = path.find(name))
      path.replace(at, name.size(), value);
  return path;
}

} // namespace

Expected<void> RotatingFile::open(const LogOutput& options) {
  path_ = expand(options.target);
  if (Expected<void> checked = checkIsNoProgram(path_, kOption); !checked) return checked;
  fileCount_ = isStream(path_) ? 0 : options.fileCount;
  fileBytes_ = options.fileBytes;
  if (std::error_code error; fileCount_ != 0) {
    // The program may change its working folder.
    if (const fs::path absolute = fs::absolute(path_, error); !error) path_ = absolute;
    nextArchive_ = oldestArchive();
  }
  return startAfresh();
}

std::string RotatingFile::archiveName(size_t number) const {
  return fmt::format("{}.{:0{}}", path_, number, fmt::formatted_size("{}", fileCount_ - 1));
}

// A file that is missing has the earliest time of all.
size_t RotatingFile::oldestArchive() const {
  const auto timeOf = [&](size_t number) {
    std::error_code ignored;
    return fs::last_write_time(archiveName(number), ignored);
  };
  size_t oldest = 0;
  for (size_t number = 1; number < fileCount_; ++number)
    if (timeOf(number) < timeOf(oldest)) oldest = number;
  return oldest;
}

Expected<void> RotatingFile::startAfresh() {
  if (std::error_code error; fileCount_ != 0 && fs::is_regular_file(path_, error) && !fs::is_empty(path_, error)) {
    fs::rename(path_, archiveName(nextArchive_), error);
    if (error) return Error{fmt::format("Cannot rotate '{}' for {}: {}", path_, kOption, error.message())};
    nextArchive_ = (nextArchive_ + 1) % fileCount_;
  }
  auto fresh = std::make_unique<OutputFile>();
  if (Expected<void> opened = fresh->open(path_, kOption); !opened) return opened;
  file_ = std::move(fresh);
  written_ = 0;
  return {};
}

void RotatingFile::write(std::string_view text) {
  file_->write(text);
  written_ += text.size();
  if (fileCount_ == 0 || fileBytes_ == 0 || written_ < fileBytes_) return;
  if (const Expected<void> rotated = startAfresh(); !rotated) {
    warn(rotated.error().message + "; the log goes on in the file that is open");
    fileCount_ = 0;
  }
}

} // namespace hunch
