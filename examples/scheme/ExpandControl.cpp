#include "Expander.h"

#include <algorithm>
#include <ranges>

namespace scheme {

namespace {

bool mentionsUnquote(const Datum& datum) {
  return datum.is("unquote") || datum.is("unquote-splicing") || std::ranges::any_of(datum.items, mentionsUnquote);
}

/// Whether the list's items from this one on are `(keyword datum)`.
bool endsWith(const Datum& list, size_t first, std::string_view keyword) {
  return list.kind == Datum::List && list.items.size() == first + 2 && list.items[first].is(keyword);
}

} // namespace

Node* Expander::sequence(Position where, Data data) {
  if (data.empty()) return make(Node::Unspecified, where);
  return data.size() == 1 ? expand(data[0]) : make(Node::Sequence, where, expandAll(data));
}

Node* Expander::expandBegin(const Datum& form) {
  checkShape(form, 1, kMany, "(begin expression ...)");
  return sequence(form.where, Data(form.items).subspan(1));
}

Node* Expander::expandIf(const Datum& form) {
  checkShape(form, 3, 4, "(if test then else)");
  return make(Node::If, form.where,
              {expand(form.items[1]), expand(form.items[2]), sequence(form.where, Data(form.items).subspan(3))});
}

Node* Expander::expandWhen(const Datum& form) {
  checkShape(form, 3, kMany, "(" + form.items[0].text + " test expression ...)");
  Nodes parts = {expand(form.items[1]), sequence(form.where, Data(form.items).subspan(2)),
                 make(Node::Unspecified, form.where)};
  if (form.startsWith("unless")) std::swap(parts[1], parts[2]);
  return make(Node::If, form.where, parts);
}

Node* Expander::expandAnd(const Datum& form) {
  checkShape(form, 1, kMany, "(and test ...)");
  Node* rest = nullptr;
  for (const Datum& test : Data(form.items).subspan(1) | std::views::reverse)
    rest = rest ? make(Node::If, test.where, {expand(test), rest, constant(Datum::Boolean, "f")}) : expand(test);
  return rest ? rest : constant(Datum::Boolean, "t");
}

Node* Expander::expandOr(const Datum& form) {
  checkShape(form, 1, kMany, "(or test ...)");
  if (form.items.size() == 1) return constant(Datum::Boolean, "f");
  return make(Node::Or, form.where, expandAll(Data(form.items).subspan(1)));
}

/// What follows the test in a clause of `cond` or `case`. `value` is what `=>` passes on.
Node* Expander::expandConsequent(const Datum& clause, Node* value) {
  if (!value || !isKeyword(clause.items[1], "=>")) return sequence(clause.where, Data(clause.items).subspan(1));
  checkShape(clause, 3, 3, "(test => procedure)");
  return make(Node::Call, clause.where, {expand(clause.items[2]), value});
}

Node* Expander::expandCond(const Datum& form) {
  checkShape(form, 2, kMany, "(cond (test expression ...) ...)");
  Node* rest = make(Node::Unspecified, form.where);
  for (const Datum& clause : Data(form.items).subspan(1) | std::views::reverse) {
    checkShape(clause, 1, kMany, "(test expression ...)");
    const auto choose = [&](Node* test, Node* value) {
      return make(Node::If, clause.where, {test, expandConsequent(clause, value), rest});
    };
    if (isKeyword(clause.items[0], "else")) {
      if (&clause != &form.items.back()) throw SyntaxError(clause.where, "else must come last");
      rest = sequence(clause.where, Data(clause.items).subspan(1));
    } else if (clause.items.size() == 1) {
      rest = make(Node::Or, clause.where, {expand(clause.items[0]), rest});
    } else if (isKeyword(clause.items[1], "=>")) {
      rest = withTemporaries(clause.where, {expand(clause.items[0])},
                             [&](const Nodes& test) { return choose(test[0], test[0]); });
    } else {
      rest = choose(expand(clause.items[0]), nullptr);
    }
  }
  return rest;
}

Node* Expander::expandCase(const Datum& form) {
  checkShape(form, 3, kMany, "(case key ((datum ...) expression ...) ...)");
  return withTemporaries(form.where, {expand(form.items[1])}, [&](const Nodes& key) {
    Node* rest = make(Node::Unspecified, form.where);
    for (const Datum& clause : Data(form.items).subspan(2) | std::views::reverse) {
      checkShape(clause, 2, kMany, "((datum ...) expression ...)");
      Node* consequent = expandConsequent(clause, key[0]);
      if (isKeyword(clause.items[0], "else") && &clause == &form.items.back()) {
        rest = consequent;
        continue;
      }
      checkShape(clause.items[0], 0, kMany, "a list of data, or else in the last clause");
      Nodes tests;
      for (const Datum& datum : clause.items[0].items)
        tests.push_back(primitive("eqv?", datum.where, {key[0], constant(datum)}));
      if (tests.empty()) tests.push_back(constant(Datum::Boolean, "f"));
      rest = make(Node::If, clause.where, {make(Node::Or, clause.where, tests), consequent, rest});
    }
    return rest;
  });
}

Node* Expander::expandQuote(const Datum& form) {
  checkShape(form, 2, 2, "(quote datum)");
  return constant(form.items[1]);
}

Node* Expander::expandQuasiquote(const Datum& form) {
  checkShape(form, 2, 2, "(quasiquote template)");
  return expandTemplate(form.items[1], 1);
}

/// `level` counts the quasiquotes around it that no unquote has cancelled.
Node* Expander::expandTemplate(const Datum& datum, int level) {
  if (datum.items.empty() || !mentionsUnquote(datum)) return constant(datum);
  Node* list = expandTemplateItems(datum, level);
  return datum.kind == Datum::Vector ? primitive("list->vector", datum.where, {list}) : list;
}

Node* Expander::expandTemplateItems(const Datum& datum, int level) {
  const std::vector<Datum>& items = datum.items;
  size_t count = items.size();
  Node* list = constant(Datum::List);
  // `(a . ,b)` was read as `(a unquote b)`.
  const size_t last = std::max<size_t>(count, 2) - 2;
  const bool goesOut = endsWith(datum, last, "unquote") || endsWith(datum, last, "unquote-splicing");
  if (goesOut && level == 1) {
    if (!items[last].is("unquote")) throw SyntaxError(items[last].where, ",@ must be inside a list");
    list = expand(items.back());
    count -= 2;
  } else if (goesOut || endsWith(datum, last, "quasiquote")) {
    list = primitive("cons", datum.where, {expandTemplate(items[--count], goesOut ? level - 1 : level + 1), list});
  } else if (datum.kind == Datum::Dotted) {
    list = expandTemplate(items[--count], level);
  }
  for (const Datum& item : Data(items).first(count) | std::views::reverse)
    list = level == 1 && endsWith(item, 0, "unquote-splicing")
               ? primitive("append", item.where, {expand(item.items[1]), list})
               : primitive("cons", item.where, {expandTemplate(item, level), list});
  return list;
}

} // namespace scheme
