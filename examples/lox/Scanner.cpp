#include "Scanner.h"

#include <iterator>

namespace lox {

namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }
bool isLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

/// The kind that lies `index` places after `first`.
Kind after(Kind first, size_t index) { return static_cast<Kind>(static_cast<size_t>(first) + index); }

} // namespace

void Scanner::skipSpace() {
  while (true) {
    if (peek() == '/' && peek(1) == '/')
      while (at_ < source_.size() && peek() != '\n') ++at_;
    if (std::string_view(" \t\r\n").find(peek()) == std::string_view::npos) return;
    line_ += source_[at_++] == '\n';
  }
}

Kind Scanner::scanWord(size_t start) {
  constexpr std::string_view kKeywords[] = {"and", "class", "else",   "false", "for",  "fun",  "if",  "nil",
                                            "or",  "print", "return", "super", "this", "true", "var", "while"};
  while (isLetter(peek()) || isDigit(peek())) ++at_;
  for (size_t i = 0; i < std::size(kKeywords); ++i)
    if (kKeywords[i] == source_.substr(start, at_ - start)) return after(Kind::And, i);
  return Kind::Name;
}

Kind Scanner::scanNumber() {
  while (isDigit(peek())) ++at_;
  if (peek() == '.' && isDigit(peek(1))) ++at_;
  while (isDigit(peek())) ++at_;
  return Kind::Number;
}

Kind Scanner::scanSymbol(char first) {
  if (const size_t index = std::string_view("(){},.-+;/*").find(first); index != std::string_view::npos)
    return after(Kind::LeftParen, index);
  const size_t index = std::string_view("!=><").find(first);
  if (index == std::string_view::npos) return Kind::Error;
  const bool hasEqual = peek() == '=';
  at_ += hasEqual;
  return after(Kind::Bang, (2 * index) + hasEqual);
}

Token Scanner::next() {
  skipSpace();
  const size_t start = at_;
  if (at_ == source_.size()) return {Kind::End, {}, line_, start};
  const char first = source_[at_++];
  Kind kind = Kind::String;
  if (first == '"') {
    while (at_ < source_.size() && peek() != '"') line_ += source_[at_++] == '\n';
    if (at_ == source_.size()) return {Kind::Error, "Unterminated string.", line_, start};
    ++at_;
  } else {
    kind = isLetter(first) ? scanWord(start) : isDigit(first) ? scanNumber() : scanSymbol(first);
  }
  return {kind, kind == Kind::Error ? "Unexpected character." : source_.substr(start, at_ - start), line_, start};
}

} // namespace lox
