#include "support/OutputFile.h"

#include "support/Log.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace hunch {

namespace {

std::string expandProcessId(std::string_view path) {
  std::string expanded;
  for (size_t at = path.find("%p"); at != std::string_view::npos; at = path.find("%p")) {
    expanded += fmt::format("{}{}", path.substr(0, at), getpid());
    path.remove_prefix(at + 2);
  }
  return expanded.append(path);
}

} // namespace

OutputFile::~OutputFile() {
  if (isOpen()) close(descriptor_);
}

Expected<void> OutputFile::open(std::string_view path, std::string_view option) {
  Expected<void> opened = openToReplace(path, option);
  if (opened) empty();
  return opened;
}

void OutputFile::empty() const {
  std::ignore = ftruncate(descriptor_, 0); // It fails for a pipe or a device, which holds nothing.
}

void OutputFile::replace(std::string_view text) {
  empty();
  write(text);
}

Expected<void> OutputFile::openToReplace(std::string_view path, std::string_view option) {
  HUNCH_CHECK(!isOpen(), "an output file is opened once");
  const std::string expanded = expandProcessId(path);
  description_ = fmt::format("'{}' for {}", expanded, option);
  descriptor_ = ::open(expanded.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (!isOpen()) return Error{fmt::format("Cannot write {}: {}", description_, std::strerror(errno))};
  return {};
}

void OutputFile::write(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (failed_ || writeFully(descriptor_, text)) return;
  failed_ = true;
  warn(fmt::format("Cannot write {}: {}; the file is incomplete", description_, std::strerror(errno)));
}

bool writeFully(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written >= 0)
      text.remove_prefix(written);
    else if (errno != EINTR)
      return false;
  }
  return true;
}

} // namespace hunch
