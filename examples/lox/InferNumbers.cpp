#include "Ast.h"

#include <algorithm>

namespace lox {

bool isNumber(const Expression& expression) {
  const Kind kind = expression.token.kind;
  switch (expression.form) {
  case Expression::Literal: return kind == Kind::Number;
  case Expression::Read: return expression.name.local && expression.name.local->isNumber;
  case Expression::Assign: return isNumber(*expression.operands[0]);
  case Expression::Unary: return kind == Kind::Minus;
  case Expression::Binary:
    if (kind == Kind::Plus) return isNumber(*expression.operands[1]) || isNumber(*expression.operands[0]);
    return kind == Kind::Minus || kind == Kind::Star || kind == Kind::Slash;
  default: return false;
  }
}

// It starts from the hope that all are numbers, which is how `sum = sum + x` can be one.
void inferNumbers(Program& program) {
  for (Variable& variable : program.variables) variable.isNumber = true;
  const auto givesNumber = [](const Expression* source) { return source && isNumber(*source); };
  for (bool hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (Variable& variable : program.variables) {
      if (!variable.isNumber || std::ranges::all_of(variable.sources, givesNumber)) continue;
      variable.isNumber = false;
      hasChanged = true;
    }
  }
}

} // namespace lox
