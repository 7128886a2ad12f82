#pragma once

#include "support/Error.h"

#include "support/files/ReplaceFile.h"
#include <mutex>
#include <string>
#include <string_view>

namespace hunch {

/// A file that an option names. Writes are thread-safe and unbuffered, so no way of ending the process loses one.
class OutputFile {
public:
  OutputFile() = default;
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// For a log, which takes the file's place at once and begins with `header`. `%p` in the path is the process id;
  /// `option` names the flag in messages.
  Expected<void> open(std::string_view path, std::string_view option, std::string_view header = {});
  /// Likewise, but only checks the path, and leaves the file as it is until `replace` is called.
  Expected<void> openToReplace(std::string_view path, std::string_view option);
  bool isOpen() const { return !path_.empty(); }

  /// Appends `text` to a log. The first failure warns, and later writes are dropped.
  void write(std::string_view text);
  /// A failure warns, and leaves the earlier file whole.
  void replace(std::string_view text, Writers writers = Writers::AsBefore);

private:
  int descriptor_ = -1;
  std::string path_;
  std::string option_;
  std::mutex mutex_;
  bool failed_ = false;
};

/// Writes all of `text` to a file descriptor. On failure returns false with errno set.
bool writeFully(int descriptor, std::string_view text);

} // namespace hunch
