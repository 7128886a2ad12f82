#include "bytecode/assembly/Parser.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <fmt/format.h>
#include <limits>

namespace hunch::bytecode {
namespace {

/// Decimal, or hexadecimal that may fill the sign bit, as in Java.
template <std::signed_integral Number>
std::errc parseNumber(std::string_view text, bool negative, Number& value) {
  using Bits = std::make_unsigned_t<Number>;
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  if (hexadecimal) text.remove_prefix(2);
  Bits bits = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), bits, hexadecimal ? 16 : 10);
  if (end != text.end()) return std::errc::invalid_argument;
  if (!hexadecimal && bits > Bits{std::numeric_limits<Number>::max()} + (negative ? 1 : 0))
    return std::errc::result_out_of_range;
  value = static_cast<Number>(negative ? 0 - bits : bits);
  return error;
}

template <std::floating_point Number>
std::errc parseNumber(std::string_view text, bool negative, Number& value) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (negative) value = -value;
  return end != text.end() || text.starts_with('-') ? std::errc::invalid_argument : error;
}

} // namespace

void Parser::failWith(const Token& at, std::string_view message) {
  if (!failed()) error_ = errorAt(at, message);
  next_ = tokens_.size() - 1;
}

void Parser::failExpecting(std::string_view what) {
  if (atEndOfLine())
    fail(peek(), "expected {}, but the {} ends", what, atEnd() ? "file" : "line");
  else
    fail(peek(), "expected {}, but found '{}'", what, peek().text);
}

const Token& Parser::take() { return atEnd() ? peek() : tokens_[next_++]; }

bool Parser::accept(std::string_view word) {
  if (!peek().is(word)) return false;
  take();
  return true;
}

void Parser::expect(std::string_view word) {
  if (!accept(word)) failExpecting(fmt::format("'{}'", word));
}

void Parser::endLine() {
  if (!atEndOfLine()) failExpecting("the end of the line");
  take();
}

const Token& Parser::name(std::string_view what) {
  if (atEndOfLine() ||
      (peek().kind == Token::Kind::Word && kPunctuation.find(peek().text[0]) != std::string_view::npos))
    failExpecting(what);
  return take();
}

size_t Parser::oneOf(std::span<const std::string_view> words, std::string_view what) {
  for (size_t i = 0; i < words.size(); ++i)
    if (accept(words[i])) return i;
  failExpecting(fmt::format("{} ({})", what, fmt::join(words, ", ")));
  return 0;
}

template <class Number>
Number Parser::number(std::string_view suffixes, std::string_view what) {
  std::string_view text = peek().kind == Token::Kind::Word ? std::string_view(peek().text) : "";
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!text.empty() && suffixes.find(text.back()) != std::string_view::npos) text.remove_suffix(1);
  Number value{};
  const std::errc error = parseNumber(text, negative, value);
  if (error == std::errc::result_out_of_range)
    fail(peek(), "{} is out of range for {}", peek().text, what);
  else if (error != std::errc())
    failExpecting(what);
  take();
  return value;
}

int64_t Parser::integer(int64_t min, int64_t max, std::string_view what) {
  const Token& token = peek();
  const auto value = number<int64_t>("", what);
  if (value < min || value > max)
    fail(token, "{} is out of range for {}, which is {} to {}", token.text, what, min, max);
  return failed() ? min : value;
}

int32_t Parser::intLiteral() { return number<int32_t>("", "an int"); }
int64_t Parser::longLiteral() { return number<int64_t>("lL", "a long"); }
float Parser::floatLiteral() {
  return accept("floatbits") ? std::bit_cast<float>(intLiteral()) : number<float>("fF", "a float");
}
double Parser::doubleLiteral() {
  return accept("doublebits") ? std::bit_cast<double>(longLiteral()) : number<double>("dD", "a double");
}

BasicType Parser::primitiveType(std::string_view what) {
  std::array<std::string_view, static_cast<size_t>(BasicType::Reference)> names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = nameOf(static_cast<BasicType>(i));
  return static_cast<BasicType>(oneOf(names, what));
}

AccessFlags Parser::flags(FlagOwners owner) {
  AccessFlags result;
  while (true) {
    const auto* flag = std::ranges::find_if(kFlagWords, [&](const FlagWord& entry) { return peek().is(entry.word); });
    if (flag == std::end(kFlagWords)) return result;
    if ((flag->owners & owner) == 0)
      fail(peek(), "the modifier '{}' does not apply here; quote it if it is a name", flag->word);
    result.bits |= flag->bit;
    take();
  }
}

std::string_view Parser::checkClassName(const Token& at, std::string_view text) {
  if (text.starts_with('[') ? isValidFieldDescriptor(text) : isValidClassName(text)) return text;
  fail(at, "'{}' is not a class name; write one like java/lang/String", text);
  return "java/lang/Object";
}

std::string_view Parser::classOrArrayName() {
  const Token& token = name("a class name");
  return checkClassName(token, token.text);
}

std::string_view Parser::className() {
  if (peek().text.starts_with('[')) failExpecting("a class that is not an array");
  return classOrArrayName();
}

std::string_view Parser::fieldDescriptor() {
  accept(":");
  const Token& token = name("a descriptor");
  if (isValidFieldDescriptor(token.text)) return token.text;
  fail(token, "'{}' is not a descriptor; write one like I, [J or Ljava/lang/String;", token.text);
  return "I";
}

std::string_view Parser::checkMethodDescriptor(const Token& at, std::string_view text) {
  if (isValidMethodDescriptor(text)) return text;
  fail(at, "'{}' is not a method descriptor; write one like (ILjava/lang/String;)V", text);
  return "()V";
}

std::string_view Parser::methodDescriptor() {
  accept(":");
  const Token& token = name("a method descriptor");
  return checkMethodDescriptor(token, token.text);
}

MemberName Parser::splitOwner(const Token& at, std::string_view text, bool mayHaveOwner) {
  if (!mayHaveOwner) return {.name = text};
  if (const size_t dot = text.rfind('.'); dot != std::string_view::npos)
    return {checkClassName(at, text.substr(0, dot)), text.substr(dot + 1)};
  if (const size_t slash = text.rfind('/'); slash != std::string_view::npos)
    fail(at, "a dot parts a member from its class: {}.{}", text.substr(0, slash), text.substr(slash + 1));
  return {.name = text};
}

MemberName Parser::field(bool mayHaveOwner) {
  const Token& token = name("a name");
  MemberName member = splitOwner(token, token.text, mayHaveOwner);
  if (!isValidFieldName(member.name)) fail(token, "'{}' is not a valid name", member.name);
  member.descriptor = fieldDescriptor();
  return member;
}

MemberName Parser::method(bool mayHaveOwner) {
  const Token& token = name("a method name");
  const std::string_view text = token.text;
  const size_t parenthesis = token.kind == Token::Kind::Word ? text.find('(') : std::string_view::npos;
  MemberName member = splitOwner(token, text.substr(0, parenthesis), mayHaveOwner);
  if (!isValidMethodName(member.name)) fail(token, "'{}' is not a valid method name", member.name);
  member.descriptor = parenthesis == std::string_view::npos ? methodDescriptor()
                                                            : checkMethodDescriptor(token, text.substr(parenthesis));
  if (member.name.starts_with('<') && !member.descriptor.ends_with('V')) fail(token, "{} must return V", member.name);
  return member;
}

} // namespace hunch::bytecode
