#include "lab/bench/LinePattern.h"

#include <fmt/core.h>
#include <llvm/ADT/iterator.h>

#include <algorithm>

// libstdc++'s own setting. A repetition such as `{500}` is expanded into states, and a search may recurse through all
// of them between two looks at the text.
#define _GLIBCXX_REGEX_STATE_LIMIT 5000 // NOLINT(bugprone-reserved-identifier)
#include <regex>

namespace hunch::lab {

namespace {

constexpr size_t kLongestPattern = 1000;
/// Each may open another level of nesting.
constexpr ptrdiff_t kMostParentheses = 100;
constexpr size_t kLongestLine = 2000;
/// `.*x` takes about six million on the longest line.
constexpr size_t kMostSteps = 50'000'000;
constexpr uintptr_t kMostStackBytes = 4 << 20;

struct TooCostly {};

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

struct Budget {
  size_t stepsLeft = kMostSteps;
  uintptr_t lowestStack = stackPosition() - kMostStackBytes;
};

/// A position in a line. The search compares positions at each step, which is the only chance to stop it.
class MeteredIterator : public llvm::iterator_adaptor_base<MeteredIterator, const char*> {
public:
  MeteredIterator() : iterator_adaptor_base(nullptr) {}
  MeteredIterator(const char* position, Budget& budget) : iterator_adaptor_base(position), budget_(&budget) {}

  const char* position() const { return I; }

  bool operator==(const MeteredIterator& other) const {
    if (budget_ && (--budget_->stepsLeft == 0 || stackPosition() < budget_->lowestStack)) throw TooCostly();
    return I == other.I;
  }

private:
  Budget* budget_ = nullptr;
};

} // namespace

struct LinePattern::Compiled {
  std::string text;
  std::regex expression;
};

Expected<LinePattern> LinePattern::compile(const std::string& text) {
  if (text.size() > kLongestPattern)
    return Error{fmt::format("A pattern has at most {} bytes, and this one has {}", kLongestPattern, text.size())};
  if (std::ranges::count(text, '(') > kMostParentheses)
    return Error{fmt::format("A pattern has at most {} opening parentheses", kMostParentheses)};
  try {
    return LinePattern(std::make_shared<Compiled>(text, std::regex(text)));
  } catch (const std::regex_error& mistake) {
    if (mistake.code() == std::regex_constants::error_space)
      return Error{fmt::format("{:?} repeats too much: written out, a pattern has at most {} parts", text,
                               _GLIBCXX_REGEX_STATE_LIMIT)};
    return Error{fmt::format("{:?} is no regular expression: {}", text, mistake.what())};
  }
}

Expected<std::optional<LinePattern::Match>> LinePattern::search(std::string_view line) const {
  line = line.substr(0, line.find_last_not_of("\r\n") + 1);
  if (line.size() > kLongestLine) return std::nullopt;
  Budget budget;
  std::match_results<MeteredIterator> found;
  try {
    if (!std::regex_search(MeteredIterator(line.begin(), budget), MeteredIterator(line.end(), budget), found,
                           compiled_->expression))
      return std::nullopt;
  } catch (const TooCostly&) {
    return Error{fmt::format("printed a line on which the pattern {:?} backtracks or nests too much", compiled_->text)};
  }
  const auto view = [](const auto& part) { return std::string_view(part.first.position(), part.second.position()); };
  return Match{view(found.prefix()), view(found[found.size() > 1 ? 1 : 0]), view(found.suffix())};
}

} // namespace hunch::lab
