#pragma once

#include "bytecode/Descriptor.h"
#include "bytecode/assembly/Lexer.h"
#include "bytecode/assembly/Syntax.h"

#include <fmt/core.h>

namespace hunch::bytecode {

/// A name with a descriptor, and for a reference its owner, which is empty for the class being assembled.
struct MemberName {
  std::string_view owner;
  std::string_view name;
  std::string_view descriptor;
};

/// A cursor over tokens that reads names, numbers and modifiers. Its results are views into the tokens.
///
/// The first error sticks and moves the cursor to the end of the file, so loops end by themselves. After it, results
/// are harmless stand-ins.
class Parser {
public:
  explicit Parser(std::span<const Token> tokens) : tokens_(tokens) {}

  template <class... Args>
  void fail(const Token& at, fmt::format_string<Args...> format, Args&&... arguments) {
    failWith(at, fmt::vformat(format, fmt::make_format_args(arguments...)));
  }
  /// Fails with "expected WHAT, but found" the next token.
  void failExpecting(std::string_view what);
  bool failed() const { return error_.has_value(); }
  const Error& error() const { return *error_; }

  std::span<const Token> rest() const { return tokens_.subspan(next_); }
  size_t position() const { return next_; }
  void rewind(size_t position) { next_ = position; }

  const Token& peek(size_t ahead = 0) const { return tokens_[std::min(next_ + ahead, tokens_.size() - 1)]; }
  const Token& take();
  bool atEnd() const { return peek().kind == Token::Kind::EndOfFile; }
  bool atEndOfLine() const { return atEnd() || peek().kind == Token::Kind::EndOfLine; }
  bool accept(std::string_view word);
  void expect(std::string_view word);
  void endLine();

  /// Reads `{`, calls `readItem` for as long as there is more, reads `}`, and returns the number of items.
  template <class ReadItem>
  size_t braced(ReadItem readItem) {
    size_t count = 0;
    for (expect("{"); !atEnd() && !accept("}"); ++count) readItem();
    return count;
  }

  /// Any word but a punctuation mark, or quoted text.
  const Token& name(std::string_view what);
  /// Reads one of the words, and returns its index.
  size_t oneOf(std::span<const std::string_view> words, std::string_view what);
  int64_t integer(int64_t min, int64_t max, std::string_view what);
  uint16_t u2(std::string_view what) { return static_cast<uint16_t>(integer(0, UINT16_MAX, what)); }
  int32_t intLiteral();
  int64_t longLiteral();
  float floatLiteral();
  double doubleLiteral();

  BasicType primitiveType(std::string_view what);
  AccessFlags flags(FlagOwners owner);
  std::string_view className();
  std::string_view classOrArrayName();
  std::string_view fieldDescriptor();
  std::string_view methodDescriptor();
  /// `[OWNER.]NAME DESCRIPTOR`
  MemberName field(bool mayHaveOwner);
  /// `[OWNER.]NAME(DESCRIPTOR)V`, or with the descriptor as a word of its own.
  MemberName method(bool mayHaveOwner);

private:
  void failWith(const Token& at, std::string_view message);
  template <class Number>
  Number number(std::string_view suffixes, std::string_view what);
  std::string_view checkClassName(const Token& at, std::string_view text);
  std::string_view checkMethodDescriptor(const Token& at, std::string_view text);
  MemberName splitOwner(const Token& at, std::string_view text, bool mayHaveOwner);

  std::span<const Token> tokens_;
  size_t next_ = 0;
  std::optional<Error> error_;
};

} // namespace hunch::bytecode
