#pragma once

#include "support/Error.h"

#include <string>
#include <string_view>

namespace hunch {

/// A set of methods, written as HotSpot's CompileCommand has it: `pkg.Class::name`, `pkg/Class.name`, `pkg/Class,name`
/// or `*`. A `*` within either part stands for any text.
class MethodPattern {
public:
  /// Matches nothing.
  MethodPattern() = default;

  static Expected<MethodPattern> parse(std::string_view text);

  /// `className` may separate its packages with dots or with slashes.
  bool matches(std::string_view className, std::string_view methodName) const;

  bool empty() const { return text_.empty(); }
  const std::string& text() const { return text_; }

private:
  std::string text_;
  std::string classPattern_;
  std::string methodPattern_;
};

} // namespace hunch
