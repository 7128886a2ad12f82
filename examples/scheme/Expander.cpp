#include "Expander.h"

#include <algorithm>
#include <ranges>

namespace scheme {

void checkShape(const Datum& form, size_t least, size_t most, std::string_view shape) {
  if (form.kind != Datum::List || form.items.size() < least || form.items.size() > most)
    throw SyntaxError(form.where, "expected " + std::string(shape));
}

Expander::Scope::~Scope() {
  for (auto& declared = expander_.declared_; declared.size() > outer_; declared.pop_back())
    expander_.visible_[declared.back()->name].pop_back();
}

Variable* Expander::Scope::declare(const Datum& name) {
  if (name.kind == Datum::Symbol && expander_.lookUp(name.text) && expander_.visible_.at(name.text).back() >= outer_)
    throw SyntaxError(name.where, name.text + " is bound twice");
  return expander_.declare(name);
}

Variable* Expander::declare(const Datum& name) {
  if (name.kind != Datum::Symbol) throw SyntaxError(name.where, "expected a name");
  visible_[name.text].push_back(declared_.size());
  return declared_.emplace_back(&tree_.variables.emplace_back(Variable{name.text}));
}

Variable* Expander::lookUp(const std::string& name) const {
  const auto found = visible_.find(name);
  return found == visible_.end() || found->second.empty() ? nullptr : declared_[found->second.back()];
}

bool Expander::isKeyword(const Datum& datum, std::string_view keyword) const {
  return datum.is(keyword) && !lookUp(datum.text);
}

Expander::Special Expander::specialOf(const Datum& form) const {
  static const std::map<std::string_view, Special> kSpecials = {{"and", &Expander::expandAnd},
                                                                {"begin", &Expander::expandBegin},
                                                                {"case", &Expander::expandCase},
                                                                {"case-lambda", &Expander::expandCaseLambda},
                                                                {"cond", &Expander::expandCond},
                                                                {"define", &Expander::expandDefine},
                                                                {"do", &Expander::expandDo},
                                                                {"if", &Expander::expandIf},
                                                                {"lambda", &Expander::expandLambda},
                                                                {"let", &Expander::expandLet},
                                                                {"let*", &Expander::expandLetStar},
                                                                {"let*-values", &Expander::expandLetValues},
                                                                {"let-values", &Expander::expandLetValues},
                                                                {"letrec", &Expander::expandLetrec},
                                                                {"letrec*", &Expander::expandLetrec},
                                                                {"or", &Expander::expandOr},
                                                                {"quasiquote", &Expander::expandQuasiquote},
                                                                {"quote", &Expander::expandQuote},
                                                                {"set!", &Expander::expandSet},
                                                                {"unless", &Expander::expandWhen},
                                                                {"when", &Expander::expandWhen}};
  if (!form.isPair() || form.items[0].kind != Datum::Symbol) return nullptr;
  const std::string& head = form.items[0].text;
  if (lookUp(head) || (!isInBuiltin_ && globals_.isDefinedByProgram(head))) return nullptr;
  if (isUnsupportedSyntax(head)) throw SyntaxError(form.where, head + " is not supported");
  return kSpecials.contains(head) ? kSpecials.at(head) : nullptr;
}

Lambda& Expander::expandForm(const Datum& form) { return wrap(expandTopLevel(form)); }

Lambda& Expander::expandBuiltin(Global& builtin, const Datum& wrapper) {
  isInBuiltin_ = true;
  Node* value = expand(wrapper);
  value->lambda->name = builtin.name;
  return wrap(make(Node::SetGlobal, {}, builtin, {value}));
}

Lambda& Expander::wrap(Node* body) {
  // The form's frame stays, so that every error has a place. A Bind keeps its last call from being a tail call.
  Node* kept = withTemporaries(body->where, {body}, [](const Nodes& values) { return values[0]; });
  Lambda& form = *closure("top-level", body->where, {{.body = kept}})->lambda;
  analyze(form);
  return form;
}

Node* Expander::expandTopLevel(const Datum& form) {
  const Special special = specialOf(form);
  if (special == &Expander::expandBegin && form.kind == Datum::List) {
    Nodes steps = {make(Node::Unspecified, form.where)};
    for (const Datum& item : Data(form.items).subspan(1)) steps.push_back(expandTopLevel(item));
    return make(Node::Sequence, form.where, steps);
  }
  if (special == &Expander::expandDefine) {
    const Definition definition = definitionOf(form);
    Global& global = globals_.named(definition.name->text);
    // A procedure cannot be called before it has been stored.
    const bool wasDefined = global.isKnownDefined;
    global.isKnownDefined |= definesProcedure(definition);
    try {
      return make(Node::SetGlobal, form.where, global, {expandValue(definition)});
    } catch (const SyntaxError&) {
      global.isKnownDefined = wasDefined;
      throw;
    }
  }
  if (!form.startsWith("import") || globals_.isDefinedByProgram("import")) return expand(form);
  for (const Datum& library : Data(form.items).subspan(1))
    if (!std::ranges::any_of(std::array{"scheme", "srfi", "rnrs"}, [&](auto name) { return library.startsWith(name); }))
      throw SyntaxError(library.where, "importing anything but a standard library is not supported");
  return make(Node::Unspecified, form.where);
}

Node* Expander::expand(const Datum& datum) {
  if (datum.kind == Datum::Symbol) return expandName(datum);
  if (datum.kind == Datum::List && datum.items.empty()) throw SyntaxError(datum.where, "() needs a quote");
  if (!datum.isPair()) return constant(datum);
  const Special special = specialOf(datum);
  return special ? (this->*special)(datum) : expandCall(datum);
}

Expander::Nodes Expander::expandAll(Data data) {
  Nodes nodes;
  for (const Datum& datum : data) nodes.push_back(expand(datum));
  return nodes;
}

Node* Expander::expandName(const Datum& name) {
  if (Variable* variable = lookUp(name.text)) return make(Node::Local, name.where, variable);
  if (!isPrimitive(name.text)) return make(Node::GetGlobal, name.where, globals_.named(name.text));
  if (!globals_.mayBeDefined(name.text)) return make(Node::GetGlobal, name.where, globals_.builtin(name.text));
  Global& global = globals_.named(name.text);
  Node* own = make(Node::GetGlobal, name.where, global);
  if (global.isKnownDefined) return own;
  return make(
      Node::If, name.where,
      {make(Node::IsDefined, name.where, global), own, make(Node::GetGlobal, name.where, globals_.builtin(name.text))});
}

Node* Expander::expandCall(const Datum& form) {
  const Datum& head = form.items[0];
  const Position where = form.where;
  if (form.kind == Datum::Dotted && isInBuiltin_) {
    Node* call = make(Node::PrimitiveOn, where, {primitive("list->vector", where, {expand(form.items[1])})});
    call->primitive = findPrimitive(head.text, static_cast<size_t>(Primitive::kAny));
    return call;
  }
  checkShape(form, 1, kMany, "a call with no dot");
  const Nodes arguments = expandAll(Data(form.items).subspan(1));
  const auto call = [&](Nodes operands) {
    operands.insert(operands.begin(), expand(head));
    return make(Node::Call, where, operands);
  };
  if (head.kind != Datum::Symbol || lookUp(head.text) || !isPrimitive(head.text)) return call(arguments);
  const auto builtin = [&](const Nodes& operands) {
    Node* inlined = inlinePrimitive(head.text, where, operands);
    return inlined ? inlined : call(operands);
  };
  if (isInBuiltin_ || !globals_.mayBeDefined(head.text)) return builtin(arguments);

  // The name is the primitive's until the program defines it.
  Global& global = globals_.named(head.text);
  if (global.isKnownDefined) return call(arguments);
  return withTemporaries(where, arguments, [&](const Nodes& values) {
    Nodes operands = {make(Node::GetGlobal, where, global)};
    operands.insert(operands.end(), values.begin(), values.end());
    return make(Node::If, where,
                {make(Node::IsDefined, where, global), make(Node::Call, where, operands), builtin(values)});
  });
}

/// Null if the primitive cannot take so many arguments.
Node* Expander::inlinePrimitive(const std::string& name, Position where, const Nodes& arguments) {
  constexpr size_t kLongestInlinedList = 8;
  if (const auto path = accessorPath(name); path && arguments.size() == 1) {
    Node* value = arguments[0];
    for (const char letter : *path | std::views::reverse)
      value = primitive(letter == 'a' ? "car" : "cdr", where, {value});
    return value;
  }
  if (name == "list" && arguments.size() <= kLongestInlinedList) {
    Node* list = constant(Datum::List);
    for (Node* element : arguments | std::views::reverse) list = primitive("cons", where, {element, list});
    return list;
  }
  if (findPrimitive(name, arguments.size())) return primitive(name, where, arguments);
  const Primitive* binary = findPrimitive(name, 2);
  if (binary && binary->shape == Primitive::Fold) return foldPrimitive(*binary, where, arguments);
  if (!binary || binary->shape != Primitive::Chain || arguments.size() < 2) return nullptr;
  return withTemporaries(where, arguments, [&](const Nodes& values) {
    Node* all = constant(Datum::Boolean, "t");
    for (size_t i = values.size() - 1; i > 0; --i)
      all = make(Node::If, where,
                 {primitive(name, where, {values[i - 1], values[i]}), all, constant(Datum::Boolean, "f")});
    return all;
  });
}

Node* Expander::foldPrimitive(const Primitive& binary, Position where, Nodes arguments) {
  const auto combine = [&](const Nodes& values) {
    Node* result = values[0];
    for (Node* next : std::span(values).subspan(1)) {
      result = make(Node::Primitive, where, {result, next});
      result->primitive = &binary;
    }
    return result;
  };
  if (arguments.size() > 1) return combine(arguments);
  if (!binary.identity.empty()) {
    arguments.insert(arguments.begin(), constant(Datum::Number, binary.identity));
    return combine(arguments);
  }
  if (arguments.empty()) return nullptr;
  return withTemporaries(where, arguments, [&](const Nodes& values) { return combine({values[0], values[0]}); });
}

/// `use` gets nodes that it may put in the tree more than once.
Node* Expander::withTemporaries(Position where, const Nodes& values, const std::function<Node*(const Nodes&)>& use) {
  Nodes steps;
  Nodes reads;
  for (Node* value : values) {
    Variable* temporary = &tree_.variables.emplace_back(Variable{"temporary"});
    steps.push_back(make(Node::Bind, where, temporary, {value}));
    reads.push_back(make(Node::Local, where, temporary));
  }
  steps.push_back(use(reads));
  return make(Node::Sequence, where, steps);
}

Node* Expander::make(Node::Kind kind, Position where, Nodes children) {
  Node& node = tree_.nodes.emplace_back(Node{kind, isInBuiltin_ ? Position{} : where, std::move(children)});
  for (const Node* child : node.children) node.height = std::max(node.height, child->height + 1);
  if (node.height > 2 * kDeepestNesting) throw SyntaxError(where, "this is too deeply nested, or has too many parts");
  return &node;
}

Node* Expander::make(Node::Kind kind, Position where, Variable* variable, Nodes children) {
  Node* node = make(kind, where, std::move(children));
  node->variable = variable;
  if (kind != Node::Local && kind != Node::Assign) return node;
  ++variable->uses;
  variable->isUsedEarly |= variable->isPending;
  variable->isAssigned |= kind == Node::Assign;
  return node;
}

Node* Expander::make(Node::Kind kind, Position where, Global& global, Nodes children) {
  Node* node = make(kind, where, std::move(children));
  node->global = &global;
  return node;
}

Node* Expander::constant(const Datum& datum) {
  Node* node = make(Node::Constant, datum.where);
  node->datum = &datum;
  return node;
}

Node* Expander::constant(Datum::Kind kind, std::string_view text) {
  return constant(tree_.data.emplace_back(Datum{kind, {}, std::string(text)}));
}

Node* Expander::primitive(std::string_view name, Position where, Nodes arguments) {
  Node* node = make(Node::Primitive, where, std::move(arguments));
  node->primitive = findPrimitive(name, node->children.size());
  return node;
}

Node* Expander::closure(std::string name, Position where, std::vector<Clause> clauses) {
  Node* node = make(Node::Closure, where);
  for (const Clause& clause : clauses) node->height = std::max(node->height, clause.body->height + 1);
  node->lambda = &tree_.lambdas.emplace_back(Lambda{std::move(name), node->where, std::move(clauses)});
  return node;
}

} // namespace scheme
