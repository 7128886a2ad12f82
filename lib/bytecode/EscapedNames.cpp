#include "bytecode/EscapedNames.h"

#include "bytecode/Descriptor.h"

#include <fmt/format.h>

namespace hunch::bytecode {

namespace {

constexpr std::string_view kPrefix = "\\=";
constexpr std::string_view kPartMark = "\\#";
// Each character of the first becomes a backslash and the character at its place in the second.
constexpr std::string_view kSpecial = ".;[/<>\\";
constexpr std::string_view kEscapes = ",?{|^_-";

std::string escape(std::string_view name) {
  std::string escaped(kPrefix);
  for (const char letter : name) {
    const size_t index = kSpecial.find(letter);
    escaped += index == std::string_view::npos ? std::string{letter} : std::string{'\\', kEscapes[index]};
  }
  return escaped;
}

} // namespace

std::string escapeName(std::string_view name, bool isOfMethod) {
  const bool isValid = isOfMethod ? isValidMethodName(name) : isValidFieldName(name);
  return isValid && !name.starts_with(kPrefix) ? std::string(name) : escape(name);
}

std::string nameOfPart(std::string_view name, size_t number) {
  return fmt::format("{}{}{}", escape(unescapeName(name)), kPartMark, number);
}

std::string unescapeName(std::string_view name) {
  if (!name.starts_with(kPrefix)) return std::string(name);
  name = name.substr(0, name.find(kPartMark)).substr(kPrefix.size());
  std::string plain;
  for (size_t i = 0; i < name.size(); ++i) {
    const size_t index = name[i] == '\\' && i + 1 < name.size() ? kEscapes.find(name[i + 1]) : std::string_view::npos;
    plain += index == std::string_view::npos ? name[i] : kSpecial[index];
    if (index != std::string_view::npos) ++i;
  }
  return plain;
}

} // namespace hunch::bytecode
