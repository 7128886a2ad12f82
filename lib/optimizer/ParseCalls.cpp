#include "optimizer/InliningPolicy.h"
#include "optimizer/MethodParser.h"
#include "runtime/Intrinsics.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::optimizer {

using namespace ir;
using bytecode::Opcode;
using runtime::Method;
using runtime::ResolvedCall;

namespace {

/// Among many receivers, one with this share of the calls is still worth a test of its own.
constexpr double kDominantShare = 0.75;

} // namespace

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
    if (resolved->appendix)
      arguments.push_back(
          builder_.readConstant(BasicType::Reference, nullptr, reinterpret_cast<intptr_t>(resolved->appendix)));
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
    checkInterface(resolved, arguments);
    return callExactly(*resolved.method, arguments);
  }
  const Stamp& receiver = arguments[0]->stamp;
  if (receiver.isExact)
    if (Method* target = selectFor(resolved, *receiver.type)) return callExactly(*target, arguments);
  if (!resolved.requiredInterface)
    if (Method* target = findOnlyTarget(*resolved.method, receiver)) return callExactly(*target, arguments);
  // A call that was folded out of a forwarder has a profile of the forwarder's receiver, if any.
  const bool isProfiled = &resolved == runtime::peekCall(method_, bci());
  if (isProfiled && flags_.UseTypeProfile && builder_.compilation.speculates) return callProfiled(resolved, arguments);
  return callVirtually(resolved, arguments);
}

Method* MethodParser::selectFor(const ResolvedCall& resolved, const runtime::Class& receiver) {
  const runtime::Class& needed = resolved.requiredInterface ? *resolved.requiredInterface : *resolved.method->holder;
  return receiver.isSubtypeOf(needed) ? receiver.select(*resolved.method) : nullptr;
}

void MethodParser::checkInterface(const ResolvedCall& resolved, Nodes arguments) {
  if (!resolved.requiredInterface) return;
  require(builder_.isInstance(arguments[0], *resolved.requiredInterface), SpeculationKind::CastSucceeds, [&] {
    raise(runtime::kThrowMissingInterface,
          {builder_.classOf(arguments[0]), graph_.address(resolved.requiredInterface)});
  });
}

Method* MethodParser::findOnlyTarget(Method& method, const Stamp& receiver) {
  if (method.holder->isInterface()) return nullptr;
  const bool knowsMore = receiver.type && !receiver.type->isInterface() && receiver.type->isSubtypeOf(*method.holder);
  Method* target = knowsMore ? receiver.type->select(method) : &method;
  if (target->flags.isFinal() && target->info) return target;
  const bool isOrdinary = target->info && !target->flags.isAbstract() && !target->holder->isInterface();
  if (!isOrdinary || target->isOverridden || !flags_.UseCHA || !mayBet(SpeculationKind::NoOverride)) return nullptr;
  const uint32_t bet = recordBet(SpeculationKind::NoOverride, "no loaded class overrides " + target->qualifiedName());
  graph_.speculations[bet].assumedFinal = target;
  return target;
}

Node* MethodParser::callProfiled(const ResolvedCall& resolved, Nodes arguments) {
  profile::ProfileSnapshot::Types types = profile_.typesAt(bci());
  // The profile mixes all the callers of this method; what cannot come from this one is left out.
  const runtime::Class* known = arguments[0]->stamp.type;
  std::erase_if(types.receivers, [&](const auto& receiver) {
    const bool isPossible = selectFor(resolved, *receiver.type) && (!known || receiver.type->isSubtypeOf(*known));
    if (!isPossible) types.total -= receiver.count;
    return !isPossible;
  });
  if (types.total == 0 || types.receivers.empty()) return callVirtually(resolved, arguments);

  const auto shareOf = [&](uint64_t count) { return static_cast<double>(count) / static_cast<double>(types.total); };
  const SpeculationKind kind = types.receivers.size() == 1 ? SpeculationKind::Monomorphic : SpeculationKind::Bimorphic;
  const bool areFew = types.receivers.size() <= 2 && types.others == 0;
  if (!areFew) types.receivers.resize(shareOf(types.receivers[0].count) >= kDominantShare ? 1 : 0);
  const bool bets = areFew && mayBet(kind);
  std::string evidence;
  for (const auto& [type, count] : types.receivers)
    evidence += fmt::format("{}{} {} times", evidence.empty() ? "" : ", ", type->externalName(), count);

  std::vector<Edge> edges;
  const Slots slotsBefore = slots_;
  const auto finishPath = [&](Node* result) {
    Slots slots(slots_.begin(), slots_.begin() + static_cast<ptrdiff_t>(depth_));
    slots.push_back(result && result->result != Type::Void ? result : nullptr);
    if (builder_.block) edges.push_back(leave(std::move(slots)));
    slots_ = slotsBefore;
  };
  llvm::SmallVector<Node*> refined(arguments);
  uint64_t remaining = types.total;
  for (const auto& [type, count] : types.receivers) {
    remaining -= count;
    const Test matches = builder_.hasClass(arguments[0], *type);
    Block* other = nullptr;
    if (bets && type == types.receivers.back().type)
      guard(matches, kind, evidence);
    else
      other = builder_.branch(matches, count + 1, remaining + 1);
    refined[0] = learn(arguments[0], {type, true, true});
    finishPath(callExactly(*selectFor(resolved, *type), refined, shareOf(count)));
    builder_.block = other;
  }
  if (!bets) finishPath(callVirtually(resolved, arguments));
  if (edges.empty()) return nullptr;

  Slots merged = merge(std::move(edges));
  Node* result = merged.back();
  merged.pop_back();
  restore(merged);
  return result;
}

Node* MethodParser::callVirtually(const ResolvedCall& resolved, Nodes arguments) {
  checkInterface(resolved, arguments);
  return invoke(builder_.emit(Op::Dispatch, Type::Long, {builder_.classOf(arguments[0])}, resolved.method), nullptr,
                arguments);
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

  const double count = static_cast<double>(profile_.callCountAt(bci())) * share;
  const double runs = static_cast<double>(std::max<uint64_t>(profile_.invocations(), 1));
  CallSiteFacts site{static_cast<uint64_t>(count), frequency_ * count / runs, 1, 0, 0};
  for (const MethodParser* scope = this; scope; scope = scope->caller_) {
    site.recursion += &scope->method_ == &target;
    if (!scope->caller_) break;
    site.depth += !scope->method_.isHidden;
    site.frameBytes += scope->method_.interpreterFrameBytes;
  }
  const auto record = [&](InliningVerdict verdict) {
    builder_.compilation.inlining.push_back({{&method_, bci()}, &target, site.depth, verdict.inlines, verdict.reason});
    return verdict.inlines;
  };

  const Intrinsic* intrinsic = intrinsics.find(target);
  if (intrinsic && intrinsic->kind == Intrinsic::Kind::Opaque) {
    record({false, "must stay a call"});
  } else if (intrinsic && flags_.UseIntrinsics) {
    record({true, "intrinsic"});
    return expandIntrinsic(*intrinsic, target, arguments);
  } else if (record(decideInlining(builder_, target, site))) {
    return inlineCall(target, arguments, site.frequency);
  }
  return invoke(graph_.address(&target), &target, arguments);
}

Node* MethodParser::invoke(Node* target, Method* known, Nodes arguments) {
  const std::string_view result = bytecode::resultDescriptorOf(pool().descriptorOf(instruction_.operand));
  Node* node = graph_.newNode(Op::Invoke, typeOf(bytecode::basicTypeOf(result)), {target});
  node->inputs.append(arguments.begin(), arguments.end());
  node->method = known;
  node->stamp = declaredStamp(*method_.holder, result);
  return emitThrowing(node, runtime::ResumeMode::AfterCall);
}

Node* MethodParser::inlineCall(Method& target, Nodes arguments, double frequency) {
  builder_.inlinedBytes += target.code->bytes.size();
  MethodParser callee(builder_, target, this, frequency);
  Node* result = callee.parseBody(arguments);
  Block* returned = builder_.block;
  if (Node* exception = callee.mergeUnwinding()) dispatchException(exception);
  builder_.block = returned;
  return result;
}

} // namespace hunch::optimizer
