#pragma once

#include <string>
#include <string_view>

namespace hunch {

/// Rewrites the two forms in which a class file's modified UTF-8 differs from UTF-8: NUL and surrogate pairs.
std::string toStandardUtf8(std::string_view text);

/// A JSON string for text in either form. What is not valid, such as a lone surrogate, becomes U+FFFD.
std::string quoteJson(std::string_view text);
void appendQuotedJson(std::string& json, std::string_view text);

} // namespace hunch
