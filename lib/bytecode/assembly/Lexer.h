#pragma once

#include "support/Error.h"

#include <cstdint>
#include <vector>

namespace hunch::bytecode {

struct Token {
  enum class Kind : uint8_t { Word, Quoted, EndOfLine, EndOfFile };

  Kind kind = Kind::EndOfFile;
  std::string text; ///< Modified UTF-8, with escapes resolved. A punctuation mark is a word by itself.
  uint32_t line = 1;
  uint32_t column = 1; ///< In characters.

  bool is(std::string_view word) const { return kind == Kind::Word && text == word; }
};

/// The error "LINE:COLUMN: MESSAGE".
Error errorAt(const Token& token, std::string_view message);

/// Splits assembly text. Each line that has a token ends in one EndOfLine, and the last token is EndOfFile.
Expected<std::vector<Token>> tokenize(std::string_view text);

} // namespace hunch::bytecode
