#include "Ast.h"

#include <algorithm>

namespace scheme {

namespace {

void capture(Variable& variable, Lambda& user) {
  for (Lambda* lambda = &user; lambda != variable.owner && !variable.alwaysHolds(*lambda); lambda = lambda->outer) {
    variable.isCaptured = true;
    if (std::ranges::count(lambda->captures, &variable) == 0) lambda->captures.push_back(&variable);
  }
}

void visit(Node& node, Lambda& lambda) {
  if (node.kind == Node::Declare || node.kind == Node::Bind) node.variable->owner = &lambda;
  if (node.kind == Node::Local || node.kind == Node::Assign) capture(*node.variable, lambda);
  for (Variable* parameter : node.parameters) parameter->owner = &lambda;
  if (node.kind == Node::Closure) {
    node.lambda->outer = &lambda;
    analyze(*node.lambda);
  }
  node.containsLoop = node.kind == Node::Loop;
  for (Node* child : node.children) {
    visit(*child, lambda);
    node.containsLoop |= child->containsLoop;
  }
}

} // namespace

void analyze(Lambda& form) {
  for (const Clause& clause : form.clauses) {
    for (Variable* parameter : clause.parameters) parameter->owner = &form;
    visit(*clause.body, form);
  }
}

} // namespace scheme
