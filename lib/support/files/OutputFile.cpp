#include "support/files/OutputFile.h"

#include "support/Log.h"
#include "support/files/FileNames.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>

namespace hunch {

namespace {} // namespace

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

Expected<void> OutputFile::open(std::string_view path, std::string_view option, std::string_view header) {
  HUNCH_CHECK(!isOpen(), "an output file is opened once");
  const std::string expanded = expandProcessId(path);
  if (Expected<void> checked = checkIsNoProgram(expanded, option); !checked) return checked;
  // A stream holds nothing to lose, and may fail later just as well, so a failure of its header only warns.
  const bool streams = isStream(expanded);
  const Expected<int> descriptor = startFile(expanded, streams ? "" : header, option);
  if (!descriptor) return descriptor.error();
  descriptor_ = *descriptor;
  path_ = expanded;
  option_ = option;
  if (streams) write(header);
  return {};
}

Expected<void> OutputFile::openToReplace(std::string_view path, std::string_view option) {
  const std::string expanded = expandProcessId(path);
  // Before it ends, the program may close its standard output, or change its working folder.
  if (isStream(expanded)) return open(path, option);
  if (Expected<void> checked = checkIsNoProgram(expanded, option); !checked) return checked;
  if (Expected<void> checked = checkReplaceable(expanded, option); !checked) return checked;
  std::error_code error;
  const std::string absolute = std::filesystem::absolute(expanded, error);
  path_ = error ? expanded : absolute;
  option_ = option;
  return {};
}

void OutputFile::replace(std::string_view text, Writers writers) {
  if (descriptor_ >= 0)
    write(text);
  else if (const Expected<void> replaced = replaceFile(path_, text, option_, writers); !replaced)
    warn(replaced.error().message + "; the file is left as it was");
}

void OutputFile::write(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (failed_ || writeFully(descriptor_, text)) return;
  failed_ = true;
  warn(fmt::format("Cannot write '{}' for {}: {}; the file is incomplete", path_, option_, std::strerror(errno)));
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
