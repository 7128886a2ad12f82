#pragma once

#include <optional>
#include <string>
#include <string_view>

// What becomes of the options of HotSpot 17, 21 and 25 that Hunch does not implement. docs/options.md has the rules.
namespace hunch {

struct HotSpotOption {
  enum class Treatment : uint8_t {
    Ignored,     ///< It only tunes HotSpot, or asks for what Hunch does anyway.
    Ineffective, ///< A program runs the same without it, but its user would miss something. It gets a warning.
    Refused,     ///< The user counts on its effect, even under -XX:+IgnoreUnrecognizedVMOptions.
    Translated,  ///< Another option does the same.
  };

  Treatment treatment;
  /// What Hunch lacks, or the other option.
  std::string detail;
};

/// Nothing if HotSpot has no such option, or if Hunch implements it.
std::optional<HotSpotOption> findHotSpotOption(std::string_view option);

/// Whether the -XX flag of this name is among those that only tune HotSpot.
bool onlyTunesHotSpot(std::string_view name);

} // namespace hunch
