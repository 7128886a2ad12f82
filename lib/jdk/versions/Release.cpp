#include "jdk/versions/Release.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace hunch::jdk {

namespace {

constexpr Release kReleases[] = {{17, 61, 0x000a0000}, {21, 65, 0x00150000}, {25, 69, 0x00180000}};

constexpr std::pair<std::string_view, int32_t> kLaterOptions[] = {
    {"--finalization=", 21}, {"--illegal-native-access=", 25}, {"--sun-misc-unsafe-memory-access=", 25}};

} // namespace

bool Release::hasOption(std::string_view option) const {
  return std::ranges::none_of(
      kLaterOptions, [&](const auto& later) { return option.starts_with(later.first) && number < later.second; });
}

const Release* findRelease(std::string_view version) {
  int32_t number = 0;
  std::from_chars(version.begin(), version.end(), number);
  const auto* found = std::ranges::find(kReleases, number, &Release::number);
  return found == std::end(kReleases) ? nullptr : found;
}

std::string listReleases() {
  std::string list;
  for (const Release& each : kReleases)
    list += fmt::format("{}{}", list.empty() ? "" : &each + 1 == std::end(kReleases) ? " or " : ", ", each.number);
  return list;
}

} // namespace hunch::jdk
