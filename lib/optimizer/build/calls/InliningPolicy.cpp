#include "optimizer/build/calls/InliningPolicy.h"

#include "bytecode/ClassFile.h"
#include "runtime/Primitives.h"
#include "support/Log.h"

#include "optimizer/build/guests/GuestCalls.h"
#include <fmt/core.h>

namespace hunch::optimizer {

namespace {

constexpr size_t kTrivialBytes = 6;
constexpr uint64_t kHotCount = 100;
constexpr double kHotFrequency = 0.05;
constexpr double kColdFrequency = 0.001;

/// A loop that runs this often for each call gains nothing from the call being inlined.
constexpr uint64_t kLongLoopIterations = 32;
/// What a call itself costs, in bytes of bytecode.
constexpr size_t kCallBytes = 10;
/// How much better a call must be than one that was inlined, to be worth building the graph again.
constexpr double kBenefitToDisplace = 4;
constexpr size_t kBudgetForForcedMethods = 20'000;
/// For a tree node's own code, which knows no node. There every path through the kinds of node could be inlined.
constexpr size_t kBudgetInForcedMethod = 1000;
constexpr size_t kBytesForGuestStep = 200;
constexpr size_t kNodesForGuestStep = 30;

constexpr unsigned kDeepestForcedLevel = 100;
/// Must fit well within Threads::kStackReserve.
constexpr size_t kMaxRebuiltFrameBytes = 32 * kKiB;

using enum InliningReason;

/// The bounds on hunch.Speculation.ForceInline.
constexpr InliningReason kBounds[] = {PastNodes, PastBytes, PastDepth, PastFrames, PastRecursion};

/// The JDK's annotation of the same name is only a strong hint, as it is to HotSpot.
bool isForcedByLanguage(const runtime::Method& method) {
  return method.forcesInline && method.info &&
         method.revision->file->hasAnnotation(*method.info, runtime::annotation::kForceInline);
}

/// A recursion over a constant, such as the tree of an interpreter, ends where the constant does. One with no constant
/// has nothing to end it, so further copies would only use up the other bounds.
InliningVerdict decideForcedInlining(const runtime::Method& target, const CallSiteFacts& site, size_t totalBytes) {
  if (totalBytes > kBudgetForForcedMethods) return {PastBytes};
  if (site.depth > kDeepestForcedLevel) return {PastDepth};
  const bool mayEnd = target.isHidden || (site.passesConstant && isForcedByLanguage(target));
  if (site.recursion > 1 && !mayEnd) return {isForcedByLanguage(target) ? PastRecursion : TooDeep};
  return {Forced};
}

/// All that has been inlined, with a method of this size. Each of a guest's instructions brings a budget of its own.
size_t bytesWith(const Builder& builder, size_t size) {
  return builder.inlinedBytes + size - std::min(builder.inlinedBytes, kBytesForGuestStep * builder.guestSteps);
}

/// For a call that is forced, or is in an interpreter. Nothing leaves it to its size and its heat.
std::optional<InliningVerdict> decideByLanguage(const Builder& builder, const runtime::Method& target,
                                                const CallSiteFacts& site, size_t totalBytes) {
  const Flags& flags = builder.compilation.flags;
  if (builder.compilation.isForGuest && isPastGuestLimit(builder)) return InliningVerdict{PastNodes};
  if (target.isLanguageHelper && !target.isStatic() && builder.graph.method.isLanguageHelper &&
      !builder.graph.version.isInGuest && !site.passesConstant && totalBytes > kBudgetInForcedMethod)
    return InliningVerdict{BudgetSpent};
  if (target.forcesInline || flags.CompileCommand.forcesInline(target.holder->name, target.name, target.descriptor))
    return decideForcedInlining(target, site, totalBytes);
  // The guest may come to an instruction later, and a call there would be slow for good.
  if (site.isInGuest && std::cmp_less_equal(ClassView::bytecodeBytesOf(target), flags.MaxInlineSize) &&
      site.recursion == 0 && totalBytes <= kBudgetForForcedMethods && !target.isConstructor() && site.frequency == 0)
    return InliningVerdict{Small};
  return std::nullopt;
}

/// How many times the usual size a hot method may have, since much of it will fold. With a constant base or exponent,
/// `Math.pow` loses half of its arithmetic and most of its special cases.
size_t sizeAllowance(const CallSiteFacts& site) {
  if (site.fixesOperand) return 6;
  return site.passesLambda ? 2 : 1;
}

bool inferReceivers(Compilation& compilation) {
  bool hasLearned = false;
  for (const ir::Block* block : compilation.graph.blocks) {
    for (const ir::Node* node : block->nodes) {
      if (!node->isInvoke() || !node->inputs[0]->is(ir::Op::Dispatch)) continue;
      const ir::Node* type = node->inputs[0]->inputs[0];
      if (!type->is(ir::Op::Symbol)) continue;
      hasLearned |= compilation.plan.receivers
                        .emplace(pathOf(compilation.graph.origins, node->origin), type->as<ir::Symbol>().asClass())
                        .second;
    }
  }
  return hasLearned;
}

/// Calls are met in the order of the code, so early ones may use up the budget before a much hotter one is reached. If
/// that has happened, this sets a least benefit for the next build, which the early calls will not meet.
bool shareBudgetByBenefit(Compilation& compilation) {
  std::vector<const InliningDecision*> candidates;
  for (const InliningDecision& decision : compilation.inlining)
    if (decision.verdict.benefit > 0) candidates.push_back(&decision);
  const auto isInlined = [](const InliningDecision* decision) { return decision->verdict.inlines(); };
  if (compilation.isForGuest || compilation.plan.leastBenefit > 0 || llvm::all_of(candidates, isInlined)) return false;
  llvm::sort(candidates, [](const auto* a, const auto* b) { return a->verdict.benefit > b->verdict.benefit; });
  const double bestRefused = (*llvm::find_if_not(candidates, isInlined))->verdict.benefit;
  size_t room = 0;
  for (const InliningDecision* decision : candidates) room += decision->verdict.inlines() ? decision->calleeBytes : 0;
  const auto last = llvm::find_if(llvm::reverse(candidates), isInlined);
  if (last == candidates.rend() || bestRefused < kBenefitToDisplace * (*last)->verdict.benefit ||
      bestRefused < kHotFrequency)
    return false;

  size_t surviving = 0;
  for (const ir::Block* block : compilation.graph.blocks) surviving += block->nodes.size();
  compilation.plan.refund = compilation.inlinedNodes - std::min(surviving, compilation.inlinedNodes);
  for (const InliningDecision* decision : candidates) {
    compilation.plan.leastBenefit = decision->verdict.benefit;
    if (decision->calleeBytes > room) break;
    room -= decision->calleeBytes;
  }
  // What the refused calls call in turn has not been seen yet, and needs room too.
  compilation.plan.leastBenefit =
      std::max(compilation.plan.leastBenefit, bestRefused / (kBenefitToDisplace * kBenefitToDisplace));
  return true;
}

} // namespace

bool reviseInliningPlan(Compilation& compilation) {
  const bool hasReceivers = inferReceivers(compilation);
  const bool hasLoops = std::exchange(compilation.plan.hasNewTailLoops, false);
  return shareBudgetByBenefit(compilation) || hasReceivers || hasLoops;
}

void warnOfForcedCallsLeft(const Compilation& compilation) {
  const runtime::Method& root = compilation.graph.method;
  // A forced method's own code only serves until its callers, which know its constants, are compiled.
  if (!compilation.flags.WarnOnGenericSites || root.forcesInline) return;
  const auto left = llvm::find_if(compilation.inlining, [](const InliningDecision& decision) {
    return llvm::is_contained(kBounds, decision.verdict.reason) && isForcedByLanguage(*decision.callee);
  });
  if (left != compilation.inlining.end())
    warn(fmt::format("{}: the ForceInline method {} stays a call in {}: it is {}", left->call.source(),
                     left->callee->qualifiedName(), root.qualifiedName(), left->verdict.words()));
}

std::optional<InliningReason> findRefusal(Builder& builder, const runtime::MethodVersion& version,
                                          const CallSiteFacts& site) {
  const Flags& flags = builder.compilation.flags;
  const runtime::Method& target = *version.method;
  if (ClassView::bytecodeBytesOf(target) == 0) return NoBytecode;
  if (!flags.Inline) return Off;
  if (target.forbidsInline) return Annotation;
  if (flags.CompileCommand.forbidsInline(target.holder->name, target.name, target.descriptor)) return Command;
  if (!builder.compilation.view.links.isLinked(*target.holder)) return NotLinked;
  if (site.frameBytes + version.interpreterFrameBytes > kMaxRebuiltFrameBytes) return PastFrames;
  return std::nullopt;
}

InliningVerdict decideInlining(Builder& builder, runtime::MethodVersion& version, const CallSiteFacts& site) {
  const Flags& flags = builder.compilation.flags;
  const runtime::Method& target = *version.method;
  View& view = builder.compilation.view;
  const size_t size = ClassView::bytecodeBytesOf(target);
  const size_t total = bytesWith(builder, size);
  if (const std::optional<InliningVerdict> verdict = decideByLanguage(builder, target, site, total)) return *verdict;
  if (site.depth > static_cast<unsigned>(flags.MaxInlineLevel)) return {TooDeep};
  if (site.recursion > static_cast<unsigned>(flags.MaxRecursiveInlineLevel)) return {RecursionTooDeep};
  if (view.profiles.of(version).invocations() == 0 && size > 1) return {NeverExecuted};
  if (size <= kTrivialBytes && total <= kBudgetForForcedMethods) return {Trivial};
  if (site.frequency < kColdFrequency) return {Rare};

  const ProfileView::Activity activity = view.profiles.activityOf(version);
  // A copy of a polished loop would start as a draft again, and forget what the loop's own draft has seen.
  const bool hasLongLoop = activity.backEdges > kLongLoopIterations * activity.invocations;
  if (hasLongLoop && version.isForCall()) return {HasOwnLoop};
  if (hasLongLoop && activity.isPolished && !site.passesLambda) return {HasPolishedLoop};
  if (activity.machineCodeBytes > static_cast<size_t>(flags.InlineSmallCode) && !site.passesLambda)
    return {HasLargeCode};
  const bool isSmall = size <= static_cast<size_t>(flags.MaxInlineSize);
  const bool maySaveObject = site.isOnNewObject && size <= 2 * static_cast<size_t>(flags.MaxInlineSize);
  if (!isSmall && !maySaveObject && (site.count < kHotCount || site.frequency < kHotFrequency)) return {LargeAndCold};
  if (!isSmall && size > static_cast<size_t>(flags.FreqInlineSize) * sizeAllowance(site)) return {TooLarge};

  const Compilation& compilation = builder.compilation;
  // A method's loops make it worth as much as the calls in them.
  const double iterations =
      1 + (static_cast<double>(activity.backEdges) / static_cast<double>(activity.invocations + 1));
  const double benefit = site.frequency * iterations / static_cast<double>(size + kCallBytes);
  if (benefit < compilation.plan.leastBenefit && !isSmall) return {Displaced, benefit};
  const size_t budget = (static_cast<size_t>(flags.NodeCountInliningCutoff) * (isSmall ? 2 : 1)) +
                        compilation.plan.refund + (kNodesForGuestStep * builder.guestSteps);
  if (compilation.inlinedNodes > budget || total > kBudgetForForcedMethods) return {BudgetSpent, benefit};
  return {isSmall ? Small : Hot, benefit};
}

} // namespace hunch::optimizer
