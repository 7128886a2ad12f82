#include "lab/report/Place.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

namespace hunch::lab {

std::string withoutPackage(std::string_view name) {

  return std::string(name.substr(name.substr(0, name.rfind("::")).rfind('.') + 1));
}

std::string describeType(std::string_view name) {
  constexpr std::string_view kLetters = "ZBCSIJFD";
  constexpr std::string_view kPrimitives[] = {"boolean", "byte", "char", "short", "int", "long", "float", "double"};
  const size_t dimensions = std::min(name.find_first_not_of('['), name.size());
  std::string_view element = name.substr(dimensions);
  if (dimensions != 0 && element.size() == 1 && kLetters.find(element) != std::string_view::npos)
    element = kPrimitives[kLetters.find(element)];
  else if (dimensions != 0 && element.starts_with('L') && element.ends_with(';'))
    element = element.substr(1, element.size() - 2);
  std::string text = withoutPackage(element);
  for (size_t i = 0; i < dimensions; ++i) text += "[]";
  return text;
}

std::string Place::text() const {
  return hasLine() ? fmt::format("{}:{}", file, line) : fmt::format("{} @ {}", method, bci);
}

size_t Path::ownIndex() const {
  const auto own = std::ranges::find(places, false, &Place::isInLibrary);
  return own == places.end() ? 0 : own - places.begin();
}

std::string Path::text() const {
  std::vector<std::string> parts;
  for (const Place& place : places | std::views::reverse)
    parts.push_back(place.hasLine() ? fmt::format("{} ({})", place.method, place.text()) : place.text());
  return fmt::to_string(fmt::join(parts, " > "));
}

std::string Path::shortText() const {
  const size_t own = ownIndex();
  std::vector<std::string> parts;
  for (size_t i = places.size(); i-- > 0;) {
    const Place& place = places[i];
    const std::string name = withoutPackage(place.method);
    if (i + 1 == places.size() || i == own || i + 1 == own || i == 0)
      parts.push_back(place.hasLine() ? fmt::format("{} ({})", name, place.text()) : name);
    else if (parts.back() != "...")
      parts.emplace_back("...");
  }
  return fmt::to_string(fmt::join(parts, " > "));
}

} // namespace hunch::lab
