#include "support/files/JsonFile.h"

#include "support/files/InputFile.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ranges>
#include <sstream>

namespace hunch {

/// The library's own tree keeps no positions, and either sorts an object's keys or takes quadratic time for them.
struct JsonNode {
  using List = std::vector<JsonNode>;
  using Object = std::vector<std::pair<std::string, JsonNode>>;

  std::variant<std::nullptr_t, bool, uint64_t, double, std::string, List, Object> value;
  size_t offset = 0; ///< Just after its first token.
};

namespace {

using Json = nlohmann::json;

/// A value takes far more room in memory than in the text.
constexpr size_t kMostValues = 16'000'000;

struct Refusal {
  size_t offset;
  std::string problem;
};

class TreeBuilder final : public Json::json_sax_t {
public:
  /// Throws a Refusal at the first fault.
  static JsonNode parse(std::string text) {
    TreeBuilder builder(std::move(text));
    Json::sax_parse(builder.stream_, &builder, Json::input_format_t::json, true, /*ignore_comments=*/true);
    return std::move(builder.root_);
  }

  bool null() override { return add({nullptr}); }
  bool boolean(bool truth) override { return add({truth}); }
  // The end of a number shows only at the character after it.
  bool number_integer(number_integer_t number) override { return add({static_cast<double>(number)}, 1); }
  bool number_unsigned(number_unsigned_t number) override { return add({number}, 1); }
  bool number_float(number_float_t number, const string_t&) override { return add({number}, 1); }
  bool string(string_t& text) override { return add({text}); }
  bool binary(binary_t&) override { return false; }
  bool start_object(size_t) override { return enter({JsonNode::Object()}); }
  bool start_array(size_t) override { return enter({JsonNode::List()}); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& text) override {
    std::get<JsonNode::Object>(open_.back()->value).emplace_back(text, JsonNode());
    return true;
  }

  bool parse_error(size_t position, const std::string&, const Json::exception& error) override {
    constexpr size_t kLongestShown = 200; // The message quotes the token, however long.
    const std::string_view message = error.what();
    const size_t detail = message.find(" - ");
    const size_t start = detail != std::string_view::npos ? detail + 3 : message.find("] ") + 2;
    throw Refusal{position, std::string(message.substr(start, kLongestShown))};
  }

private:
  explicit TreeBuilder(std::string text) : stream_(std::move(text)) {}

  JsonNode& nextPlace() {
    if (open_.empty()) return root_;
    auto* list = std::get_if<JsonNode::List>(&open_.back()->value);
    return list ? list->emplace_back() : std::get<JsonNode::Object>(open_.back()->value).back().second;
  }

  bool add(JsonNode node, size_t lookahead = 0) {
    node.offset = static_cast<size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) - lookahead;
    if (++values_ > kMostValues)
      throw Refusal{node.offset, fmt::format("the file has more than {} values", kMostValues)};
    latest_ = &(nextPlace() = std::move(node));
    return true;
  }

  bool enter(JsonNode node) {
    add(std::move(node));
    open_.push_back(latest_);
    if (open_.size() > kDeepestJsonNesting)
      throw Refusal{latest_->offset, fmt::format("values are nested more than {} deep", kDeepestJsonNesting)};
    return true;
  }

  bool leave() {
    open_.pop_back();
    return true;
  }

  std::istringstream stream_;
  JsonNode root_;
  JsonNode* latest_ = nullptr;
  std::vector<JsonNode*> open_; ///< The lists and objects that have not ended, outermost first.
  size_t values_ = 0;
};

Error errorAt(const std::string& path, std::string_view text, size_t offset, std::string_view problem) {
  const std::string_view before = text.substr(0, std::max<size_t>(offset, 1) - 1);
  return {fmt::format("{}:{}:{}: {}", path, std::ranges::count(before, '\n') + 1, before.size() - before.rfind('\n'),
                      problem)};
}

} // namespace

void JsonValue::refuse(std::string problem) const { throw Refusal{node_->offset, std::move(problem)}; }

template <class T>
const T& JsonValue::as(std::string_view expected) const {
  const T* value = std::get_if<T>(&node_->value);
  if (!value) refuse(fmt::format("expected {}", expected));
  return *value;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  // Of a key that is given twice, the last counts.
  for (const auto& [name, node] : as<JsonNode::Object>("an object") | std::views::reverse)
    if (name == key) return JsonValue(node);
  return std::nullopt;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  const std::optional<JsonValue> found = find(key);
  if (!found) refuse(fmt::format("this object needs the key \"{}\"", key));
  return *found;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  const auto& object = as<JsonNode::Object>("an object");
  return {object.begin(), object.end()};
}

std::vector<JsonValue> JsonValue::items(size_t most) const {
  const auto& list = as<JsonNode::List>("a list");
  if (list.size() > most) refuse(fmt::format("this list has {} entries, and may have at most {}", list.size(), most));
  return {list.begin(), list.end()};
}

std::string JsonValue::text() const { return as<std::string>("a string"); }

std::vector<std::string> JsonValue::texts() const {
  std::vector<std::string> all;
  for (const JsonValue item : items()) all.push_back(item.text());
  return all;
}

bool JsonValue::truth() const { return as<bool>("true or false"); }

double JsonValue::number() const {
  const auto* whole = std::get_if<uint64_t>(&node_->value);
  return whole ? static_cast<double>(*whole) : as<double>("a number");
}

uint64_t JsonValue::count(uint64_t highest) const {
  const auto* whole = std::get_if<uint64_t>(&node_->value);
  if (!whole || *whole > highest) refuse(fmt::format("expected a whole number from 0 to {}", highest));
  return *whole;
}

std::vector<JsonValue> JsonValue::itemsOf(std::string_view key, size_t most) const {
  const std::optional<JsonValue> found = find(key);
  return found ? found->items(most) : std::vector<JsonValue>();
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
  return text ? readJsonText(path, *text, read) : text.error();
}

Expected<void> readJsonText(const std::string& path, const std::string& text,
                            const std::function<void(JsonValue)>& read) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    return errorAt(path, text, 0, "the file is UTF-16; save it as UTF-8");
  try {
    const JsonNode root = TreeBuilder::parse(text);
    read(JsonValue(root));
  } catch (const Refusal& refusal) {
    return errorAt(path, text, refusal.offset, refusal.problem);
  }
  return {};
}

} // namespace hunch
