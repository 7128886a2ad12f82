#pragma once

#include "support/Error.h"
#include "support/Flags.h"
#include "support/SettleTiering.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace hunch {

/// Turns HotSpot-style options into Flags. Options that belong to a platform (-D, -cp, -ea, --add-opens) are the
/// caller's to take out first.
class FlagParser {
public:
  explicit FlagParser(Flags& flags) : flags_(flags) {}

  /// Applies one option; a later one overrides an earlier. An unknown option is reported by finish(), since
  /// -XX:+IgnoreUnrecognizedVMOptions may still follow.
  Expected<void> parse(std::string_view option);

  /// Call after the last option. Refuses unknown options and contradictions, settles the flags that depend on others
  /// (the heap sizes among them) and obeys -XX:+PrintFlagsFinal.
  Expected<void> finish();

private:
  Expected<void> parseOwn(std::string_view option);
  Expected<void> parseFlag(std::string_view text);
  Expected<void> gatherCommands();
  void noteUnrecognized(std::string message);

  Flags& flags_;
  GivenOptions given_;
  std::vector<std::string> spelled_; ///< The -XX options, as they were given.
  std::vector<std::string> warnings_;
  std::optional<Error> unrecognized_;
};

/// The error for an unknown flag, given without its "-XX:". It suggests the nearest name.
Error refuseUnknownFlag(std::string_view text);

/// Parses and finishes a whole list of options.
Expected<Flags> parseFlags(std::span<const std::string> options);

} // namespace hunch
