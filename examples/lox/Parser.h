#pragma once

#include "Ast.h"

#include <unordered_map>

namespace lox {

struct CompileError {
  std::string message; ///< As clox words it, with its line.
  size_t offset;
};

/// Parses, and resolves variables in the same pass, so that errors come in the order in which clox finds them.
class Parser {
public:
  Parser(std::string_view source, Program& program) : scanner_(source), program_(program) {}

  /// The program is whole only if there is no error.
  std::vector<CompileError> parse();

private:
  /// Bounds the recursion of the parser and of what walks its trees.
  static constexpr int kDeepestNesting = 2000;

  enum Precedence { None, Assignment, Or, And, Equality, Comparison, Term, Factor, Prefix, Postfix };

  struct Binding {
    enum State { Unreadable, BeingDefined, Defined };

    Variable* variable;
    size_t scope;
    State state;
  };

  // Tokens.
  void advance();
  bool check(Kind kind) const { return current_.kind == kind; }
  bool match(Kind kind);
  void expect(Kind kind, std::string_view message);
  void fail(const Token& at, std::string_view message);
  void synchronize();
  /// Gives up on the source if it nests too deeply.
  void checkNesting(int depth);

  // Variables.
  void beginScope() { scopes_.emplace_back(); }
  void endScope();
  Name declare(std::string_view name, Binding::State state);
  void define(const Name& name, const Expression* value);
  Name resolve(std::string_view name);

  // Statements.
  Statement& newStatement(Statement::Form form, const Expression* value = nullptr);
  Statement* declaration();
  Statement* variableDeclaration();
  Statement* functionDeclaration();
  Statement* classDeclaration();
  const Function* function(Function::Role role);
  Statement* statement();
  std::vector<const Statement*> blockBody();
  const Expression* condition(std::string_view keyword);
  Statement* ifStatement();
  Statement* forStatement();
  Statement* returnStatement();
  Statement* terminated(Statement::Form form, std::string_view message);

  // Expressions.
  static Precedence precedenceOf(Kind infix);
  Expression* newExpression(Expression::Form form, const Token& token, std::vector<const Expression*> operands = {});
  const Expression* expression(Precedence lowest = Assignment);
  const Expression* prefix(bool mayAssign);
  const Expression* infix(const Expression* left, bool mayAssign);
  const Expression* variable(std::string_view name, bool mayAssign);
  const Expression* super();
  std::vector<const Expression*> withArguments(std::vector<const Expression*> operands);

  Scanner scanner_;
  Program& program_;
  Token previous_;
  Token current_;
  size_t tokenCount_ = 0;
  int nesting_ = 0;
  bool isPanicking_ = false;
  std::vector<CompileError> errors_;

  std::vector<Function*> functions_;
  std::vector<bool> classHasSuper_;
  std::vector<std::vector<std::string_view>> scopes_;
  std::unordered_map<std::string_view, std::vector<Binding>> bindings_;
};

} // namespace lox
