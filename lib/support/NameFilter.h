#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// Whether `text` fits a pattern in which `*` stands for any text. A dot and a slash count as the same letter.
bool matchesWildcards(std::string_view pattern, std::string_view text);

/// A set of names, built up by a flag that may be repeated. Each pattern adds the names that it matches, or takes them
/// out again if it starts with `!`.
class NameFilter {
public:
  void add(std::string_view pattern) { patterns_.emplace_back(pattern); }
  bool contains(std::string_view name) const;
  bool empty() const { return patterns_.empty(); }
  const std::vector<std::string>& patterns() const { return patterns_; }

private:
  std::vector<std::string> patterns_;
};

} // namespace hunch
