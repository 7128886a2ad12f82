#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Class files and JNI encode each UTF-16 unit by itself, and U+0000 in two bytes (JVMS 4.4.7).
namespace hunch::bytecode {

/// Class files before version 48 may spend more bytes on a character than it needs.
bool isValidModifiedUtf8(std::string_view text, bool allowOverlong = false);

/// Safe on any bytes: a byte that starts no sequence is read as Latin-1.
std::u16string decodeModifiedUtf8(std::string_view text);
std::string encodeModifiedUtf8(std::u16string_view text);

/// Converts to standard UTF-8, for output. An unpaired surrogate becomes U+FFFD.
std::string toStandardUtf8(std::string_view modified);

/// Converts from standard UTF-8; nothing if `standard` is not well formed.
std::optional<std::string> fromStandardUtf8(std::string_view standard);

} // namespace hunch::bytecode
