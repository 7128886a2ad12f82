#pragma once

#include "support/Error.h"

#include <memory>
#include <string_view>

namespace hunch::lab {

/// A user's ECMAScript regular expression. std::regex recurses and backtracks without any bound, so this sets them: on
/// the pattern's length, nesting and repetitions, and on the steps and the stack that one line may take.
class LinePattern {
public:
  struct Match {
    std::string_view before;
    std::string_view firstGroup; ///< The whole match, if the pattern has no group.
    std::string_view after;
  };

  static Expected<LinePattern> compile(const std::string& text);

  /// A line of more than 2,000 bytes never matches. Fails if the search passes a bound.
  Expected<std::optional<Match>> search(std::string_view line) const;

private:
  struct Compiled;
  explicit LinePattern(std::shared_ptr<const Compiled> compiled) : compiled_(std::move(compiled)) {}

  std::shared_ptr<const Compiled> compiled_;
};

} // namespace hunch::lab
