#include "bytecode/assembly/Lexer.h"

#include "bytecode/ModifiedUtf8.h"
#include "bytecode/assembly/Syntax.h"

#include <charconv>
#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
/// A token takes far more room in memory than in the text.
constexpr size_t kMostTokens = 16'000'000;

class Lexer {
public:
  explicit Lexer(std::string_view text) : rest_(text) {}

  Expected<std::vector<Token>> run() {
    if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF") ||
        rest_.substr(0, 2).find('\0') != std::string_view::npos)
      return errorAt(here(), "the file is UTF-16 or binary; save it as UTF-8 text");
    if (rest_.starts_with("\xCA\xFE\xBA\xBE")) return errorAt(here(), "this is a class file, not assembly text");
    while (!rest_.empty()) {
      if (tokens_.size() > kMostTokens)
        return errorAt(here(), fmt::format("the file has more than {} words and line ends", kMostTokens));
      if (atLineBreak()) {
        breakLine();
      } else if (rest_.starts_with(kByteOrderMark)) {
        rest_.remove_prefix(kByteOrderMark.size());
      } else if (const size_t space = spaceLength(); space != 0) {
        take(space);
      } else if (startsComment(rest_)) {
        take(rest_.find_first_of("\r\n"));
      } else if (auto scanned = rest_.front() == '"' ? scanQuoted() : scanWord(); !scanned) {
        return scanned.error();
      }
    }
    if (!openBraces_.empty()) return errorAt(tokens_[openBraces_.back()], "this '{' is never closed");
    endLine();
    tokens_.push_back(here(Token::Kind::EndOfFile));
    return std::move(tokens_);
  }

private:
  Token here(Token::Kind kind = Token::Kind::Word) const { return {kind, {}, line_, column_}; }
  bool atLineBreak() const { return rest_.front() == '\n' || rest_.front() == '\r'; }
  bool atPunctuation() const { return kPunctuation.find(rest_.front()) != std::string_view::npos; }

  size_t spaceLength() const {
    if (rest_.starts_with(kNoBreakSpace)) return kNoBreakSpace.size();
    return std::string_view(" \t\f,").find(rest_.front()) != std::string_view::npos ? 1 : 0;
  }

  std::string_view take(size_t length) {
    const std::string_view taken = rest_.substr(0, length);
    for (const char c : taken) column_ += (c & 0xC0) != 0x80 ? 1 : 0;
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void endLine() {
    if (!tokens_.empty() && tokens_.back().kind != Token::Kind::EndOfLine)
      tokens_.push_back(here(Token::Kind::EndOfLine));
  }

  void breakLine() {
    if (openBraces_.empty()) endLine();
    take(rest_.starts_with("\r\n") ? 2 : 1);
    ++line_;
    column_ = 1;
  }

  static Expected<void> append(Token& token, std::string_view source) {
    const std::optional<std::string> text = fromStandardUtf8(source);
    if (!text) return errorAt(token, "this is not valid UTF-8; save the file as UTF-8");
    token.text += *text;
    return {};
  }

  Expected<void> scanWord() {
    Token& token = tokens_.emplace_back(here());
    if (atPunctuation()) {
      token.text = take(1);
      if (token.is("{")) openBraces_.push_back(tokens_.size() - 1);
      if (token.is("}") && !openBraces_.empty()) openBraces_.pop_back();
      return {};
    }
    const std::string_view start = rest_;
    for (; !rest_.empty() && !atLineBreak() && !atPunctuation() && spaceLength() == 0 && rest_.front() != '"'; take(1))
      if (const auto byte = static_cast<uint8_t>(rest_.front()); byte < ' ')
        return errorAt(here(), fmt::format("unexpected control character U+{:04X}", byte));
    return append(token, start.substr(0, start.size() - rest_.size()));
  }

  Expected<void> scanQuoted() {
    Token& token = tokens_.emplace_back(here(Token::Kind::Quoted));
    take(1);
    while (true) {
      if (auto appended = append(token, take(rest_.find_first_of("\"\\\r\n"))); !appended) return appended;
      if (rest_.empty() || atLineBreak()) return errorAt(token, "this string has no closing quote");
      const Token escape = here();
      if (take(1) == "\"") return {};
      const std::optional<char16_t> unit = scanEscape();
      if (!unit) return errorAt(escape, R"(unknown escape; the escapes are \n \r \t \b \f \0 \" \' \\ and \uXXXX)");
      token.text += encodeModifiedUtf8({&*unit, 1});
    }
  }

  std::optional<char16_t> scanEscape() {
    const std::string_view letter = take(1);
    if (letter == "u") {
      const std::string_view digits = take(4);
      uint16_t unit = 0;
      if (std::from_chars(digits.begin(), digits.end(), unit, 16).ptr - digits.begin() != 4) return std::nullopt;
      return unit;
    }
    const size_t index = std::string_view(R"(nrtbf0"'\)").find(letter);
    if (letter.empty() || index == std::string_view::npos) return std::nullopt;
    return u"\n\r\t\b\f\0\"'\\"[index];
  }

  std::string_view rest_;
  uint32_t line_ = 1;
  uint32_t column_ = 1;
  std::vector<Token> tokens_;
  std::vector<size_t> openBraces_; ///< Indices into tokens_.
};

} // namespace

Error errorAt(const Token& token, std::string_view message) {
  return {fmt::format("{}:{}: {}", token.line, token.column, toStandardUtf8(message))};
}

Expected<std::vector<Token>> tokenize(std::string_view text) { return Lexer(text).run(); }

} // namespace hunch::bytecode
