#include "support/EventLog.h"

#include "support/files/JsonText.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <fmt/ranges.h>
#include <string>

namespace hunch {

namespace {

constexpr size_t kBatchBytes = 65536;

void appendFields(std::string& line, std::span<const EventField> fields);

void append(std::string& line, std::string_view text) { appendQuotedJson(line, text); }
void append(std::string& line, auto scalar) { line += fmt::to_string(scalar); }

void append(std::string& line, std::span<const uint32_t> numbers) {
  fmt::format_to(std::back_inserter(line), "[{}]", fmt::join(numbers, ","));
}

void append(std::string& line, const EventRows* rows) {
  line += '[';
  for (const std::vector<EventField>& row : *rows) {
    line += &row == rows->data() ? "{" : ",{";
    appendFields(line, row);
    line += '}';
  }
  line += ']';
}

void appendFields(std::string& line, std::span<const EventField> fields) {
  for (const EventField& field : fields) {
    line.append(line.back() == '{' ? "\"" : ",\"").append(field.key).append("\":");
    std::visit([&](auto value) { append(line, value); }, field.value);
  }
}

} // namespace

EventLog::~EventLog() { file_.write(waiting_); }

Expected<void> EventLog::open(std::string_view path) {
  if (path.empty()) return {};
  return file_.open(path, "-XX:EventLog", "{\"version\":1}\n");
}

void EventLog::record(std::string_view event, std::span<const EventField> fields, Delivery delivery) {
  if (!enabled()) return;
  const std::scoped_lock lock(mutex_);

  const size_t start = waiting_.size();
  fmt::format_to(std::back_inserter(waiting_), R"({{"event":"{}","time_us":{})", event, microseconds());
  appendFields(waiting_, fields);
  waiting_ += "}\n";
  if (keepsLines_ && delivery != Delivery::FileOnly) keptLines_.push_back(waiting_.substr(start));
  if (file_.isOpen()) {
    if (delivery != Delivery::AtOnce && waiting_.size() < kBatchBytes) return;
    file_.write(waiting_);
  }
  waiting_.clear();
}

std::vector<std::map<std::string, std::string>> EventLog::takeEvents() {
  std::vector<std::map<std::string, std::string>> events;
  const std::scoped_lock lock(mutex_);
  for (const std::string& text : std::exchange(keptLines_, {})) {
    std::map<std::string, std::string>& fields = events.emplace_back();
    const auto line = nlohmann::ordered_json::parse(text);
    for (const auto& [key, value] : line.items())
      fields[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return events;
}

} // namespace hunch
