#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace scheme {

/// A line of 0 is in no source that the user wrote.
struct Position {
  int line = 0;
  int column = 0;
};

struct SyntaxError : std::runtime_error {
  SyntaxError(Position where, const std::string& message) : std::runtime_error(message), where(where) {}
  Position where;
};

/// What the reader makes of the source.
struct Datum {
  /// An atom's letter is the one that Literals.java knows it by.
  enum Kind : char {
    Symbol = 's',
    String = '"',
    Character = 'c',
    Boolean = 'b', ///< Its text is "t" or "f".
    Number = 'n',  ///< Its text starts with two digits for the radix.
    List = '(',
    Dotted = '.', ///< Its last item is the tail, which is no list.
    Vector = '#',
  };

  Kind kind = List;
  Position where;
  std::string text;
  std::vector<Datum> items;

  bool is(std::string_view symbol) const { return kind == Symbol && text == symbol; }
  bool isPair() const { return (kind == List || kind == Dotted) && !items.empty(); }
  bool startsWith(std::string_view symbol) const { return isPair() && items[0].is(symbol); }
  /// What a `define` or a `set!` names: the second item, or the head of that. There must be a second item.
  const Datum& target() const { return items[1].isPair() ? items[1].items[0] : items[1]; }
};

/// No recursion over the source goes deeper than this.
inline constexpr int kDeepestNesting = 2000;

} // namespace scheme
