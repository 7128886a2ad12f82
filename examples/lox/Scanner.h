#pragma once

#include <string_view>

namespace lox {

// clang-format off
enum class Kind {
  LeftParen, RightParen, LeftBrace, RightBrace, Comma, Dot, Minus, Plus, Semicolon, Slash, Star,
  Bang, BangEqual, Equal, EqualEqual, Greater, GreaterEqual, Less, LessEqual,
  Name, String, Number,
  And, Class, Else, False, For, Fun, If, Nil, Or, Print, Return, Super, This, True, Var, While,
  Error, End,
};
// clang-format on

struct Token {
  Kind kind = Kind::End;
  std::string_view text; ///< Of an Error: the message.
  int line = 1;          ///< Where it ends, which is the line that clox reports.
  size_t offset = 0;     ///< Where it starts.
};

class Scanner {
public:
  explicit Scanner(std::string_view source) : source_(source) {}

  Token next();

private:
  char peek(size_t ahead = 0) const { return at_ + ahead < source_.size() ? source_[at_ + ahead] : '\0'; }
  void skipSpace();
  Kind scanWord(size_t start);
  Kind scanNumber();
  Kind scanSymbol(char first);

  std::string_view source_;
  size_t at_ = 0;
  int line_ = 1;
};

} // namespace lox
