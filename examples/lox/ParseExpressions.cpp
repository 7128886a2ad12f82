#include "Parser.h"

#include <algorithm>

namespace lox {

Parser::Precedence Parser::precedenceOf(Kind infix) {
  switch (infix) {
  case Kind::Or: return Or;
  case Kind::And: return And;
  case Kind::BangEqual:
  case Kind::EqualEqual: return Equality;
  case Kind::Greater:
  case Kind::GreaterEqual:
  case Kind::Less:
  case Kind::LessEqual: return Comparison;
  case Kind::Plus:
  case Kind::Minus: return Term;
  case Kind::Star:
  case Kind::Slash: return Factor;
  case Kind::LeftParen:
  case Kind::Dot: return Postfix;
  default: return None;
  }
}

Expression* Parser::newExpression(Expression::Form form, const Token& token, std::vector<const Expression*> operands) {
  Expression& result =
      program_.expressions.emplace_back(Expression{form, previous_.line, token, {}, std::move(operands)});
  for (const Expression* operand : result.operands) result.height = std::max(result.height, operand->height + 1);
  checkNesting(nesting_ + result.height);
  return &result;
}

const Expression* Parser::expression(Precedence lowest) {
  checkNesting(++nesting_);
  const bool mayAssign = lowest == Assignment;
  advance();
  const Expression* result = prefix(mayAssign);
  if (result) {
    while (precedenceOf(current_.kind) >= lowest) {
      advance();
      result = infix(result, mayAssign);
    }
    if (mayAssign && match(Kind::Equal)) fail(previous_, "Invalid assignment target.");
  } else {
    fail(previous_, "Expect expression.");
    result = newExpression(Expression::Literal, {Kind::Nil});
  }
  --nesting_;
  return result;
}

const Expression* Parser::prefix(bool mayAssign) {
  const Token token = previous_;
  switch (token.kind) {
  case Kind::Number:
  case Kind::String:
  case Kind::True:
  case Kind::False:
  case Kind::Nil: return newExpression(Expression::Literal, token);
  case Kind::Name: return variable(token.text, mayAssign);
  case Kind::Minus:
  case Kind::Bang: return newExpression(Expression::Unary, token, {expression(Prefix)});
  case Kind::Super: return super();
  case Kind::This:
    if (classHasSuper_.empty()) fail(token, "Can't use 'this' outside of a class.");
    return variable("this", false);
  case Kind::LeftParen: {
    const Expression* inner = expression();
    expect(Kind::RightParen, "Expect ')' after expression.");
    return inner;
  }
  default: return nullptr;
  }
}

const Expression* Parser::infix(const Expression* left, bool mayAssign) {
  const Token token = previous_;
  const Precedence precedence = precedenceOf(token.kind);
  if (token.kind == Kind::LeftParen) return newExpression(Expression::Call, token, withArguments({left}));
  if (precedence <= And) return newExpression(Expression::Logical, token, {left, expression(precedence)});
  if (token.kind != Kind::Dot)
    return newExpression(Expression::Binary, token, {left, expression(Precedence(precedence + 1))});

  expect(Kind::Name, "Expect property name after '.'.");
  const Token property = previous_;
  if (mayAssign && match(Kind::Equal)) return newExpression(Expression::Set, property, {left, expression()});
  if (match(Kind::LeftParen)) return newExpression(Expression::Invoke, property, withArguments({left}));
  return newExpression(Expression::Get, property, {left});
}

const Expression* Parser::variable(std::string_view text, bool mayAssign) {
  const Name name = resolve(text);
  const bool assigns = mayAssign && match(Kind::Equal);
  Expression* result =
      assigns ? newExpression(Expression::Assign, {}, {expression()}) : newExpression(Expression::Read, {});
  result->name = name;
  if (assigns && name.local) {
    name.local->sources.push_back(result->operands[0]);
    name.local->changes = true;
  }
  return result;
}

const Expression* Parser::super() {
  if (classHasSuper_.empty())
    fail(previous_, "Can't use 'super' outside of a class.");
  else if (!classHasSuper_.back())
    fail(previous_, "Can't use 'super' in a class with no superclass.");
  expect(Kind::Dot, "Expect '.' after 'super'.");
  expect(Kind::Name, "Expect superclass method name.");
  const Token method = previous_;
  std::vector operands = {variable("this", false), variable("super", false)};
  if (match(Kind::LeftParen)) return newExpression(Expression::SuperInvoke, method, withArguments(std::move(operands)));
  return newExpression(Expression::SuperGet, method, std::move(operands));
}

std::vector<const Expression*> Parser::withArguments(std::vector<const Expression*> operands) {
  const size_t most = operands.size() + 255;
  for (bool hasMore = !check(Kind::RightParen); hasMore; hasMore = match(Kind::Comma)) {
    operands.push_back(expression());
    if (operands.size() > most) fail(previous_, "Can't have more than 255 arguments.");
  }
  expect(Kind::RightParen, "Expect ')' after arguments.");
  return operands;
}

} // namespace lox
