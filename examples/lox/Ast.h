#pragma once

#include "Scanner.h"

#include <deque>
#include <string>
#include <vector>

namespace lox {

struct Expression;
struct Function;
struct Statement;

/// A local variable, a parameter, `this` or `super`.
struct Variable {
  std::string_view name;
  const Function* owner = nullptr;
  /// All that it is ever given. Null stands for a value that no expression shows.
  std::vector<const Expression*> sources;
  bool isCaptured = false;
  /// It is assigned, or a closure captures it before it has its value.
  bool changes = false;
  bool isNumber = false;

  /// Otherwise closures keep a copy of it.
  bool livesInCell() const { return isCaptured && changes; }
};

/// A variable as code names it.
struct Name {
  std::string_view text;
  Variable* local = nullptr; ///< Null for a global.
};

struct Expression {
  enum Form { Literal, Read, Assign, Unary, Binary, Logical, Call, Get, Set, Invoke, SuperGet, SuperInvoke };

  Form form = Literal;
  /// The line of its last token, which is where clox reports its failure.
  int line = 0;
  Token token; ///< The literal, the operator or the property.
  Name name;
  /// The object or the callee first. For the forms with `super`: this, then the superclass.
  std::vector<const Expression*> operands;
  int height = 1;
};

struct Function {
  enum Role { Script, Plain, Method, Initializer };

  Role role = Script;
  std::string_view name;
  int line = 1;
  Variable* self = nullptr;
  std::vector<Variable*> parameters;
  std::vector<const Variable*> captures;
  std::vector<const Statement*> body;
};

struct Statement {
  enum Form { Evaluate, Print, Declare, Block, If, Loop, Return, DeclareFunction, DeclareClass };

  Form form = Block;
  int line = 0;
  Name name;
  /// The condition, the initializer or the superclass, if there is one.
  const Expression* value = nullptr;
  /// Of an If: its one or two branches.
  std::vector<const Statement*> body;
  /// The function, or the methods.
  std::vector<const Function*> functions;
  Variable* super = nullptr;
  /// Of a statement of the script.
  int firstLine = 0;
  size_t tokens = 0;
};

/// Owns the nodes. Their text points into the source.
struct Program {
  std::deque<Expression> expressions;
  std::deque<Statement> statements;
  std::deque<Function> functions; ///< The first is the script.
  std::deque<Variable> variables;
};

/// Finds the variables that only ever hold numbers, so that they need no box.
void inferNumbers(Program& program);
/// Whether the expression gives a number, if it does not fail.
bool isNumber(const Expression& expression);

} // namespace lox
