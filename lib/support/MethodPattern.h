#pragma once

#include "support/Error.h"

#include <string>
#include <string_view>

namespace hunch {

/// A set of methods, written as HotSpot's CompileCommand has it: `pkg.Class::name`, `pkg/Class.name`, `pkg/Class,name`
/// or `*`. A `*` within either part stands for any text. A descriptor, or the start of one, may follow.
class MethodPattern {
public:
  /// Matches nothing.
  MethodPattern() = default;

  static MethodPattern everything() { return *parse("*"); }
  static Expected<MethodPattern> parse(std::string_view text);

  /// `className` may separate its packages with dots or with slashes. With no descriptor, any overload counts.
  bool matches(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;

  bool empty() const { return text_.empty(); }
  const std::string& text() const { return text_; }

private:
  std::string text_;
  std::string classPattern_;
  std::string methodPattern_;
  std::string descriptorStart_;
};

} // namespace hunch
