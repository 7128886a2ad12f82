#include "bytecode/ModifiedUtf8.h"

#include <cstdint>

namespace hunch::bytecode {
namespace {

struct Sequence {
  char32_t value = 0;
  size_t length = 0; ///< 0 if malformed.
};

/// Reads the sequence at the start of `text`, whose value may be a surrogate or have a shorter encoding.
Sequence firstSequence(std::string_view text, size_t maxLength) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return {lead, 1};
  const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead >= 0xF8 || length > maxLength || length > text.size()) return {};
  char32_t value = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80) return {};
    value = value << 6 | (text[i] & 0x3F);
  }
  return {value, length};
}

size_t shortestLength(char32_t value) { return value < 0x80 ? 1 : value < 0x800 ? 2 : value < 0x10000 ? 3 : 4; }
size_t modifiedLength(char32_t value) { return value == 0 ? 2 : shortestLength(value); }

void appendSequence(std::string& out, char32_t value, size_t length) {
  const unsigned lead = length == 1 ? 0 : 0xFF00U >> length;
  out += static_cast<char>(lead | value >> (6 * (length - 1)));
  for (size_t rest = length - 1; rest-- > 0;) out += static_cast<char>(0x80 | (value >> (6 * rest) & 0x3F));
}

bool isHighSurrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
bool isLowSurrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
bool isSurrogate(char32_t unit) { return isHighSurrogate(unit) || isLowSurrogate(unit); }

} // namespace

bool isValidModifiedUtf8(std::string_view text, bool allowOverlong) {
  while (!text.empty()) {
    const auto [value, length] = firstSequence(text, 3);
    if (length == 0 || text[0] == 0 || (length != modifiedLength(value) && !allowOverlong)) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::u16string decodeModifiedUtf8(std::string_view text) {
  std::u16string units;
  units.reserve(text.size());
  while (!text.empty()) {
    Sequence next = firstSequence(text, 3);
    if (next.length == 0) next = {static_cast<uint8_t>(text[0]), 1};
    units += static_cast<char16_t>(next.value);
    text.remove_prefix(next.length);
  }
  return units;
}

std::string encodeModifiedUtf8(std::u16string_view text) {
  std::string out;
  out.reserve(text.size());
  for (const uint32_t unit : text) appendSequence(out, unit, modifiedLength(unit));
  return out;
}

std::string toStandardUtf8(std::string_view modified) {
  const std::u16string units = decodeModifiedUtf8(modified);
  std::string out;
  for (size_t i = 0; i < units.size(); ++i) {
    uint32_t value = units[i];
    const uint32_t following = i + 1 < units.size() ? units[i + 1] : 0;
    if (isHighSurrogate(value) && isLowSurrogate(following)) {
      value = 0x10000 + ((value & 0x3FF) << 10 | (following & 0x3FF));
      ++i;
    } else if (isSurrogate(value)) {
      value = 0xFFFD;
    }
    appendSequence(out, value, shortestLength(value));
  }
  return out;
}

std::optional<std::string> fromStandardUtf8(std::string_view standard) {
  std::string out;
  while (!standard.empty()) {
    const auto [value, length] = firstSequence(standard, 4);
    if (length != shortestLength(value) || isSurrogate(value) || value > 0x10FFFF) return std::nullopt;
    if (length == 4) {
      appendSequence(out, 0xD800 + ((value - 0x10000) >> 10), 3);
      appendSequence(out, 0xDC00 + (value & 0x3FF), 3);
    } else {
      appendSequence(out, value, modifiedLength(value));
    }
    standard.remove_prefix(length);
  }
  return out;
}

} // namespace hunch::bytecode
