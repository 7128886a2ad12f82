#pragma once

#include "support/files/OutputFile.h"
#include "support/log/LogOptions.h"

#include <memory>

namespace hunch {

/// A log that is renamed to FILE.0, FILE.1 and so on when it is large enough, as HotSpot's is. When all the numbers
/// are taken, the oldest goes. Not thread-safe.
class RotatingFile {
public:
  /// `%p` in the path is the process id, and `%t` the time. An earlier file at the path is rotated first.
  Expected<void> open(const LogOutput& options);
  void write(std::string_view text);

private:
  std::string archiveName(size_t number) const;
  size_t oldestArchive() const;
  /// Archives the file if it has content, and starts a new one.
  Expected<void> startAfresh();

  std::string path_;
  size_t fileCount_ = 0;
  size_t fileBytes_ = 0;
  size_t nextArchive_ = 0;
  size_t written_ = 0;
  std::unique_ptr<OutputFile> file_;
};

} // namespace hunch
