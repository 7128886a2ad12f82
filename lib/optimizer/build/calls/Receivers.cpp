#include "optimizer/build/calls/Receivers.h"

#include "optimizer/Stamps.h"
#include "optimizer/build/Checks.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/build/calls/Inliner.h"

#include "optimizer/build/Probes.h"
#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;
using runtime::Class;
using runtime::Method;

namespace {

/// Among many receivers, one with this share of the calls is worth a test of its own.
constexpr double kDominantShare = 0.75;
/// So are those with small methods, if together they have that share.
constexpr size_t kSmallTargetBytes = 70;

bool isSmall(const Method& target) {
  const size_t bytes = ClassView::bytecodeBytesOf(target);
  return bytes != 0 && bytes <= kSmallTargetBytes;
}

Stamp stampOfReceiver(const Method& target) {
  Stamp stamp = stampOfDeclared(target.holder);
  stamp.isNonNull = true;
  return stamp;
}

} // namespace

Node* Receivers::call(Nodes arguments) {
  const Stamp& receiver = arguments[0]->stamp;
  if (Method* target = receiver.isExact ? selectFor(*receiver.type) : nullptr)
    return Inliner(scope_).call(*target, arguments);
  llvm::SmallVector<Node*> refined(arguments);
  if (Method* target = findOnlyTarget(refined[0])) return Inliner(scope_).call(*target, refined);
  if (const std::optional<Choice> inferred = chooseInferred()) return callByCases(arguments, *inferred);
  const Choice choice = chooseByProfile(receiver);
  if (choice.bet != SpeculationKind::Monomorphic)
    if (const std::optional<Choice> settled = chooseSettled(arguments[0])) return callByCases(arguments, *settled);
  return choice.cases.empty() ? callVirtually(arguments) : callByCases(arguments, choice);
}

Method* Receivers::selectFor(const Class& receiver) const {
  const Class& needed = resolved_.requiredInterface ? *resolved_.requiredInterface : *resolved_.method->holder;
  return receiver.isSubtypeOf(needed) ? receiver.select(*resolved_.method) : nullptr;
}

Method* Receivers::findOnlyTarget(Node*& receiver) {
  Method& method = *resolved_.method;
  const Class* known = receiver->stamp.type;
  Method* declared =
      known && !known->isInterface() && known->isSubtypeOf(*method.holder) ? known->select(method) : &method;
  if (!declared->info) return nullptr;
  if (declared->holder->isInterface()) declared = &method;
  const bool isOpen = declared->flags.isAbstract() || declared->holder->isInterface();
  Method* target = isOpen ? scope_.view.classes.firstTargetOf(*declared) : declared;
  if (!target || !target->info || target->flags.isAbstract()) return nullptr;
  if (method.holder->isInterface() && !target->flags.isPublic()) return nullptr;

  if (!declared->flags.isFinal() && !declared->holder->flags.isFinal()) {
    Bets bets(scope_);
    const SpeculationKind kind = isOpen ? SpeculationKind::OnlyTarget : SpeculationKind::NoOverride;
    const runtime::Assumption* assumption = scope_.view.classes.oneTargetAssumption(*declared);
    if (!assumption || !scope_.flags.UseCHA || !bets.allows(kind)) return nullptr;
    const std::string name = declared->qualifiedName();
    if (isOpen)
      bets.assume(kind, *assumption, "every loaded class selects " + target->qualifiedName(),
                  name + " got a second implementation");
    else
      bets.assume(kind, *assumption, "no loaded class overrides " + name, name + " was overridden");
  }

  scope_.view.links.use(target->holder);

  // The verifier lets any object pass for an interface, so the receiver needs a test. Every class that implements the
  // interface extends the target's class here, and a class is quicker to test for.
  Class* interface = resolved_.requiredInterface;
  const bool testsClass = interface && declared->holder->isInterface() && target->holder->isSubtypeOf(*interface) &&
                          !(known && known->isSubtypeOf(*interface));
  Checks(scope_).requireInterface(resolved_, receiver, testsClass ? target->holder : interface);
  receiver = scope_.frame.learn(receiver, stampOfReceiver(*target));
  return target;
}

std::optional<Receivers::Choice> Receivers::chooseInferred() const {
  const InliningPlan& plan = scope_.builder.compilation.plan;
  if (plan.receivers.empty() || !Bets(scope_).allows(SpeculationKind::InferredType)) return std::nullopt;
  const auto found = plan.receivers.find(scope_.path());
  Method* target = found != plan.receivers.end() ? selectFor(*found->second) : nullptr;
  if (!target) return std::nullopt;
  return Choice{
      {{found->second, target, 1}}, 1, SpeculationKind::InferredType, "can only be a " + found->second->externalName()};
}

std::optional<Receivers::Choice> Receivers::chooseSettled(Node* receiver) const {
  const auto settled = Probes(scope_).findSettledClass(receiver);
  Method* target = settled ? selectFor(*settled->first) : nullptr;
  if (!target) return std::nullopt;
  return Choice{{{settled->first, target, 1}}, 1, SpeculationKind::SettledType, settled->second};
}

Receivers::Choice Receivers::chooseByProfile(const Stamp& receiver) const {
  // For a call that was folded out of a forwarder, the instruction's profile is of the forwarder's receiver.
  const bool isProfiled = &resolved_ == scope_.view.links.callAt(scope_.method, scope_.bci());
  if (!isProfiled || !scope_.flags.UseTypeProfile || !scope_.builder.compilation.speculates) return {};

  const profile::ProfileSnapshot::Types types = scope_.profile().typesAt(scope_.bci());
  Choice choice{.total = types.others};
  auto& cases = choice.cases;
  for (const auto& [type, count] : types.receivers) {
    // The profile may mix many callers of this method; what cannot come from this one is left out.
    Method* target = selectFor(*type);
    if (!target || count == 0 || (receiver.type && !type->isSubtypeOf(*receiver.type))) continue;
    cases.push_back({type, target, count});
    choice.total += count;
    choice.evidence += fmt::format("{}{} {} times", choice.evidence.empty() ? "" : ", ", type->externalName(), count);
  }
  if (cases.empty()) return {};

  const auto betIfComplete = [&](SpeculationKind kind) {
    if (types.others == 0 && Bets(scope_).allows(kind)) choice.bet = kind;
    return choice;
  };
  const size_t mostCases = scope_.flags.UseBimorphicInlining ? SIZE_MAX : 1;
  const bool areFew = cases.size() <= std::min<size_t>(2, mostCases) && types.others == 0;
  const bool shareTarget =
      cases.size() > 1 && llvm::all_of(cases, [&](const Case& each) { return each.target == cases[0].target; });
  if (shareTarget && !(areFew && isSmall(*cases[0].target))) {
    cases = {{nullptr, cases[0].target, choice.total - (types.others / 2)}};
    return betIfComplete(SpeculationKind::SameMethod);
  }
  if (areFew) return betIfComplete(cases.size() == 1 ? SpeculationKind::Monomorphic : SpeculationKind::Bimorphic);

  const auto isDominant = [&](uint64_t count) {
    return static_cast<double>(count) >= kDominantShare * static_cast<double>(choice.total);
  };
  const size_t seen = cases.size();
  llvm::erase_if(cases, [&](const Case& each) { return !isSmall(*each.target) && !isDominant(each.count); });
  if (cases.size() > mostCases) cases.resize(mostCases);
  uint64_t covered = 0;
  for (const Case& each : cases) covered += each.count;
  if (!isDominant(covered)) return {};
  // A call that has already outgrown a bet on two classes is likely to meet yet more.
  const bool isSettled = cases.size() == seen && !scope_.profile().hasTrapped(scope_.bci(), TrapReason::Bimorphic);
  return isSettled ? betIfComplete(SpeculationKind::Polymorphic) : choice;
}

Node* Receivers::callByCases(Nodes arguments, const Choice& choice) {
  Builder& builder = scope_.builder;
  AbstractFrame& frame = scope_.frame;
  const bool testsMethod = !choice.cases[0].type;
  if (testsMethod) Checks(scope_).requireInterface(resolved_, arguments[0], resolved_.requiredInterface);

  std::vector<Edge> edges;
  const AbstractFrame::Contents before = frame.save();
  const auto finishPath = [&](Node* result) {
    Slots slots = frame.slots();
    slots.push_back(result && result->result != Type::Void ? result : nullptr);
    if (builder.block) edges.push_back(leave(builder, std::move(slots)));
    frame.restore(before);
  };

  llvm::SmallVector<Node*> refined(arguments);
  uint64_t remaining = choice.total;
  for (const Case& each : choice.cases) {
    remaining -= each.count;
    const Test matches = testsMethod
                             ? builder.compare(Op::Equal, dispatch(arguments[0]), scope_.graph.symbolOf(*each.target))
                             : builder.hasClass(arguments[0], *each.type);
    Block* other = nullptr;
    if (choice.bet && &each == &choice.cases.back())
      Bets(scope_).guard(matches, *choice.bet, choice.evidence);
    else
      other = builder.branch(matches, each.count + 1, remaining + 1);
    refined[0] = frame.learn(arguments[0], testsMethod ? stampOfReceiver(*each.target) : Stamp{each.type, true, true});
    const double share = static_cast<double>(each.count) / static_cast<double>(choice.total);
    finishPath(Inliner(scope_).call(*each.target, refined, share));
    builder.block = other;
  }
  if (!choice.bet) finishPath(callVirtually(arguments));
  if (edges.empty()) return nullptr;

  Slots merged = merge(builder, std::move(edges));
  Node* result = merged.back();
  merged.pop_back();
  frame.setSlots(merged);
  return result;
}

Node* Receivers::callVirtually(Nodes arguments) {
  Checks(scope_).requireInterface(resolved_, arguments[0], resolved_.requiredInterface);
  return CallEmitter(scope_).invoke(dispatch(arguments[0]), arguments);
}

Node* Receivers::dispatch(Node* receiver) {
  Builder& builder = scope_.builder;
  return builder.emit(Op::Dispatch, Type::Long, {builder.classOf(receiver)}, NamedMethod{resolved_.method});
}

} // namespace hunch::optimizer
