#include "support/log/UnifiedLog.h"

#include "support/Flags.h"
#include "support/HostHooks.h"
#include "support/Log.h"
#include "support/log/RotatingFile.h"

#include <algorithm>
#include <climits>
#include <fmt/chrono.h>
#include <unistd.h>

namespace hunch {

namespace {

using namespace std::chrono;

std::string isoTime(bool isUtc) {
  const auto now = system_clock::now();
  const std::time_t whole = system_clock::to_time_t(now);
  const std::tm parts = isUtc ? fmt::gmtime(whole) : fmt::localtime(whole);
  return fmt::format("{0:%Y-%m-%dT%H:%M:%S}.{1:03}{0:%z}", parts, now.time_since_epoch() / milliseconds(1) % 1000);
}

std::string hostName() {
  char name[HOST_NAME_MAX + 1] = {};
  gethostname(name, HOST_NAME_MAX);
  return name;
}

} // namespace

UnifiedLog::UnifiedLog() = default;
UnifiedLog::~UnifiedLog() = default;

Expected<void> UnifiedLog::open(const Flags& flags) {
  options_ = flags.log;
  const std::string& gcFile = options_.gcFile;
  if (flags.PrintGC || flags.PrintGCDetails || !gcFile.empty())
    options_.outputTo(gcFile.empty() ? LogOutput::kStdout : gcFile).topics |=
        flags.PrintGCDetails ? topicsMatching("gc*") : bitOf(LogTopic::Gc);
  options_.outputTo(LogOutput::kStdout);

  for (const LogOutput& output : options_.outputs) {
    const auto& file = files_.emplace_back(output.isFile() ? std::make_unique<RotatingFile>() : nullptr);
    if (Expected<void> opened = file ? file->open(output) : Expected<void>(); !opened) return opened;
  }
  gatherTopics();
  return {};
}

void UnifiedLog::gatherTopics() {
  uint32_t topics = 0;
  for (const LogOutput& output : options_.outputs) topics |= output.topics;
  topics_ = topics;
}

std::string UnifiedLog::decoration(LogDecorator decorator, LogTopic topic) const {
  const nanoseconds uptime = steady_clock::now() - start_;
  switch (decorator) {
  case LogDecorator::Time: return isoTime(false);
  case LogDecorator::UtcTime: return isoTime(true);
  case LogDecorator::Uptime: return fmt::format("{:.3f}s", duration<double>(uptime).count());
  case LogDecorator::TimeMillis: return fmt::format("{}ms", system_clock::now().time_since_epoch() / milliseconds(1));
  case LogDecorator::UptimeMillis: return fmt::format("{}ms", uptime / milliseconds(1));
  case LogDecorator::TimeNanos: return fmt::format("{}ns", steady_clock::now().time_since_epoch() / nanoseconds(1));
  case LogDecorator::UptimeNanos: return fmt::format("{}ns", uptime.count());
  case LogDecorator::Hostname: return hostName();
  case LogDecorator::Pid: return std::to_string(getpid());
  case LogDecorator::Tid: return std::to_string(gettid());
  case LogDecorator::Level: return "info";
  case LogDecorator::Tags: break;
  }
  return std::string(kLogTopicTags[static_cast<size_t>(topic)]);
}

void UnifiedLog::write(LogTopic topic, std::string_view message) {
  if (!isOn(topic)) return;
  const std::lock_guard lock(mutex_);
  for (size_t i = 0; i < files_.size(); ++i) {
    const LogOutput& output = options_.outputs[i];
    if ((output.topics & bitOf(topic)) == 0) continue;
    std::string line;
    for (unsigned each = 0; each <= static_cast<unsigned>(LogDecorator::Tags); ++each)
      if ((output.decorators & bitOf(each)) != 0) line += fmt::format("[{}]", decoration(LogDecorator(each), topic));
    line.append(line.empty() ? "" : " ").append(message);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
    line += '\n';
    if (files_[i])
      files_[i]->write(line);
    else if (output.target == LogOutput::kStdout)
      printText(line);
    else
      printMessage(stderr, line);
  }
}

bool UnifiedLog::isVerbose(LogTopic topic) {
  const std::lock_guard lock(mutex_);
  return (options_.outputTo(LogOutput::kStdout).topics & bitOf(topic)) != 0;
}

void UnifiedLog::setVerbose(LogTopic topic, bool isOn) {
  const std::lock_guard lock(mutex_);
  uint32_t& topics = options_.outputTo(LogOutput::kStdout).topics;
  topics = isOn ? topics | bitOf(topic) : topics & ~bitOf(topic);
  gatherTopics();
}

} // namespace hunch
