#include "optimizer/build/calls/Inliner.h"

#include "optimizer/Fold.h"
#include "optimizer/bets/CallSite.h"
#include "optimizer/build/BytecodeWalker.h"
#include "optimizer/build/Checks.h"
#include "optimizer/build/Exceptions.h"
#include "optimizer/build/Probes.h"
#include "optimizer/build/calls/CallEmitter.h"
#include "optimizer/build/calls/Calls.h"
#include "optimizer/build/calls/TailLoops.h"
#include "optimizer/build/guests/GuestCalls.h"
#include "optimizer/intrinsics/Intrinsics.h"
#include "optimizer/intrinsics/Primitives.h"
#include "runtime/guests/Specializations.h"

namespace hunch::optimizer {

using namespace ir;
using runtime::Method;
using runtime::MethodVersion;

namespace {

/// As on HotSpot, only a static method that returns nothing and does nothing can be one.
bool isBlackhole(const Flags& flags, const Method& method) {
  return method.isStatic() && method.resultType == BasicType::Void && !method.flags.isSynchronized() &&
         ClassView::bytecodeBytesOf(method) == 1 &&
         flags.CompileCommand.has(CompileCommands::Verb::Blackhole, method.holder->name, method.name,
                                  method.descriptor);
}

} // namespace

Node* Inliner::call(Method& target, Nodes arguments, double share) {
  if (target.replacement) return call(target.latest(), arguments, share);
  View& view = scope_.view;
  llvm::SmallVector<Node*> passed(arguments.take_front(target.argumentCount));
  if (const auto folded =
          target.forward ? view.constants.foldForwarder(target, passed.front(), passed.back()) : std::nullopt) {
    if (!folded->method->isStatic()) passed[0] = Checks(scope_).requireNonNull(passed[0]);
    return callResolved(scope_, *folded, passed);
  }
  if (Node* result = foldPureCall(scope_, target, passed)) return result;

  const std::optional<Node*> substituted = substitute(target, passed);
  MethodVersion& profiled = chooseVersion(target, passed);
  const CallSiteFacts site = describe(profiled, passed, share);
  InliningVerdict verdict = substituted ? InliningVerdict{InliningReason::Intrinsic} : decide(profiled, passed, site);
  // A forced recursion is unrolled for as long as its bounds allow, since each copy may have constants of its own.
  if (!substituted && scope_.isAtTailCall && verdict.reason != InliningReason::Forced && scope_.flags.Inline)
    if (const std::optional<InliningReason> looped = TailLoops(scope_).close(profiled, passed)) verdict = {*looped};
  scope_.builder.compilation.inlining.push_back({scope_.position(), &target, &profiled,
                                                 ClassView::bytecodeBytesOf(target), site.depth,
                                                 scope_.builder.inliningDepth, verdict});
  if (substituted) return *substituted;
  if (verdict.reason == InliningReason::TailLoop) return nullptr;
  if (verdict.inlines()) return inlineBody(profiled, passed, site.frequency);
  Probes(scope_).count(Probes::Purpose::Call, &target);
  const bool hasOwnCode = profiled.function || (profiled.isForCall() && view.profiles.compilesEachVersion(target));
  return CallEmitter(scope_).invoke(hasOwnCode ? profiled : target.main, passed);
}

MethodVersion& Inliner::chooseVersion(Method& target, Nodes arguments) const {
  if (!target.specializations) return scope_.view.profiles.versionFor(scope_.position(), target);
  Node* object = unrefined(arguments[target.specializations->argument]);
  MethodVersion* own = object->is(Op::Object) ? scope_.view.constants.versionFor(target, object) : nullptr;
  return own ? *own : target.main;
}

InliningVerdict Inliner::decide(MethodVersion& target, Nodes arguments, const CallSiteFacts& site) const {
  if (const std::optional<InliningReason> refusal = findRefusal(scope_.builder, target, site)) return {*refusal};
  if (target.function) return decideGuestCall(scope_, target, site);
  if (target.method->specializations) return {InliningReason::UnknownObject};
  const std::optional<InliningVerdict> verdict = decideGuestHelper(scope_, *target.method, arguments, site);
  return verdict ? *verdict : decideInlining(scope_.builder, target, site);
}

std::optional<Node*> Inliner::substitute(Method& target, llvm::MutableArrayRef<Node*> arguments) {
  if (isBlackhole(scope_.flags, target)) {
    for (Node* argument : arguments) scope_.builder.emit(Op::KeepAlive, Type::Void, {argument});
    return nullptr;
  }
  if (Node* result = offerToBets(scope_, target, arguments)) return result;
  const codegen::Intrinsic* intrinsic = scope_.view.classes.intrinsicOf(target);
  if (!intrinsic || (!scope_.flags.UseIntrinsics && !intrinsic->isRequired())) return std::nullopt;
  return expandIntrinsic({scope_, *intrinsic, target, arguments});
}

CallSiteFacts Inliner::describe(const MethodVersion& target, Nodes arguments, double share) const {
  const double count = static_cast<double>(scope_.profile().callCountAt(scope_.bci())) * share;
  const double runs = static_cast<double>(std::max<uint64_t>(scope_.profile().invocations(), 1));
  const auto isLambda = [](const Node* argument) { return argument->stamp.isExact && argument->stamp.type->isHidden; };
  const auto isReal = [](const Node* argument) { return isFloatingPoint(argument->result); };
  const bool passesConstant = llvm::any_of(arguments, isKnownValue);
  CallSiteFacts site{.count = static_cast<uint64_t>(count),
                     .frequency = scope_.frequency * count / runs,
                     .depth = 1,
                     .passesConstant = passesConstant,
                     .passesLambda = llvm::any_of(arguments, isLambda),
                     .isOnNewObject = !target.method->isStatic() && effectsOf(*unrefined(arguments[0])).allocates,
                     .fixesOperand = passesConstant && llvm::all_of(arguments, isReal),
                     .isInGuest = scope_.isInGuest};
  // The draft's counts are later, and of this path alone.
  const Probes probes(scope_);
  if (const std::optional<uint64_t> calls = probes.countOf(Probes::Purpose::Call, target.method);
      calls && probes.entries() != 0) {
    site.count = *calls;
    site.frequency = static_cast<double>(*calls) / static_cast<double>(probes.entries());
  }
  // Take a forced helper that calls an ordinary method, which calls the helper again. The limits on the ordinary
  // method end that recursion, so the helper's earlier activation is not counted.
  bool mayRecurse = true;
  for (const Scope* scope = &scope_; scope; scope = scope->caller) {
    mayRecurse &= !target.method->forcesInline || scope->method.forcesInline;
    site.recursion += mayRecurse && &scope->whole == &target;
    if (!scope->caller) break;
    const bool isNode = scope->isInGuest && !target.method->forcesInline; // A tree may be as deep as its frames allow.
    site.depth += !scope->method.isHidden && !scope->version().isForCall() && !isNode;
    site.frameBytes += scope->version().interpreterFrameBytes;
  }
  return site;
}

Node* Inliner::inlineBody(MethodVersion& target, Nodes arguments, double frequency) {
  Builder& builder = scope_.builder;
  Scope callee(builder, target, &scope_, frequency);
  if (callee.isInGuest)
    ++builder.guestSteps;
  else
    builder.inlinedBytes += callee.body.code.bytes.size();
  ++builder.inliningDepth;
  Node* result = BytecodeWalker(callee).walkMethod(arguments);
  --builder.inliningDepth;
  builder.graph.currentOrigin = callee.callOrigin;
  // Such a helper may be there only to call `position`.
  if (target.method->isStatic() && target.method->resultType == BasicType::Void && callee.isInGuest && !target.function)
    scope_.frame.guestLine = callee.frame.guestLine;
  Block* returned = builder.block;
  if (Node* exception = Exceptions(callee).mergeUnwinding()) Exceptions(scope_).dispatch(exception);
  builder.block = returned;
  return result;
}

} // namespace hunch::optimizer
