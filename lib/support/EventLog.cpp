#include "support/EventLog.h"

#include <nlohmann/json.hpp>

#include <string>

namespace hunch {

namespace {

/// The ten bits of the surrogate that `text` starts with, if its second byte is in the row of sixteen at `row`.
std::optional<uint32_t> surrogateBits(std::string_view text, uint8_t row) {
  if (text.size() < 3 || text[0] != '\xED' || (text[1] & 0xF0) != row || (text[2] & 0xC0) != 0x80) return std::nullopt;
  return ((text[1] & 0x0F) << 6) | (text[2] & 0x3F);
}

/// Rewrites the two forms in which modified UTF-8 differs: NUL and surrogate pairs. What is still invalid after that,
/// such as a lone surrogate, becomes U+FFFD when the JSON is written.
std::string toStandardUtf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto high = surrogateBits(text, 0xA0);
    const auto low = high ? surrogateBits(text.substr(3), 0xB0) : std::nullopt;
    if (low) {
      const uint32_t codePoint = 0x10000 + (*high << 10) + *low;
      result += static_cast<char>(0xF0 | (codePoint >> 18));
      for (const int shift : {12, 6, 0}) result += static_cast<char>(0x80 | ((codePoint >> shift) & 0x3F));
      text.remove_prefix(6);
    } else if (text.starts_with("\xC0\x80")) {
      result += '\0';
      text.remove_prefix(2);
    } else {
      result += text.front();
      text.remove_prefix(1);
    }
  }
  return result;
}

nlohmann::ordered_json toJson(std::string_view text) { return toStandardUtf8(text); }
nlohmann::ordered_json toJson(auto scalar) { return scalar; }

} // namespace

Expected<void> EventLog::open(std::string_view path) {
  if (path.empty()) return {};
  Expected<void> opened = file_.open(path, "-XX:EventLog");
  if (opened) file_.write("{\"version\":1}\n");
  return opened;
}

void EventLog::record(std::string_view event, std::span<const EventField> fields) {
  if (!enabled()) return;
  const std::scoped_lock lock(mutex_);
  nlohmann::ordered_json line;
  line["event"] = event;
  line["time_us"] = (std::chrono::steady_clock::now() - start_) / std::chrono::microseconds(1);
  for (const EventField& field : fields)
    line[std::string(field.key)] = std::visit([](auto value) { return toJson(value); }, field.value);
  std::string text = line.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace) + '\n';
  if (file_.isOpen()) file_.write(text);
  if (keepsLines_) keptLines_.push_back(std::move(text));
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
