#pragma once

#include "Ast.h"

#include <functional>
#include <span>

namespace scheme {

/// Turns one form into a tree: it resolves names, and rewrites the special forms with a few kinds of node. Throws
/// SyntaxError. The tree refers to the form.
class Expander {
public:
  Expander(Tree& tree, Globals& globals) : tree_(tree), globals_(globals) {}

  /// A procedure with no parameters that runs the form.
  Lambda& expandForm(const Datum& form);
  /// One that gives a builtin its value, from what wrapperOf wrote.
  Lambda& expandBuiltin(Global& builtin, const Datum& wrapper);

private:
  using Data = std::span<const Datum>;
  using Nodes = std::vector<Node*>;
  using Special = Node* (Expander::*)(const Datum& form);

  /// The names that are declared while this lives are forgotten at its end.
  class Scope {
  public:
    explicit Scope(Expander& expander) : expander_(expander), outer_(expander.declared_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();
    /// Refuses a name that this scope has already.
    Variable* declare(const Datum& name);

  private:
    Expander& expander_;
    size_t outer_;
  };

  /// `(define name value)`, `(define (name . formals) body)` or letrec's `(name value)`. An expression has no name.
  struct Definition {
    const Datum* name = nullptr;
    const Datum* formals = nullptr;
    Data rest;
  };

  // Expander.cpp: names, calls, and making nodes.
  Node* expand(const Datum& datum);
  Nodes expandAll(Data data);
  Node* expandName(const Datum& name);
  Node* expandCall(const Datum& form);
  Node* expandTopLevel(const Datum& form);
  Node* inlinePrimitive(const std::string& name, Position where, const Nodes& arguments);
  Node* foldPrimitive(const Primitive& binary, Position where, Nodes arguments);
  Node* withTemporaries(Position where, const Nodes& values, const std::function<Node*(const Nodes&)>& use);
  Special specialOf(const Datum& form) const;
  bool isKeyword(const Datum& datum, std::string_view keyword) const;
  Variable* declare(const Datum& name);
  Variable* lookUp(const std::string& name) const;
  Lambda& wrap(Node* body);

  Node* make(Node::Kind kind, Position where, Nodes children = {});
  Node* make(Node::Kind kind, Position where, Variable* variable, Nodes children = {});
  Node* make(Node::Kind kind, Position where, Global& global, Nodes children = {});
  Node* constant(const Datum& datum);
  Node* constant(Datum::Kind kind, std::string_view text = {});
  Node* primitive(std::string_view name, Position where, Nodes arguments);
  Node* closure(std::string name, Position where, std::vector<Clause> clauses);

  // ExpandBindings.cpp
  Node* expandLambda(const Datum& form);
  Node* expandCaseLambda(const Datum& form);
  Node* expandDefine(const Datum& form);
  Node* expandSet(const Datum& form);
  Node* expandLet(const Datum& form);
  Node* expandLetStar(const Datum& form);
  Node* expandLetrec(const Datum& form);
  Node* expandLetValues(const Datum& form);
  Node* expandNamedLet(const Datum& form);
  Node* expandDo(const Datum& form);
  Clause declareFormals(Scope& scope, const Datum& formals, size_t first = 0);
  Clause expandClause(const Datum& formals, size_t first, Data body);
  Node* expandBody(Position where, Data body);
  void collectDefinitions(Data body, std::vector<Definition>& definitions);
  Nodes expandDefinitions(Scope& scope, const std::vector<Definition>& definitions);
  static Definition definitionOf(const Datum& form);
  bool definesProcedure(const Definition& definition) const;
  Node* expandValue(const Definition& definition);
  Node* loopOrClosure(Position where, Variable* name, Nodes firstValues, Clause clause);

  // ExpandControl.cpp
  Node* expandQuote(const Datum& form);
  Node* expandQuasiquote(const Datum& form);
  Node* expandBegin(const Datum& form);
  Node* expandIf(const Datum& form);
  Node* expandWhen(const Datum& form);
  Node* expandAnd(const Datum& form);
  Node* expandOr(const Datum& form);
  Node* expandCond(const Datum& form);
  Node* expandCase(const Datum& form);
  Node* expandConsequent(const Datum& clause, Node* value);
  Node* expandTemplate(const Datum& datum, int level);
  Node* expandTemplateItems(const Datum& datum, int level);
  Node* sequence(Position where, Data data);

  Tree& tree_;
  Globals& globals_;
  bool isInBuiltin_ = false;
  std::vector<Variable*> declared_;
  /// For each name, its places in `declared_`.
  std::map<std::string, std::vector<size_t>> visible_;
};

/// Throws unless `form` is a list of at least `least` and at most `most` items. `shape` shows how it should look.
void checkShape(const Datum& form, size_t least, size_t most, std::string_view shape);
inline constexpr size_t kMany = SIZE_MAX;

} // namespace scheme
