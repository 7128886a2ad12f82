#pragma once

#include "Datum.h"

#include <istream>
#include <optional>

namespace scheme {

/// Reads UTF-8, and no further than the end of the datum that is asked for. Throws SyntaxError.
class Reader {
public:
  explicit Reader(std::istream& in) : in_(in) {}

  /// Nothing at the end of the input.
  std::optional<Datum> read();
  /// To go on after an error.
  void skipLine();

private:
  int next();
  bool accept(char expected);
  void skipSpace();
  void skipBlockComment(Position start);
  std::string readWord();
  std::string readQuoted(char quote, Position start);
  std::string readEscape(Position start);

  /// Nothing, if a comment came next.
  std::optional<Datum> readOrSkip(int depth);
  Datum readRequired(Position after, int depth);
  Datum readItems(Datum list, char closing, int depth);
  std::optional<Datum> readAfterHash(Position start, int depth);
  Datum readCharacter(Position start);

  std::istream& in_;
  Position position_{1, 1};
};

} // namespace scheme
