#pragma once

#include "support/Error.h"
#include "support/MethodPattern.h"

#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// What the -XX:CompileCommand options say about each method. Class names may have dots or slashes.
class CompileCommands {
public:
  /// Adds one command, such as `exclude,pkg.Class::name`.
  Expected<void> add(std::string_view command);

  /// False if the method is excluded, or if there are `compileonly` commands and none names it.
  bool mayCompile(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;
  bool forcesInline(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;
  /// True for `dontinline` and for `exclude`.
  bool forbidsInline(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;

  /// The commands as they were given, separated by spaces.
  const std::string& text() const { return text_; }

private:
  std::string text_;
  std::vector<MethodPattern> exclude_;
  std::vector<MethodPattern> compileOnly_;
  std::vector<MethodPattern> inline_;
  std::vector<MethodPattern> dontInline_;
};

} // namespace hunch
