#pragma once

#include "support/Error.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// What -Xlog can select. Each is one of HotSpot's sets of tags, at the level `info`.
enum class LogTopic : uint8_t { Gc, GcInit, GcStart, GcHeap, GcMetaspace, GcCpu, GcExit, ClassLoad, ClassUnload };
inline constexpr auto kLogTopicTags = std::to_array<std::string_view>(
    {"gc", "gc,init", "gc,start", "gc,heap", "gc,metaspace", "gc,cpu", "gc,heap,exit", "class,load", "class,unload"});

/// What may stand in brackets before a message, in that order.
enum class LogDecorator : uint8_t {
  Time,
  UtcTime,
  Uptime,
  TimeMillis,
  UptimeMillis,
  TimeNanos,
  UptimeNanos,
  Hostname,
  Pid,
  Tid,
  Level,
  Tags,
};

template <class Enum>
constexpr uint32_t bitOf(Enum each) {
  return 1U << static_cast<unsigned>(each);
}

/// `tags` is such as "gc+heap", which matches just that set, or "gc*", which matches every set that has those.
uint32_t topicsMatching(std::string_view tags);

/// One destination of the log.
struct LogOutput {
  static constexpr std::string_view kStdout = "stdout";
  static constexpr std::string_view kStderr = "stderr";

  std::string target{kStdout}; ///< One of those two, or a path.
  uint32_t topics = 0;
  uint32_t decorators = bitOf(LogDecorator::Uptime) | bitOf(LogDecorator::Level) | bitOf(LogDecorator::Tags);
  /// The earlier files that are kept; with 0 there is no rotation.
  size_t fileCount = 5;
  /// The size at which a file is rotated; with 0 that happens only at the start.
  size_t fileBytes = size_t{20} << 20;

  bool isFile() const { return target != kStdout && target != kStderr; }
};

/// What the -Xlog options have asked for.
struct LogOptions {
  /// Takes `-Xlog[:selectors[:output[:decorators[:output options]]]]`. Warns of a selector that matches no topic.
  Expected<void> add(std::string_view option);
  /// Adds one if there is none.
  LogOutput& outputTo(std::string_view target);

  std::vector<LogOutput> outputs;
  /// From -Xloggc: where PrintGC and PrintGCDetails go in place of standard output.
  std::string gcFile;
};

} // namespace hunch
