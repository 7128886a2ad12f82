#include "Expander.h"

namespace scheme {

namespace {

const std::vector<Datum>& bindingsOf(const Datum& list, size_t mostItems = 2) {
  checkShape(list, 0, kMany, "a list of bindings");
  for (const Datum& binding : list.items) checkShape(binding, 2, mostItems, "(name value)");
  return list.items;
}

/// Finds the calls of `name`, with so many arguments, that are the last thing that `node` does.
void findTailCalls(Node& node, const Variable* name, size_t count, std::vector<Node*>& calls) {
  if (node.kind == Node::If) findTailCalls(*node.children[1], name, count, calls);
  if (node.kind == Node::If || node.kind == Node::Or || node.kind == Node::Sequence || node.kind == Node::Loop)
    findTailCalls(*node.children.back(), name, count, calls);
  if (node.kind == Node::Call && node.children.size() == count + 1 && node.children[0]->kind == Node::Local &&
      node.children[0]->variable == name)
    calls.push_back(&node);
}

} // namespace

Clause Expander::declareFormals(Scope& scope, const Datum& formals, size_t first) {
  if (formals.kind != Datum::List && formals.kind != Datum::Dotted) return {{scope.declare(formals)}, true};
  Clause clause{.hasRest = formals.kind == Datum::Dotted};
  for (const Datum& name : Data(formals.items).subspan(first)) clause.parameters.push_back(scope.declare(name));
  return clause;
}

Clause Expander::expandClause(const Datum& formals, size_t first, Data body) {
  Scope scope(*this);
  Clause clause = declareFormals(scope, formals, first);
  clause.body = expandBody(formals.where, body);
  return clause;
}

Node* Expander::expandLambda(const Datum& form) {
  checkShape(form, 3, kMany, "(lambda parameters body ...)");
  return closure("lambda", form.where, {expandClause(form.items[1], 0, Data(form.items).subspan(2))});
}

Node* Expander::expandCaseLambda(const Datum& form) {
  checkShape(form, 1, kMany, "(case-lambda clause ...)");
  std::vector<Clause> clauses;
  for (const Datum& clause : Data(form.items).subspan(1)) {
    checkShape(clause, 2, kMany, "(parameters body ...)");
    clauses.push_back(expandClause(clause.items[0], 0, Data(clause.items).subspan(1)));
  }
  return closure("lambda", form.where, clauses);
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is one of the special forms.
Node* Expander::expandDefine(const Datum& form) {
  throw SyntaxError(form.where, "a definition must be at top level or directly in a body");
}

Node* Expander::expandSet(const Datum& form) {
  checkShape(form, 3, 3, "(set! name value)");
  const Datum& name = form.items[1];
  if (name.kind != Datum::Symbol) throw SyntaxError(name.where, "expected a name");
  Node* value = expand(form.items[2]);
  if (Variable* variable = lookUp(name.text)) return make(Node::Assign, form.where, variable, {value});
  // Reading it first fails if it is not defined.
  return make(Node::Sequence, form.where,
              {expandName(name), make(Node::SetGlobal, form.where, globals_.named(name.text), {value})});
}

Expander::Definition Expander::definitionOf(const Datum& form) {
  checkShape(form, 3, kMany, "(define name value) or (define (name parameter ...) body ...)");
  const Datum* formals = form.items[1].isPair() ? &form.items[1] : nullptr;
  if (!formals) checkShape(form, 3, 3, "(define name value)");
  const Datum& name = form.target();
  if (name.kind != Datum::Symbol) throw SyntaxError(name.where, "expected a name");
  return {&name, formals, Data(form.items).subspan(2)};
}

bool Expander::definesProcedure(const Definition& definition) const {
  if (!definition.name || definition.formals) return definition.formals != nullptr;
  const Special special = specialOf(definition.rest[0]);
  return special == &Expander::expandLambda || special == &Expander::expandCaseLambda;
}

Node* Expander::expandValue(const Definition& definition) {
  Node* value = definition.formals
                    ? closure("", definition.formals->where, {expandClause(*definition.formals, 1, definition.rest)})
                    : expand(definition.rest[0]);
  if (definesProcedure(definition)) value->lambda->name = definition.name->text;
  return value;
}

void Expander::collectDefinitions(Data body, std::vector<Definition>& definitions) {
  for (const Datum& form : body) {
    // A body may define the name of some syntax that is not supported, so this cannot ask for any special form.
    if (form.kind == Datum::List && form.isPair() && isKeyword(form.items[0], "begin"))
      collectDefinitions(Data(form.items).subspan(1), definitions);
    else if (form.isPair() && isKeyword(form.items[0], "define"))
      definitions.push_back(definitionOf(form));
    else
      definitions.push_back({.rest = {&form, 1}});
  }
}

/// Procedures that are defined one after another are made together, so that they can call each other with no box.
Expander::Nodes Expander::expandDefinitions(Scope& scope, const std::vector<Definition>& definitions) {
  Nodes steps;
  std::vector<Variable*> variables(definitions.size());
  for (size_t i = 0; i < definitions.size(); ++i) {
    if (!definitions[i].name) continue;
    variables[i] = scope.declare(*definitions[i].name);
    variables[i]->isPending = true;
    steps.push_back(make(Node::Declare, definitions[i].name->where, variables[i]));
  }
  for (size_t i = 0; i < definitions.size();) {
    size_t end = i;
    for (; end < definitions.size() && definesProcedure(definitions[end]); ++end) variables[end]->isPending = false;
    if (end == i) {
      Node* value = expandValue(definitions[i]);
      if (variables[i]) variables[i]->isPending = false;
      steps.push_back(variables[i] ? make(Node::Bind, value->where, variables[i], {value}) : value);
      ++i;
      continue;
    }
    Nodes group;
    for (; i < end; ++i) {
      Node* value = expandValue(definitions[i]);
      variables[i]->value = value->lambda;
      group.push_back(make(Node::Bind, value->where, variables[i], {value}));
    }
    steps.push_back(make(Node::Closures, group[0]->where, group));
  }
  return steps;
}

Node* Expander::expandBody(Position where, Data body) {
  std::vector<Definition> definitions;
  collectDefinitions(body, definitions);
  if (definitions.empty() || definitions.back().name) throw SyntaxError(where, "a body must end with an expression");
  Scope scope(*this);
  const Nodes steps = expandDefinitions(scope, definitions);
  return steps.size() == 1 ? steps[0] : make(Node::Sequence, where, steps);
}

Node* Expander::expandLet(const Datum& form) {
  checkShape(form, 3, kMany, "(let ((name value) ...) body ...)");
  if (form.items[1].kind == Datum::Symbol) return expandNamedLet(form);
  const std::vector<Datum>& bindings = bindingsOf(form.items[1]);
  Nodes steps;
  for (const Datum& binding : bindings) steps.push_back(expand(binding.items[1]));
  Scope scope(*this);
  for (size_t i = 0; i < bindings.size(); ++i)
    steps[i] = make(Node::Bind, bindings[i].where, scope.declare(bindings[i].items[0]), {steps[i]});
  steps.push_back(expandBody(form.where, Data(form.items).subspan(2)));
  return make(Node::Sequence, form.where, steps);
}

Node* Expander::expandLetStar(const Datum& form) {
  checkShape(form, 3, kMany, "(let* ((name value) ...) body ...)");
  const Scope scope(*this);
  Nodes steps;
  for (const Datum& binding : bindingsOf(form.items[1])) {
    Node* value = expand(binding.items[1]);
    steps.push_back(make(Node::Bind, binding.where, declare(binding.items[0]), {value}));
  }
  steps.push_back(expandBody(form.where, Data(form.items).subspan(2)));
  return make(Node::Sequence, form.where, steps);
}

Node* Expander::expandLetrec(const Datum& form) {
  checkShape(form, 3, kMany, "(letrec ((name value) ...) body ...)");
  std::vector<Definition> definitions;
  for (const Datum& binding : bindingsOf(form.items[1]))
    definitions.push_back({binding.items.data(), nullptr, Data(binding.items).subspan(1)});
  Scope scope(*this);
  Nodes steps = expandDefinitions(scope, definitions);
  steps.push_back(expandBody(form.where, Data(form.items).subspan(2)));
  return make(Node::Sequence, form.where, steps);
}

Node* Expander::expandLetValues(const Datum& form) {
  checkShape(form, 3, kMany, "(let-values ((parameters values) ...) body ...)");
  const std::vector<Datum>& bindings = bindingsOf(form.items[1]);
  const bool isSequential = form.startsWith("let*-values");
  Nodes producers;
  if (!isSequential)
    for (const Datum& binding : bindings) producers.push_back(expand(binding.items[1]));
  const Scope all(*this);
  std::deque<Scope> scopes;
  std::vector<Clause> consumers;
  for (const Datum& binding : bindings) {
    if (isSequential) producers.push_back(expand(binding.items[1]));
    consumers.push_back(declareFormals(scopes.emplace_back(*this), binding.items[0]));
  }
  Node* body = expandBody(form.where, Data(form.items).subspan(2));
  for (size_t i = bindings.size(); i-- > 0;) {
    const Position where = bindings[i].where;
    consumers[i].body = body;
    body = primitive(
        "call-with-values", where,
        {closure("let-values", where, {{.body = producers[i]}}), closure("let-values", where, {consumers[i]})});
  }
  return body;
}

Node* Expander::expandNamedLet(const Datum& form) {
  checkShape(form, 4, kMany, "(let name ((name value) ...) body ...)");
  const std::vector<Datum>& bindings = bindingsOf(form.items[2]);
  Nodes firstValues;
  for (const Datum& binding : bindings) firstValues.push_back(expand(binding.items[1]));
  Scope outer(*this);
  Variable* name = outer.declare(form.items[1]);
  Scope inner(*this);
  Clause clause;
  for (const Datum& binding : bindings) clause.parameters.push_back(inner.declare(binding.items[0]));
  clause.body = expandBody(form.where, Data(form.items).subspan(3));
  return loopOrClosure(form.where, name, firstValues, clause);
}

Node* Expander::expandDo(const Datum& form) {
  checkShape(form, 3, kMany, "(do ((name value step) ...) (test result ...) body ...)");
  const std::vector<Datum>& bindings = bindingsOf(form.items[1], 3);
  const Datum& ending = form.items[2];
  checkShape(ending, 1, kMany, "(test result ...)");
  Nodes firstValues;
  for (const Datum& binding : bindings) firstValues.push_back(expand(binding.items[1]));
  Scope scope(*this);
  Clause clause;
  for (const Datum& binding : bindings) clause.parameters.push_back(scope.declare(binding.items[0]));
  Variable* name = &tree_.variables.emplace_back(Variable{"do"});
  Nodes again = {make(Node::Local, form.where, name)};
  for (const Datum& binding : bindings) again.push_back(expand(binding.items[binding.items.size() == 3 ? 2 : 0]));
  Nodes steps = expandAll(Data(form.items).subspan(3));
  steps.push_back(make(Node::Call, form.where, again));
  clause.body = make(Node::If, ending.where,
                     {expand(ending.items[0]), sequence(ending.where, Data(ending.items).subspan(1)),
                      make(Node::Sequence, form.where, steps)});
  return loopOrClosure(form.where, name, firstValues, clause);
}

/// A loop, if nothing is done with the name but to call it last of all.
Node* Expander::loopOrClosure(Position where, Variable* name, Nodes firstValues, Clause clause) {
  Nodes calls;
  findTailCalls(*clause.body, name, firstValues.size(), calls);
  if (std::ssize(calls) == name->uses) {
    for (Node* call : calls) {
      call->kind = Node::Jump;
      call->variable = name;
      call->children.erase(call->children.begin());
    }
    firstValues.push_back(clause.body);
    Node* loop = make(Node::Loop, where, name, firstValues);
    loop->parameters = clause.parameters;
    return loop;
  }
  Node* procedure = closure(name->name, where, {std::move(clause)});
  name->value = procedure->lambda;
  firstValues.insert(firstValues.begin(), make(Node::Local, where, name));
  return make(Node::Sequence, where,
              {make(Node::Declare, where, name),
               make(Node::Closures, where, {make(Node::Bind, where, name, {procedure})}),
               make(Node::Call, where, firstValues)});
}

} // namespace scheme
