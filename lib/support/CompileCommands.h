#pragma once

#include "support/Error.h"
#include "support/MethodPattern.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// What -XX:CompileCommand, CompileCommandFile and CompileOnly say about each method. Class names may have dots or
/// slashes.
class CompileCommands {
public:
  enum class Verb : uint8_t { Exclude, CompileOnly, Inline, DontInline, Blackhole, Print, Quiet };

  /// Adds one command, such as `exclude,pkg.Class::name`. One with an unknown verb is only noted.
  Expected<void> add(std::string_view command);
  /// Adds a command for each line that is neither blank nor a comment.
  Expected<void> addLines(std::string_view text, std::string_view path);
  /// Adds a `compileonly` for each entry of a list such as `pkg/Class.name,Other::name,Whole,::name`.
  Expected<void> addCompileOnly(std::string_view list);

  /// Why the first command with an unknown verb would be refused.
  const std::optional<Error>& firstUnknown() const { return firstUnknown_; }

  /// Unless there is a `quiet`, prints HotSpot's line for each `blackhole`. JMH looks for it before it uses them.
  void confirmBlackholes() const;

  bool has(Verb verb, std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;

  /// False if the method is excluded, or if there are `compileonly` commands and none names it.
  bool mayCompile(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;
  bool forcesInline(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;
  /// True for `dontinline` and for `exclude`.
  bool forbidsInline(std::string_view className, std::string_view methodName, std::string_view descriptor = {}) const;

  /// The commands as they were given, separated by spaces.
  const std::string& text() const { return text_; }

private:
  Expected<void> add(std::string_view command, std::string_view place);

  std::string text_;
  std::vector<std::pair<Verb, MethodPattern>> commands_;
  std::optional<Error> firstUnknown_;
};

} // namespace hunch
