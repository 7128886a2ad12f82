#include "optimizer/Extensions.h"
#include "optimizer/Fold.h"
#include "optimizer/build/InliningPolicy.h"
#include "optimizer/build/MethodParser.h"
#include "profile/Contexts.h"
#include "runtime/Intrinsics.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;
using runtime::Method;
using runtime::MethodVersion;
using runtime::ResolvedCall;

constexpr uint64_t kCallsToTrustCopy = 50;

void MethodParser::parseCall() {
  const ResolvedCall* resolved = runtime::peekCall(method_, bci());
  if (!resolved && trap(SpeculationKind::Unresolved)) return;
  if (resolved && resolved->dispatch == runtime::Dispatch::Static && !requireInitialized(*resolved->method->holder))
    return;

  const bool hasReceiver = instruction_.opcode != Opcode::Invokestatic && instruction_.opcode != Opcode::Invokedynamic;
  depth_ -= bytecode::parameterSlotsOf(pool().descriptorOf(instruction_.operand)) + (hasReceiver ? 1 : 0);
  llvm::SmallVector<Node*> arguments;
  for (size_t i = depth_; i < depthBefore_; ++i)
    if (slots_[i]) arguments.push_back(slots_[i]);

  Node* result = nullptr;
  if (resolved) {
    if (hasReceiver) arguments[0] = requireNonNull(arguments[0]);
    if (parsePrimitive(*resolved->method, arguments)) return;
    if (resolved->appendix)
      arguments.push_back(builder_.readConstant(BasicType::Reference, nullptr,
                                                reinterpret_cast<intptr_t>(resolved->appendix.address())));
    result = call(*resolved, arguments);
  } else {
    // A method ignores an argument that it does not take, so the appendix is passed whether or not there is one.
    Node* target = callLinker(runtime::kLinkCall, Type::Long, {hasReceiver ? arguments[0] : graph_.zero(Type::Ref)});
    arguments.push_back(builder_.emit(Op::LoadThread, Type::Ref));
    arguments.back()->number = runtime::kAppendixOffset;
    result = invoke(target, nullptr, arguments);
  }
  if (builder_.block && result && result->result != Type::Void) push(result);
}

Node* MethodParser::call(const ResolvedCall& resolved, Nodes arguments) {
  if (!resolved.dispatches()) {
    checkInterface(resolved, arguments[0], resolved.requiredInterface);
    return callExactly(*resolved.method, arguments);
  }
  const Stamp& receiver = arguments[0]->stamp;
  if (receiver.isExact)
    if (Method* target = selectFor(resolved, *receiver.type)) return callExactly(*target, arguments);
  llvm::SmallVector<Node*> refined(arguments);
  if (Method* target = findOnlyTarget(resolved, refined[0])) return callExactly(*target, refined);
  const ReceiverCases choice = chooseCases(resolved, receiver);
  return choice.cases.empty() ? callVirtually(resolved, arguments) : callByCases(resolved, arguments, choice);
}

Method* MethodParser::selectFor(const ResolvedCall& resolved, const runtime::Class& receiver) {
  const runtime::Class& needed = resolved.requiredInterface ? *resolved.requiredInterface : *resolved.method->holder;
  return receiver.isSubtypeOf(needed) ? receiver.select(*resolved.method) : nullptr;
}

void MethodParser::checkInterface(const ResolvedCall& resolved, Node* receiver, runtime::Class* tested) {
  if (!resolved.requiredInterface) return;
  require(builder_.isInstance(receiver, *tested), SpeculationKind::CastSucceeds, [&] {
    raise(runtime::kThrowMissingInterface, {builder_.classOf(receiver), graph_.address(resolved.requiredInterface)});
  });
}

Node* MethodParser::dispatch(const ResolvedCall& resolved, Node* receiver) {
  return builder_.emit(Op::Dispatch, Type::Long, {builder_.classOf(receiver)}, resolved.method);
}

Node* MethodParser::callVirtually(const ResolvedCall& resolved, Nodes arguments) {
  checkInterface(resolved, arguments[0], resolved.requiredInterface);
  return invoke(dispatch(resolved, arguments[0]), nullptr, arguments);
}

Node* MethodParser::callExactly(Method& target, Nodes arguments, double share) {
  const Intrinsics& intrinsics = builder_.compilation.intrinsics;
  arguments = arguments.take_front(target.argumentCount);
  if (target.forward && intrinsics.foldForwarder) {
    std::optional<ResolvedCall> folded;
    {
      const runtime::RunningScope running(builder_.compilation.thread);
      folded =
          intrinsics.foldForwarder(target, Builder::objectOf(arguments.front()), Builder::objectOf(arguments.back()));
    }
    if (folded) {
      llvm::SmallVector<Node*> passed(arguments);
      if (!folded->method->isStatic()) passed[0] = requireNonNull(passed[0]);
      return call(*folded, passed);
    }
  }

  if (Node* folded = target.primitive == runtime::Primitive::Pure ? foldPureCall(target, arguments) : nullptr)
    return folded;
  llvm::SmallVector<Node*> revised(arguments);
  for (const auto& speculator : builder_.compilation.extensions.speculators)
    speculator(CallSite(*this, builder_, {&version_, bci()}, target, revised));
  arguments = revised;

  MethodVersion& profiled = profiledFor(target);
  const CallSiteFacts site = describeCall(profiled, arguments, share);
  const auto record = [&](InliningVerdict verdict) {
    builder_.compilation.inlining.push_back({{&version_, bci()},
                                             &target,
                                             site.depth,
                                             verdict.inlines,
                                             verdict.reason,
                                             verdict.benefit,
                                             builder_.inliningDepth});
    return verdict.inlines;
  };
  const Intrinsic* intrinsic = intrinsics.find(target);
  if (const std::optional<Node*> result = intrinsic && (flags_.UseIntrinsics || intrinsic->isRequired())
                                              ? expandIntrinsic(*intrinsic, target, arguments)
                                              : std::nullopt) {
    record({true, InliningDecision::kIntrinsic});
    return *result;
  }
  if (record(decideInlining(builder_, profiled, site))) return inlineCall(profiled, arguments, site.frequency);
  MethodVersion& called = target.sharing == runtime::Sharing::Loop ? profiled : target.main;
  return invoke(graph_.address(&called), &called, arguments);
}

MethodVersion& MethodParser::profiledFor(Method& target) {
  if (!profile::mayRunOwnVersion(version_, target)) return target.main;
  // This call may not have run since its target was found to be shared.
  if (target.sharing == runtime::Sharing::Loop)
    return profile::selectForContext(version_, bci(), target, profile::MethodProfile::of(version_).linksAt(bci()));
  const profile::ContextLink* link = profile::findContext(version_, bci(), target);
  const bool isInformed = link && link->own && builder_.profileOf(*link->own).invocations() >= kCallsToTrustCopy;
  return isInformed ? *link->own : target.main;
}

CallSiteFacts MethodParser::describeCall(const MethodVersion& target, Nodes arguments, double share) const {
  const double count = static_cast<double>(profile_.callCountAt(bci())) * share;
  const double runs = static_cast<double>(std::max<uint64_t>(profile_.invocations(), 1));
  const auto isLambda = [](const Node* argument) { return argument->stamp.isExact && argument->stamp.type->isHidden; };
  const auto isReal = [](const Node* argument) { return isFloatingPoint(argument->result); };
  const bool passesConstant = llvm::any_of(
      arguments, [](Node* argument) { return argument->isConstant() || unrefined(argument)->is(Op::Object); });
  CallSiteFacts site{.count = static_cast<uint64_t>(count),
                     .frequency = frequency_ * count / runs,
                     .depth = 1,
                     .passesConstant = passesConstant,
                     .passesLambda = llvm::any_of(arguments, isLambda),
                     .fixesOperand = passesConstant && llvm::all_of(arguments, isReal)};
  // A forced helper that is met again inside an ordinary method is not recursing by itself: that method has the say.
  bool mayRecurse = true;
  for (const MethodParser* scope = this; scope; scope = scope->caller_) {
    mayRecurse &= !target.method->forcesInline || scope->method_.forcesInline;
    site.recursion += mayRecurse && &scope->version_ == &target;
    if (!scope->caller_) break;
    site.depth += !scope->method_.isHidden && scope->version_.isMain();
    site.frameBytes += scope->version_.interpreterFrameBytes;
  }
  return site;
}

Node* MethodParser::invoke(Node* target, MethodVersion* known, Nodes arguments) {
  const std::string_view result = bytecode::resultDescriptorOf(pool().descriptorOf(instruction_.operand));
  Node* node = graph_.newNode(Op::Invoke, typeOf(bytecode::basicTypeOf(result)), {target});
  node->inputs.append(arguments.begin(), arguments.end());
  node->version = known;
  node->stamp = declaredStamp(*method_.holder, result);
  return emitThrowing(node, runtime::ResumeMode::AfterCall);
}

Node* MethodParser::inlineCall(MethodVersion& target, Nodes arguments, double frequency) {
  builder_.inlinedBytes += target.code().bytes.size();
  MethodParser callee(builder_, target, this, frequency);
  ++builder_.inliningDepth;
  Node* result = callee.parseBody(arguments);
  --builder_.inliningDepth;
  Block* returned = builder_.block;
  if (Node* exception = callee.mergeUnwinding()) dispatchException(exception);
  builder_.block = returned;
  return result;
}

} // namespace hunch::optimizer
