#include "support/JsonFile.h"

#include "support/InputFile.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <sstream>

namespace hunch {

namespace {

using Json = nlohmann::ordered_json;

/// The parser would take any depth, but copying a value recurses.
constexpr size_t kDeepestNesting = 500;

struct Refusal {
  const Json* value;
  std::string problem;
};

/// How many values begin before this one.
size_t ordinalOf(const Json& root, const Json* wanted) {
  size_t ordinal = 0;
  for (std::vector<const Json*> rest = {&root}; rest.back() != wanted; ++ordinal) {
    const Json& next = *rest.back();
    rest.pop_back();
    for (auto child = next.rbegin(); next.is_structured() && child != next.rend(); ++child) rest.push_back(&*child);
  }
  return ordinal;
}

/// Parsed values keep no position. This reads the text up to a given value, or to the first fault in it.
class Scanner final : public Json::json_sax_t {
public:
  Scanner(const std::string& text, size_t values) : stream_(text), valuesLeft_(values) {
    Json::sax_parse(stream_, this, Json::input_format_t::json, true, true);
  }

  size_t offset = 0;
  std::string fault;

  bool null() override { return pass(); }
  bool boolean(bool) override { return pass(); }
  bool number_integer(number_integer_t) override { return pass(1); }
  bool number_unsigned(number_unsigned_t) override { return pass(1); }
  bool number_float(number_float_t, const string_t&) override { return pass(1); }
  bool string(string_t&) override { return pass(); }
  bool binary(binary_t&) override { return pass(); }
  bool start_object(size_t) override { return enter(); }
  bool start_array(size_t) override { return enter(); }
  bool key(string_t&) override { return true; }
  bool end_object() override { return depth_-- != 0; }
  bool end_array() override { return depth_-- != 0; }

  bool parse_error(size_t position, const std::string&, const Json::exception& error) override {
    offset = position;
    const std::string_view message = error.what();
    const size_t detail = message.find(" - ");
    fault = message.substr(detail != std::string_view::npos ? detail + 3 : message.find("] ") + 2);
    return false;
  }

private:
  bool pass(size_t lookahead = 0) {
    offset = static_cast<size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - lookahead;
    return valuesLeft_-- != 0;
  }
  bool enter() {
    if (++depth_ > kDeepestNesting) fault = fmt::format("values are nested more than {} deep", kDeepestNesting);
    return pass() && fault.empty();
  }

  std::istringstream stream_;
  size_t valuesLeft_;
  size_t depth_ = 0;
};

Error errorAt(const std::string& path, std::string_view text, size_t offset, std::string_view problem) {
  const std::string_view before = text.substr(0, std::max<size_t>(offset, 1) - 1);
  return {fmt::format("{}:{}:{}: {}", path, std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'),
                      problem)};
}

} // namespace

void JsonValue::refuse(std::string problem) const { throw Refusal{value_, std::move(problem)}; }

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  if (!value_->is_object()) refuse("expected an object");
  const auto found = value_->find(key);
  return found == value_->end() ? std::nullopt : std::optional(JsonValue(*found));
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  if (!found) refuse(fmt::format("this object needs the key \"{}\"", key));
  return *found;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  if (!value_->is_object()) refuse("expected an object");
  std::vector<std::pair<std::string, JsonValue>> all;
  for (const auto& [key, value] : value_->items()) all.emplace_back(key, value);
  return all;
}

std::vector<JsonValue> JsonValue::items() const {
  if (!value_->is_array()) refuse("expected a list");
  return {value_->begin(), value_->end()};
}

std::string JsonValue::text() const {
  if (!value_->is_string()) refuse("expected a string");
  return *value_;
}

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> all;
  for (const JsonValue item : items()) all.push_back(item.text());
  return all;
}

bool JsonValue::truth() const {
  if (!value_->is_boolean()) refuse("expected true or false");
  return *value_;
}

double JsonValue::number() const {
  if (!value_->is_number()) refuse("expected a number");
  return *value_;
}

uint64_t JsonValue::count(uint64_t highest) const {
  if (!value_->is_number_unsigned() || value_->get<uint64_t>() > highest)
    refuse(fmt::format("expected a whole number from 0 to {}", highest));
  return *value_;
}

std::vector<JsonValue> JsonValue::itemsOf(std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  return found ? found->items() : std::vector<JsonValue>();
}

std::vector<std::string> JsonValue::textsOf(std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  return found ? found->texts() : std::vector<std::string>();
}

std::string JsonValue::textOf(std::string_view key, std::string_view otherwise) const {
  const std::optional<JsonValue> found = find(key);
  return found ? found->text() : std::string(otherwise);
}

uint64_t JsonValue::countOf(std::string_view key, uint64_t highest) const {
  const std::optional<JsonValue> found = find(key);
  return found ? found->count(highest) : 0;
}

void JsonValue::allowKeys(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : members())
    if (std::ranges::find(keys, key) == keys.end())
      value.refuse(fmt::format("the key {:?} is none of these: {}", key, fmt::join(keys, ", ")));
}

void JsonValue::requireVersion(uint64_t newest) const {
  const JsonValue version = (*this)["version"];
  const uint64_t number = version.count(UINT32_MAX);
  if (number == 0 || number > newest)
    version.refuse(fmt::format("the file has version {}, and this Hunch reads up to version {}", number, newest));
}

Expected<void> readJsonFile(const std::string& path, const std::function<void(JsonValue)>& read) {
  const Expected<std::string> text = readFile(path);
  if (!text) return text.error();
  if (const Scanner whole(*text, SIZE_MAX); !whole.fault.empty())
    return errorAt(path, *text, whole.offset, whole.fault);
  const Json root = Json::parse(*text, nullptr, false, true);
  try {
    read(JsonValue(root));
  } catch (const Refusal& refusal) {
    return errorAt(path, *text, Scanner(*text, ordinalOf(root, refusal.value)).offset, refusal.problem);
  }
  return {};
}

} // namespace hunch
