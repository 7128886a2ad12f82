#pragma once

#include "support/Error.h"
#include "support/files/OutputFile.h"

#include "support/CpuTicks.h"
#include <chrono>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace hunch {

/// A list of objects, as a field's value.
using EventRows = std::vector<std::vector<struct EventField>>;

/// One key of an event with its value. It borrows its rows and its strings, which may be in modified UTF-8.
struct EventField {
  EventField(std::string_view key, std::string_view text) : key(key), value(text) {}
  EventField(std::string_view key, const EventRows& rows) : key(key), value(&rows) {}
  EventField(std::string_view key, std::span<const uint32_t> numbers) : key(key), value(numbers) {}
  EventField(std::string_view key, std::same_as<bool> auto truth) : key(key), value(truth) {}
  EventField(std::string_view key, std::floating_point auto number) : key(key), value(static_cast<double>(number)) {}
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  EventField(std::string_view key, T number) : key(key), value(static_cast<int64_t>(number)) {}

  std::string_view key;
  std::variant<std::string_view, bool, int64_t, double, const EventRows*, std::span<const uint32_t>> value;
};

/// The JSON Lines file behind -XX:EventLog. Any thread may record.
class EventLog {
public:
  /// An event that waits goes out with the next one that does not, or with a batch. A crash may lose it.
  enum class Delivery : uint8_t {
    AtOnce,
    MayWait,
    FileOnly, ///< It may wait too, and keepEvents leaves it out.
  };

  ~EventLog();

  /// Opens the file and writes its first line. An empty path leaves the log disabled.
  Expected<void> open(std::string_view path);

  /// Ask first where the fields are costly to compute.
  bool enabled() const { return file_.isOpen() || keepsLines_; }

  /// What `time_us` would be now. Safe in a signal handler.
  int64_t microseconds() const { return (std::chrono::steady_clock::now() - start_) / std::chrono::microseconds(1); }

  /// Enabled if the log is to have samples.
  CpuTicks& ticks() { return ticks_; }

  /// Also keeps each event in memory, until it is taken. Call it before any thread records.
  void keepEvents() { keepsLines_ = true; }
  /// Each is its keys with their values as text.
  std::vector<std::map<std::string, std::string>> takeEvents();

  /// For example `record("compile", {{"tier", 4}, {"method", name}})`. Adds `time_us`. Does nothing when disabled.
  void record(std::string_view event, std::span<const EventField> fields, Delivery delivery = Delivery::AtOnce);
  void record(std::string_view event, std::initializer_list<EventField> fields) {
    record(event, std::span(fields.begin(), fields.size()));
  }

private:
  OutputFile file_;
  CpuTicks ticks_;
  std::string waiting_;
  bool keepsLines_ = false;
  std::vector<std::string> keptLines_;
  std::mutex mutex_; ///< Keeps the lines in the order of their times.
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

} // namespace hunch
