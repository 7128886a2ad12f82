#pragma once

#include "support/Error.h"

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace hunch {

/// Of lists and objects, in any JSON that Hunch reads. Copying or destroying a value recurses.
inline constexpr size_t kDeepestJsonNesting = 500;

struct JsonNode;

/// A part of a JSON file that a person may have written. An accessor that finds something else than it is for ends
/// readJsonFile with an error at this value's position.
class JsonValue {
public:
  explicit JsonValue(const JsonNode& node) : node_(&node) {}

  JsonValue operator[](std::string_view key) const;
  std::optional<JsonValue> find(std::string_view key) const;
  std::vector<std::pair<std::string, JsonValue>> members() const;
  std::vector<JsonValue> items(size_t most = SIZE_MAX) const;

  std::string text() const;
  std::vector<std::string> texts() const;
  bool truth() const;
  double number() const;
  uint64_t count(uint64_t highest) const;

  // Of a key that may be absent.
  std::vector<JsonValue> itemsOf(std::string_view key, size_t most = SIZE_MAX) const;
  std::vector<std::string> textsOf(std::string_view key) const;
  std::string textOf(std::string_view key, std::string_view otherwise = {}) const;
  uint64_t countOf(std::string_view key, uint64_t highest) const;

  /// So that a misspelt key is not ignored in silence.
  void allowKeys(std::initializer_list<std::string_view> keys) const;
  void requireVersion(uint64_t newest) const;
  [[noreturn]] void refuse(std::string problem) const;

private:
  template <class T>
  const T& as(std::string_view expected) const;

  const JsonNode* node_;
};

/// Gives `read` the file's one value. The file may have comments. An error reads "FILE:LINE:COLUMN: what is wrong".
Expected<void> readJsonFile(const std::string& path, const std::function<void(JsonValue)>& read);
/// The same for text that has been read from `path` already.
Expected<void> readJsonText(const std::string& path, const std::string& text,
                            const std::function<void(JsonValue)>& read);

} // namespace hunch
