#include "Reader.h"

#include <charconv>
#include <map>

namespace scheme {

namespace {

bool isOneOf(int letter, std::string_view letters) {
  return letter != EOF && letters.find(static_cast<char>(letter)) != std::string_view::npos;
}

bool isSpace(int letter) { return isOneOf(letter, " \t\n\r\f"); }
bool endsWord(int letter) { return letter == EOF || isSpace(letter) || isOneOf(letter, "()[]\";"); }

std::string characterOfHex(std::string_view digits, Position where) {
  uint32_t code = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, 16);
  if (error != std::errc() || end != digits.end() || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000))
    throw SyntaxError(where, "x" + std::string(digits) + " is no character");
  if (code < 0x80) return {static_cast<char>(code)};
  int following = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  std::string bytes{static_cast<char>(0xFF80 >> following | code >> 6 * following)};
  while (following-- > 0) bytes += static_cast<char>(0x80 | (code >> 6 * following & 0x3F));
  return bytes;
}

std::string_view withoutSign(std::string_view word) { return word.substr(!word.empty() && isOneOf(word[0], "+-")); }

bool isInteger(std::string_view word, size_t radix) {
  const std::string_view digits = std::string_view("0123456789abcdefABCDEF").substr(0, radix > 10 ? 22 : radix);
  return !withoutSign(word).empty() && withoutSign(word).find_first_not_of(digits) == std::string_view::npos;
}

bool isDecimal(std::string_view word) {
  const std::string_view digits = withoutSign(word);
  if (digits == "inf.0" || digits == "nan.0") return digits.size() != word.size();
  double value = 0;
  return !digits.empty() && isOneOf(digits[0], ".0123456789") &&
         std::from_chars(digits.begin(), digits.end(), value).ptr == digits.end();
}

Datum atomOf(const std::string& word, Position where) {
  if (isDecimal(word)) return {Datum::Number, where, "10" + word};
  const size_t slash = word.find('/');
  if (slash != std::string::npos && isInteger(word.substr(0, slash), 10) && isInteger(word.substr(slash + 1), 10))
    throw SyntaxError(where, "exact fractions are not supported");
  return {Datum::Symbol, where, word};
}

} // namespace

std::optional<Datum> Reader::read() {
  for (skipSpace(); in_.peek() != EOF; skipSpace())
    if (std::optional<Datum> datum = readOrSkip(0)) return datum;
  return std::nullopt;
}

void Reader::skipLine() {
  while (in_.peek() != EOF && !isOneOf(in_.peek(), "\r\n")) next();
}

/// Any kind of line ending is a newline.
int Reader::next() {
  const int letter = in_.get();
  if (letter == '\r' && in_.peek() == '\n') in_.get();
  if (isOneOf(letter, "\r\n")) {
    position_ = {position_.line + 1, 1};
    return '\n';
  }
  position_.column += (letter & 0xC0) != 0x80;
  return letter;
}

bool Reader::accept(char expected) { return in_.peek() == static_cast<unsigned char>(expected) && next() != EOF; }

void Reader::skipSpace() {
  while (isSpace(in_.peek()) || in_.peek() == ';')
    if (next() == ';') skipLine();
}

void Reader::skipBlockComment(Position start) {
  for (int open = 1; open > 0;) {
    const int letter = next();
    if (letter == EOF) throw SyntaxError(start, "this comment does not end");
    if (letter == '#' && accept('|')) ++open;
    if (letter == '|' && accept('#')) --open;
  }
}

std::string Reader::readWord() {
  std::string word;
  while (!endsWord(in_.peek())) word += static_cast<char>(next());
  return word;
}

std::string Reader::readQuoted(char quote, Position start) {
  std::string text;
  for (int letter = next(); letter != quote; letter = next()) {
    if (letter == EOF) throw SyntaxError(start, std::string("this ") + quote + " is not closed");
    text += letter == '\\' ? readEscape(position_) : std::string{static_cast<char>(letter)};
  }
  return text;
}

std::string Reader::readEscape(Position start) {
  static const std::map<int, char> kEscapes = {{'a', '\a'}, {'b', '\b'}, {'t', '\t'}, {'n', '\n'},
                                               {'r', '\r'}, {'"', '"'},  {'|', '|'},  {'\\', '\\'}};
  int letter = next();
  if (kEscapes.contains(letter)) return {kEscapes.at(letter)};
  if (letter == 'x') {
    const std::string digits = readWord();
    if (accept(';')) return characterOfHex(digits, start);
  }
  while (isOneOf(letter, " \t")) letter = next();
  if (letter != '\n') throw SyntaxError(start, "unknown escape");
  while (isOneOf(in_.peek(), " \t")) next();
  return "";
}

std::optional<Datum> Reader::readOrSkip(int depth) {
  const Position start = position_;
  if (depth > kDeepestNesting)
    throw SyntaxError(start, "nested more than " + std::to_string(kDeepestNesting) + " deep");
  const auto abbreviation = [&](const char* keyword) {
    Datum list{Datum::List, start, "", {{Datum::Symbol, start, keyword}}};
    list.items.push_back(readRequired(start, depth + 1));
    return list;
  };
  if (accept('(')) return readItems({Datum::List, start}, ')', depth + 1);
  if (accept('[')) return readItems({Datum::List, start}, ']', depth + 1);
  if (accept(')') || accept(']')) throw SyntaxError(start, "this bracket closes nothing that is open");
  if (accept('\'')) return abbreviation("quote");
  if (accept('`')) return abbreviation("quasiquote");
  if (accept(',')) return abbreviation(accept('@') ? "unquote-splicing" : "unquote");
  if (accept('"')) return Datum{Datum::String, start, readQuoted('"', start)};
  if (accept('|')) return Datum{Datum::Symbol, start, readQuoted('|', start)};
  if (accept('#')) return readAfterHash(start, depth);
  return atomOf(readWord(), start);
}

Datum Reader::readRequired(Position after, int depth) {
  for (skipSpace(); in_.peek() != EOF; skipSpace())
    if (std::optional<Datum> datum = readOrSkip(depth)) return std::move(*datum);
  throw SyntaxError(after, "the input ends after this");
}

Datum Reader::readItems(Datum list, char closing, int depth) {
  bool hasTail = false;
  for (skipSpace(); !accept(closing); skipSpace()) {
    if (in_.peek() == EOF) throw SyntaxError(list.where, "this bracket is not closed");
    std::optional<Datum> item = readOrSkip(depth);
    if (!item) continue;
    if (hasTail || (item->is(".") && !list.isPair())) throw SyntaxError(item->where, "misplaced dot");
    if (!item->is(".")) {
      list.items.push_back(std::move(*item));
      continue;
    }
    Datum tail = readRequired(item->where, depth);
    hasTail = true;
    list.kind = tail.kind == Datum::List ? Datum::List : Datum::Dotted;
    if (tail.kind == Datum::List || tail.kind == Datum::Dotted)
      std::move(tail.items.begin(), tail.items.end(), std::back_inserter(list.items));
    else
      list.items.push_back(std::move(tail));
  }
  return list;
}

std::optional<Datum> Reader::readAfterHash(Position start, int depth) {
  if (accept('(')) return readItems({Datum::Vector, start}, ')', depth + 1);
  if (accept('\\')) return readCharacter(start);
  if (accept('|')) return skipBlockComment(start), std::nullopt;
  if (accept(';')) return readRequired(start, depth + 1), std::nullopt;
  const std::string word = readWord();
  if (start.line == 1 && (word == "!" || word.starts_with("!/"))) return skipLine(), std::nullopt;
  if (word == "t" || word == "true" || word == "T") return Datum{Datum::Boolean, start, "t"};
  if (word == "f" || word == "false" || word == "F") return Datum{Datum::Boolean, start, "f"};
  for (const auto& [letters, radix] : {std::pair("bB", "02"), {"oO", "08"}, {"dD", "10"}, {"xX", "16"}})
    if (isOneOf(word[0], letters) && isInteger(word.substr(1), std::stoul(radix)))
      return Datum{Datum::Number, start, radix + word.substr(1)};
  throw SyntaxError(start, "#" + word + " is not supported");
}

Datum Reader::readCharacter(Position start) {
  static const std::map<std::string, char> kNames = {{"alarm", '\a'},    {"backspace", '\b'}, {"delete", '\x7F'},
                                                     {"escape", '\x1B'}, {"newline", '\n'},   {"null", '\0'},
                                                     {"return", '\r'},   {"space", ' '},      {"tab", '\t'}};
  if (in_.peek() == EOF) throw SyntaxError(start, "the input ends after this");
  std::string first{static_cast<char>(next())};
  while ((in_.peek() & 0xC0) == 0x80) first += static_cast<char>(next());
  const std::string rest = readWord();
  if (rest.empty()) return {Datum::Character, start, first};
  if (first == "x") return {Datum::Character, start, characterOfHex(rest, start)};
  if (!kNames.contains(first + rest)) throw SyntaxError(start, "#\\" + first + rest + " is no character");
  return {Datum::Character, start, {kNames.at(first + rest)}};
}

} // namespace scheme
