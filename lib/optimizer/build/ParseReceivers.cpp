// Finding the targets of a call that dispatches: from the loaded classes, from an earlier build, or from the profile.

#include "optimizer/build/MethodParser.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::Class;
using runtime::Method;
using runtime::ResolvedCall;

namespace {

/// Among many receivers, one with this share of the calls is worth a test of its own.
constexpr double kDominantShare = 0.75;
/// So are those with small methods, if together they have that share.
constexpr size_t kSmallTargetBytes = 70;

bool isSmall(const Method& target) { return target.code() && target.code()->bytes.size() <= kSmallTargetBytes; }

Stamp stampOfReceiver(const Method& target) {
  Stamp stamp = declaredStamp(target.holder);
  stamp.isNonNull = true;
  return stamp;
}

} // namespace

Method* MethodParser::findOnlyTarget(const ResolvedCall& resolved, Node*& receiver) {
  Method& method = *resolved.method;
  const Class* known = receiver->stamp.type;
  Method* declared =
      known && !known->isInterface() && known->isSubtypeOf(*method.holder) ? known->select(method) : &method;
  if (!declared->info) return nullptr;
  if (declared->holder->isInterface()) declared = &method;
  const bool isOpen = declared->flags.isAbstract() || declared->holder->isInterface();
  Method* target = isOpen ? declared->onlyTarget.load() : declared;
  if (!target || !target->info || target->flags.isAbstract()) return nullptr;
  if (method.holder->isInterface() && !target->flags.isPublic()) return nullptr;

  if (!declared->flags.isFinal() && !declared->holder->flags.isFinal()) {
    const SpeculationKind kind = isOpen ? SpeculationKind::OnlyTarget : SpeculationKind::NoOverride;
    if (!declared->hasOneTarget.holds() || !flags_.UseCHA || !mayBet(kind)) return nullptr;
    const std::string name = declared->qualifiedName();
    if (isOpen)
      assume(kind, declared->hasOneTarget, "every loaded class selects " + target->qualifiedName(),
             name + " got a second implementation");
    else
      assume(kind, declared->hasOneTarget, "no loaded class overrides " + name, name + " was overridden");
  }
  // The verifier lets any object pass for an interface. Whatever does implement it is of the target's class, and that
  // is quicker to test.
  Class* interface = resolved.requiredInterface;
  const bool testsClass = interface && declared->holder->isInterface() && target->holder->isSubtypeOf(*interface) &&
                          !(known && known->isSubtypeOf(*interface));
  checkInterface(resolved, receiver, testsClass ? target->holder : interface);
  receiver = learn(receiver, stampOfReceiver(*target));
  return target;
}

MethodParser::ReceiverCases MethodParser::chooseCases(const ResolvedCall& resolved, const Stamp& receiver) const {
  const InliningPlan& plan = builder_.compilation.plan;
  if (!plan.receivers.empty() && mayBet(SpeculationKind::InferredType)) {
    InliningPlan::Path path;
    for (const MethodParser* scope = this; scope; scope = scope->caller_)
      path.emplace_back(&scope->version_, scope->bci());
    const auto found = plan.receivers.find(path);
    if (Method* target = found != plan.receivers.end() ? selectFor(resolved, *found->second) : nullptr)
      return {{{found->second, target, 1}},
              1,
              SpeculationKind::InferredType,
              "can only be a " + found->second->externalName()};
  }
  // A call that was folded out of a forwarder has a profile of the forwarder's receiver, if any.
  if (&resolved != runtime::peekCall(method_, bci()) || !flags_.UseTypeProfile || !builder_.compilation.speculates)
    return {};

  const profile::ProfileSnapshot::Types types = profile_.typesAt(bci());
  ReceiverCases choice{.total = types.others};
  auto& cases = choice.cases;
  for (const auto& [type, count] : types.receivers) {
    // The profile may mix many callers of this method; what cannot come from this one is left out.
    Method* target = selectFor(resolved, *type);
    if (!target || count == 0 || (receiver.type && !type->isSubtypeOf(*receiver.type))) continue;
    cases.push_back({type, target, count});
    choice.total += count;
    choice.evidence += fmt::format("{}{} {} times", choice.evidence.empty() ? "" : ", ", type->externalName(), count);
  }
  if (cases.empty()) return {};
  const auto betIfComplete = [&](SpeculationKind kind) {
    if (types.others == 0 && mayBet(kind)) choice.bet = kind;
    return choice;
  };

  const bool areFew = cases.size() <= 2 && types.others == 0;
  const bool shareTarget =
      cases.size() > 1 && llvm::all_of(cases, [&](const ReceiverCase& each) { return each.target == cases[0].target; });
  if (shareTarget && !(areFew && isSmall(*cases[0].target))) {
    cases = {{nullptr, cases[0].target, choice.total - (types.others / 2)}};
    return betIfComplete(SpeculationKind::SameMethod);
  }
  if (areFew) return betIfComplete(cases.size() == 1 ? SpeculationKind::Monomorphic : SpeculationKind::Bimorphic);

  const auto isDominant = [&](uint64_t count) {
    return static_cast<double>(count) >= kDominantShare * static_cast<double>(choice.total);
  };
  const size_t seen = cases.size();
  llvm::erase_if(cases, [&](const ReceiverCase& each) { return !isSmall(*each.target) && !isDominant(each.count); });
  uint64_t covered = 0;
  for (const ReceiverCase& each : cases) covered += each.count;
  if (!isDominant(covered)) return {};
  // A call that has gained a receiver twice will gain another.
  const bool isSettled = cases.size() == seen && !profile_.hasTrapped(bci(), TrapReason::Bimorphic);
  return isSettled ? betIfComplete(SpeculationKind::Polymorphic) : choice;
}

Node* MethodParser::callByCases(const ResolvedCall& resolved, Nodes arguments, const ReceiverCases& choice) {
  const bool testsMethod = !choice.cases[0].type;
  if (testsMethod) checkInterface(resolved, arguments[0], resolved.requiredInterface);
  std::vector<Edge> edges;
  const Slots slotsBefore = slots_;
  const auto finishPath = [&](Node* result) {
    Slots slots(slots_.begin(), slots_.begin() + static_cast<ptrdiff_t>(depth_));
    slots.push_back(result && result->result != Type::Void ? result : nullptr);
    if (builder_.block) edges.push_back(leave(std::move(slots)));
    slots_ = slotsBefore;
  };
  llvm::SmallVector<Node*> refined(arguments);
  uint64_t remaining = choice.total;
  for (const ReceiverCase& each : choice.cases) {
    remaining -= each.count;
    const Test matches =
        testsMethod ? builder_.compare(Op::Equal, dispatch(resolved, arguments[0]), graph_.address(each.target))
                    : builder_.hasClass(arguments[0], *each.type);
    Block* other = nullptr;
    if (choice.bet && &each == &choice.cases.back())
      guard(matches, *choice.bet, choice.evidence);
    else
      other = builder_.branch(matches, each.count + 1, remaining + 1);
    refined[0] = learn(arguments[0], testsMethod ? stampOfReceiver(*each.target) : Stamp{each.type, true, true});
    finishPath(callExactly(*each.target, refined, static_cast<double>(each.count) / static_cast<double>(choice.total)));
    builder_.block = other;
  }
  if (!choice.bet) finishPath(callVirtually(resolved, arguments));
  if (edges.empty()) return nullptr;
  Slots merged = merge(std::move(edges));
  Node* result = merged.back();
  merged.pop_back();
  restore(merged);
  return result;
}

} // namespace hunch::optimizer
