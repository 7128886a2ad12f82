#include "Parser.h"

#include <algorithm>

namespace lox {

namespace {

struct TooDeep {};

} // namespace

std::vector<CompileError> Parser::parse() {
  Function& script = *functions_.emplace_back(&program_.functions.emplace_back());
  try {
    advance();
    while (!match(Kind::End)) {
      const size_t before = tokenCount_;
      const int firstLine = current_.line;
      Statement* next = declaration();
      next->tokens = tokenCount_ - before;
      next->firstLine = firstLine;
      script.body.push_back(next);
    }
  } catch (const TooDeep&) {
    isPanicking_ = false;
    fail(previous_, "Can't nest more than " + std::to_string(kDeepestNesting) + " deep.");
  }
  return errors_;
}

void Parser::checkNesting(int depth) {
  if (depth > kDeepestNesting) throw TooDeep();
}

void Parser::advance() {
  previous_ = current_;
  ++tokenCount_;
  for (current_ = scanner_.next(); check(Kind::Error); current_ = scanner_.next()) fail(current_, current_.text);
}

bool Parser::match(Kind kind) {
  if (!check(kind)) return false;
  advance();
  return true;
}

void Parser::expect(Kind kind, std::string_view message) {
  if (!match(kind)) fail(current_, message);
}

void Parser::fail(const Token& at, std::string_view message) {
  if (isPanicking_) return;
  isPanicking_ = true;
  const std::string place = at.kind == Kind::End     ? " at end"
                            : at.kind == Kind::Error ? ""
                                                     : " at '" + std::string(at.text) + "'";
  errors_.push_back({"[line " + std::to_string(at.line) + "] Error" + place + ": " + std::string(message), at.offset});
}

void Parser::synchronize() {
  using enum Kind;
  isPanicking_ = false;
  constexpr Kind kStarters[] = {Class, Fun, Var, For, If, While, Print, Return, End};
  while (previous_.kind != Semicolon && std::ranges::count(kStarters, current_.kind) == 0) advance();
}

void Parser::endScope() {
  for (const std::string_view name : scopes_.back()) bindings_[name].pop_back();
  scopes_.pop_back();
}

Name Parser::declare(std::string_view name, Binding::State state) {
  if (scopes_.empty()) return {name};
  std::vector<Binding>& shadowed = bindings_[name];
  if (!shadowed.empty() && shadowed.back().scope == scopes_.size())
    fail(previous_, "Already a variable with this name in this scope.");
  Variable& variable = program_.variables.emplace_back(Variable{name, functions_.back()});
  shadowed.push_back({&variable, scopes_.size(), state});
  scopes_.back().push_back(name);
  return {name, &variable};
}

void Parser::define(const Name& name, const Expression* value) {
  if (!name.local) return;
  name.local->sources.push_back(value);
  bindings_[name.text].back().state = Binding::Defined;
}

Name Parser::resolve(std::string_view name) {
  const std::vector<Binding>& candidates = bindings_[name];
  if (candidates.empty()) return {name};
  const auto [variable, scope, state] = candidates.back();
  if (state == Binding::Unreadable) fail(previous_, "Can't read local variable in its own initializer.");
  for (auto inner = functions_.rbegin(); *inner != variable->owner; ++inner) {
    if (std::ranges::count((*inner)->captures, variable) == 0) (*inner)->captures.push_back(variable);
    variable->isCaptured = true;
    variable->changes |= state == Binding::BeingDefined;
  }
  return {name, variable};
}

Statement& Parser::newStatement(Statement::Form form, const Expression* value) {
  return program_.statements.emplace_back(Statement{.form = form, .line = previous_.line, .value = value});
}

Statement* Parser::declaration() {
  Statement* result = match(Kind::Class) ? classDeclaration()
                      : match(Kind::Fun) ? functionDeclaration()
                      : match(Kind::Var) ? variableDeclaration()
                                         : statement();
  if (isPanicking_) synchronize();
  return result;
}

Statement* Parser::variableDeclaration() {
  expect(Kind::Name, "Expect variable name.");
  const Name name = declare(previous_.text, Binding::Unreadable);
  const Expression* value = match(Kind::Equal) ? expression() : nullptr;
  expect(Kind::Semicolon, "Expect ';' after variable declaration.");
  define(name, value);
  Statement& result = newStatement(Statement::Declare, value);
  result.name = name;
  return &result;
}

Statement* Parser::functionDeclaration() {
  expect(Kind::Name, "Expect function name.");
  Statement& result = newStatement(Statement::DeclareFunction);
  result.name = declare(previous_.text, Binding::BeingDefined);
  result.functions.push_back(function(Function::Plain));
  define(result.name, nullptr);
  return &result;
}

Statement* Parser::classDeclaration() {
  expect(Kind::Name, "Expect class name.");
  Statement& result = newStatement(Statement::DeclareClass);
  result.name = declare(previous_.text, Binding::BeingDefined);
  classHasSuper_.push_back(match(Kind::Less));
  if (classHasSuper_.back()) {
    expect(Kind::Name, "Expect superclass name.");
    result.value = variable(previous_.text, false);
    if (previous_.text == result.name.text) fail(previous_, "A class can't inherit from itself.");
    beginScope();
    const Name super = declare("super", Binding::Defined);
    define(super, nullptr);
    result.super = super.local;
  }
  expect(Kind::LeftBrace, "Expect '{' before class body.");
  while (!check(Kind::RightBrace) && !check(Kind::End)) {
    expect(Kind::Name, "Expect method name.");
    result.functions.push_back(function(previous_.text == "init" ? Function::Initializer : Function::Method));
  }
  expect(Kind::RightBrace, "Expect '}' after class body.");
  if (classHasSuper_.back()) endScope();
  classHasSuper_.pop_back();
  define(result.name, nullptr);
  return &result;
}

const Function* Parser::function(Function::Role role) {
  constexpr size_t kMostParameters = 255;
  checkNesting(++nesting_);
  Function& result =
      *functions_.emplace_back(&program_.functions.emplace_back(Function{role, previous_.text, previous_.line}));
  const auto parameter = [&](std::string_view text) {
    const Name name = declare(text, Binding::Defined);
    define(name, nullptr);
    return name.local;
  };
  beginScope();
  if (role != Function::Plain) result.self = parameter("this");
  expect(Kind::LeftParen, "Expect '(' after function name.");
  for (bool hasMore = !check(Kind::RightParen); hasMore; hasMore = match(Kind::Comma)) {
    if (result.parameters.size() == kMostParameters) fail(current_, "Can't have more than 255 parameters.");
    expect(Kind::Name, "Expect parameter name.");
    result.parameters.push_back(parameter(previous_.text));
  }
  expect(Kind::RightParen, "Expect ')' after parameters.");
  expect(Kind::LeftBrace, "Expect '{' before function body.");
  result.body = blockBody();
  endScope();
  functions_.pop_back();
  --nesting_;
  return &result;
}

std::vector<const Statement*> Parser::blockBody() {
  std::vector<const Statement*> body;
  while (!check(Kind::RightBrace) && !check(Kind::End)) body.push_back(declaration());
  expect(Kind::RightBrace, "Expect '}' after block.");
  return body;
}

Statement* Parser::statement() {
  checkNesting(++nesting_);
  Statement* result = nullptr;
  if (match(Kind::Print)) {
    result = terminated(Statement::Print, "Expect ';' after value.");
  } else if (match(Kind::For)) {
    result = forStatement();
  } else if (match(Kind::If)) {
    result = ifStatement();
  } else if (match(Kind::Return)) {
    result = returnStatement();
  } else if (match(Kind::While)) {
    result = &newStatement(Statement::Loop, condition("while"));
    result->body.push_back(statement());
  } else if (match(Kind::LeftBrace)) {
    result = &newStatement(Statement::Block);
    beginScope();
    result->body = blockBody();
    endScope();
  } else {
    result = terminated(Statement::Evaluate, "Expect ';' after expression.");
  }
  --nesting_;
  return result;
}

Statement* Parser::terminated(Statement::Form form, std::string_view message) {
  const Expression* value = expression();
  expect(Kind::Semicolon, message);
  return &newStatement(form, value);
}

const Expression* Parser::condition(std::string_view keyword) {
  expect(Kind::LeftParen, "Expect '(' after '" + std::string(keyword) + "'.");
  const Expression* value = expression();
  expect(Kind::RightParen, "Expect ')' after condition.");
  return value;
}

Statement* Parser::ifStatement() {
  Statement& result = newStatement(Statement::If, condition("if"));
  result.body.push_back(statement());
  if (match(Kind::Else)) result.body.push_back(statement());
  return &result;
}

Statement* Parser::forStatement() {
  Statement& block = newStatement(Statement::Block);
  beginScope();
  expect(Kind::LeftParen, "Expect '(' after 'for'.");
  if (!match(Kind::Semicolon))
    block.body.push_back(match(Kind::Var) ? variableDeclaration()
                                          : terminated(Statement::Evaluate, "Expect ';' after expression."));
  Statement& loop = newStatement(Statement::Loop);
  if (!match(Kind::Semicolon)) {
    loop.value = expression();
    expect(Kind::Semicolon, "Expect ';' after loop condition.");
  }
  const Statement* step = nullptr;
  if (!match(Kind::RightParen)) {
    step = &newStatement(Statement::Evaluate, expression());
    expect(Kind::RightParen, "Expect ')' after for clauses.");
  }
  loop.body.push_back(statement());
  if (step) loop.body.push_back(step);
  block.body.push_back(&loop);
  endScope();
  return &block;
}

Statement* Parser::returnStatement() {
  const Function::Role role = functions_.back()->role;
  if (role == Function::Script) fail(previous_, "Can't return from top-level code.");
  if (match(Kind::Semicolon)) return &newStatement(Statement::Return);
  if (role == Function::Initializer) fail(previous_, "Can't return a value from an initializer.");
  return terminated(Statement::Return, "Expect ';' after return value.");
}

} // namespace lox
