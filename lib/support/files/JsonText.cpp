#include "support/files/JsonText.h"

#include <nlohmann/json.hpp>

namespace hunch {

namespace {

/// The ten bits of the surrogate that `text` starts with, if its second byte is in the row of sixteen at `row`.
std::optional<uint32_t> surrogateBits(std::string_view text, uint8_t row) {
  if (text.size() < 3 || text[0] != '\xED' || (text[1] & 0xF0) != row || (text[2] & 0xC0) != 0x80) return std::nullopt;
  return ((text[1] & 0x0F) << 6) | (text[2] & 0x3F);
}

} // namespace

std::string toStandardUtf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto high = surrogateBits(text, 0xA0);
    const auto low = high ? surrogateBits(text.substr(3), 0xB0) : std::nullopt;
    if (low) {
      const uint32_t codePoint = 0x10000 + (*high << 10) + *low;
      result += static_cast<char>(0xF0 | (codePoint >> 18));
      for (const int shift : {12, 6, 0}) result += static_cast<char>(0x80 | ((codePoint >> shift) & 0x3F));
      text.remove_prefix(6);
    } else if (text.starts_with("\xC0\x80")) {
      result += '\0';
      text.remove_prefix(2);
    } else {
      result += text.front();
      text.remove_prefix(1);
    }
  }
  return result;
}

void appendQuotedJson(std::string& json, std::string_view text) {
  // Nearly every name is plain, and an event log holds many thousands.
  const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\'; };
  if (std::ranges::all_of(text, isPlain))
    json.append(1, '"').append(text).append(1, '"');
  else
    json += nlohmann::json(toStandardUtf8(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string quoteJson(std::string_view text) {
  std::string json;
  appendQuotedJson(json, text);
  return json;
}

} // namespace hunch
