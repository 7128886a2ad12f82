#pragma once

#include "support/log/LogOptions.h"

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>

namespace hunch {

class RotatingFile;
struct Flags;

/// The log behind -Xlog and -verbose. It has HotSpot's layout, which operators' tools read. Thread-safe.
class UnifiedLog {
public:
  UnifiedLog();
  UnifiedLog(const UnifiedLog&) = delete;
  UnifiedLog& operator=(const UnifiedLog&) = delete;
  ~UnifiedLog();

  /// Fails if a file cannot be written.
  Expected<void> open(const Flags& flags);

  bool isOn(LogTopic topic) const { return (topics_.load(std::memory_order_relaxed) & bitOf(topic)) != 0; }
  /// A control character in the message becomes `?`, so that it stays one line.
  void write(LogTopic topic, std::string_view message);

  /// Whether the topic goes to standard output, which a program can change through its management beans.
  bool isVerbose(LogTopic topic);
  void setVerbose(LogTopic topic, bool isOn);

private:
  std::string decoration(LogDecorator decorator, LogTopic topic) const;
  void gatherTopics();

  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<uint32_t> topics_ = 0; ///< Of all outputs.
  std::mutex mutex_;
  LogOptions options_;
  std::vector<std::unique_ptr<RotatingFile>> files_; ///< By output.
};

} // namespace hunch
