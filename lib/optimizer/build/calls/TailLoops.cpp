#include "optimizer/build/calls/TailLoops.h"

namespace hunch::optimizer {

using namespace ir;

namespace {

InliningPath pathToStartOf(const Scope& scope) {
  InliningPath path = scope.path();
  path.front() = {&scope.whole, 0};
  return path;
}

} // namespace

void TailLoops::open(Nodes arguments) {
  Builder& builder = scope_.builder;
  const auto& planned = builder.compilation.plan.tailLoops;
  auto& [head, seen] = scope_.tailLoop;
  seen.assign(arguments.begin(), arguments.end());
  const auto changing = planned.empty() ? planned.end() : planned.find(pathToStartOf(scope_));
  if (changing == planned.end()) return;

  head = scope_.graph.newBlock();
  builder.end(Op::Jump)->addSuccessor(head);
  builder.block = head;
  for (const auto [index, stamp] : llvm::enumerate(scope_.declaredStamps())) {
    if (seen[index]->result == Type::Ref && !changing->second.contains(index)) continue;
    seen[index] = scope_.graph.newPhi(head, seen[index]->result, {seen[index]});
    seen[index]->stamp = stamp;
  }
}

Scope* TailLoops::findReplaced(const runtime::MethodVersion& target) const {
  for (Scope* scope = &scope_;; scope = scope->caller) {
    const bool wasEnteredAtLoop = !scope->caller && scope->graph.osrBci;
    const bool isSame = target.method->specializations ? &scope->whole == &target : &scope->method == target.method;
    if (isSame && !wasEnteredAtLoop) return scope;
    if (!scope->replacesCaller) return nullptr;
  }
}

std::optional<InliningReason> TailLoops::close(const runtime::MethodVersion& target, Nodes arguments) {
  const Scope* start = findReplaced(target);
  if (!start) return std::nullopt;
  Builder& builder = scope_.builder;
  InliningPlan& plan = builder.compilation.plan;
  const auto& [head, expected] = start->tailLoop;
  const auto isPhi = [&](const Node* value) { return value->is(Op::Phi) && value->block == head; };

  std::set<size_t>& changing = plan.tailLoops[pathToStartOf(*start)];
  bool fits = head != nullptr;
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    Node* before = expected[index];
    if (argument->result != Type::Ref || isPhi(before) || builder.compare(Op::Equal, argument, before).isKnown(true))
      continue;
    changing.insert(index);
    fits = false;
  }
  plan.hasNewTailLoops |= !fits;
  if (!fits) return InliningReason::RecursionTooDeep;

  builder.end(Op::Jump)->addSuccessor(head);
  for (const auto [phi, argument] : llvm::zip(expected, arguments))
    if (isPhi(phi)) phi->inputs.push_back(argument);
  return InliningReason::TailLoop;
}

} // namespace hunch::optimizer
