#include "optimizer/build/InliningPolicy.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Code.h"
#include "runtime/Primitives.h"
#include "support/Log.h"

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
constexpr size_t kLargeMachineCode = 5000;
constexpr unsigned kDeepestForcedLevel = 100;
/// Must fit well within Threads::kStackReserve.
constexpr size_t kMaxRebuiltFrameBytes = 32 * kKiB;

/// The bounds of hunch.Speculation.ForceInline, as PrintInlining, the event log and the warning give them.
constexpr std::string_view kPastBytes = "past the bound of 20000 inlined bytes";
constexpr std::string_view kPastDepth = "past the bound of 100 nested calls";
constexpr std::string_view kPastFrames = "past the bound of 32 KiB of inlined frames";
constexpr std::string_view kPastRecursion = "past the bound of 2 copies for recursion with no constant argument";
constexpr std::string_view kBounds[] = {kPastBytes, kPastDepth, kPastFrames, kPastRecursion};

/// The JDK's annotation of the same name is only a strong hint, as it is to HotSpot.
bool isForcedByLanguage(const runtime::Method& method) {
  return method.forcesInline && method.info &&
         method.holder->file->hasAnnotation(*method.info, runtime::annotation::kForceInline);
}

/// A recursion over a constant, such as the tree of an interpreter, ends where the constant does. One with no constant
/// has nothing to end it, so further copies would only use up the other bounds.
InliningVerdict decideForcedInlining(const runtime::Method& target, const CallSiteFacts& site, size_t totalBytes) {
  if (totalBytes > kBudgetForForcedMethods) return {false, kPastBytes};
  if (site.depth > kDeepestForcedLevel) return {false, kPastDepth};
  const bool mayEnd = target.isHidden || (site.passesConstant && isForcedByLanguage(target));
  if (site.recursion > 1 && !mayEnd) return {false, isForcedByLanguage(target) ? kPastRecursion : "too deep"};
  return {true, "forced"};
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
      if (!node->is(ir::Op::Invoke) || !node->inputs[0]->is(ir::Op::Dispatch)) continue;
      const ir::Node* type = node->inputs[0]->inputs[0];
      if (!type->isConstant()) continue;
      InliningPlan::Path path;
      for (const ir::Node* frame = node->state; frame; frame = frame->state)
        path.emplace_back(frame->version, frame->number);
      hasLearned |=
          compilation.plan.receivers.emplace(std::move(path), reinterpret_cast<runtime::Class*>(type->number)).second;
    }
  }
  return hasLearned;
}

/// The calls are met in the order of the code, so the first may have spent what later ones deserved more.
bool shareBudgetByBenefit(Compilation& compilation) {
  std::vector<const InliningDecision*> candidates;
  for (const InliningDecision& decision : compilation.inlining)
    if (decision.benefit > 0) candidates.push_back(&decision);
  const auto isInlined = [](const InliningDecision* decision) { return decision->isInlined; };
  if (compilation.plan.leastBenefit > 0 || llvm::all_of(candidates, isInlined)) return false;
  llvm::sort(candidates, [](const auto* a, const auto* b) { return a->benefit > b->benefit; });
  const double bestRefused = (*llvm::find_if_not(candidates, isInlined))->benefit;
  size_t room = 0;
  for (const InliningDecision* decision : candidates)
    room += decision->isInlined ? decision->callee->code()->bytes.size() : 0;
  const auto last = llvm::find_if(llvm::reverse(candidates), isInlined);
  if (last == candidates.rend() || bestRefused < kBenefitToDisplace * (*last)->benefit || bestRefused < kHotFrequency)
    return false;

  size_t surviving = 0;
  for (const ir::Block* block : compilation.graph.blocks) surviving += block->nodes.size();
  compilation.plan.refund = compilation.inlinedNodes - std::min(surviving, compilation.inlinedNodes);
  for (const InliningDecision* decision : candidates) {
    compilation.plan.leastBenefit = decision->benefit;
    if (decision->callee->code()->bytes.size() > room) break;
    room -= decision->callee->code()->bytes.size();
  }
  // What the refused calls call in turn has not been seen yet, and needs room too.
  compilation.plan.leastBenefit =
      std::max(compilation.plan.leastBenefit, bestRefused / (kBenefitToDisplace * kBenefitToDisplace));
  return true;
}

} // namespace

bool reviseInliningPlan(Compilation& compilation) {
  const bool hasReceivers = inferReceivers(compilation);
  return shareBudgetByBenefit(compilation) || hasReceivers;
}

void warnOfForcedCallsLeft(const Compilation& compilation) {
  const runtime::Method& root = compilation.graph.method;
  // A forced method's own code only serves until its callers, which know its constants, are compiled.
  if (!compilation.flags.WarnOnGenericSites || root.forcesInline) return;
  const auto left = llvm::find_if(compilation.inlining, [](const InliningDecision& decision) {
    return llvm::is_contained(kBounds, decision.reason) && isForcedByLanguage(*decision.callee);
  });
  if (left != compilation.inlining.end())
    warn(fmt::format("{}: the ForceInline method {} stays a call in {}: it is {}", left->call.source(),
                     left->callee->qualifiedName(), root.qualifiedName(), left->reason));
}

InliningVerdict decideInlining(Builder& builder, runtime::MethodVersion& version, const CallSiteFacts& site) {
  const Flags& flags = builder.compilation.flags;
  const runtime::Method& target = *version.method;
  if (!target.code()) return {false, "no bytecode"};
  if (!flags.Inline) return {false, "inlining is off"};
  if (target.forbidsInline) return {false, "forbidden by annotation"};
  if (flags.CompileCommand.forbidsInline(target.holder->name, target.name, target.descriptor))
    return {false, "forbidden by CompileCommand"};
  if (target.holder->state < runtime::ClassState::Linked) return {false, "class not linked"};
  if (site.frameBytes + version.interpreterFrameBytes > kMaxRebuiltFrameBytes) return {false, kPastFrames};

  const size_t size = target.code()->bytes.size();
  const size_t total = builder.inlinedBytes + size;
  if (target.forcesInline || flags.CompileCommand.forcesInline(target.holder->name, target.name, target.descriptor))
    return decideForcedInlining(target, site, total);
  if (site.depth > static_cast<unsigned>(flags.MaxInlineLevel)) return {false, "too deep"};
  if (site.recursion > static_cast<unsigned>(flags.MaxRecursiveInlineLevel)) return {false, "recursion too deep"};
  if (builder.profileOf(version).invocations() == 0 && size > 1) return {false, "never executed"};
  if (size <= kTrivialBytes && total <= kBudgetForForcedMethods) return {true, "trivial"};
  if (site.frequency < kColdFrequency) return {false, "call is rare"};

  const profile::MethodProfile& profile = profile::MethodProfile::of(version);
  if (!version.isMain() && profile.backEdges.count > kLongLoopIterations * profile.invocations.count)
    return {false, "its loop is compiled apart for this caller"};
  if (version.optimizedCodeBytes > kLargeMachineCode && !site.passesLambda)
    return {false, "already compiled into a large method"};
  const bool isSmall = size <= static_cast<size_t>(flags.MaxInlineSize);
  if (!isSmall && (site.count < kHotCount || site.frequency < kHotFrequency))
    return {false, "too large for a cold call"};
  if (!isSmall && size > static_cast<size_t>(flags.FreqInlineSize) * sizeAllowance(site)) return {false, "too large"};

  const Compilation& compilation = builder.compilation;
  // A method's loops make it worth as much as the calls in them.
  const double iterations =
      1 + (static_cast<double>(profile.backEdges.count) / static_cast<double>(profile.invocations.count + 1));
  const double benefit = site.frequency * iterations / static_cast<double>(size + kCallBytes);
  if (benefit < compilation.plan.leastBenefit && !isSmall) return {false, "hotter calls need the budget", benefit};
  const size_t budget =
      (static_cast<size_t>(flags.NodeCountInliningCutoff) * (isSmall ? 2 : 1)) + compilation.plan.refund;
  if (compilation.inlinedNodes > budget || total > kBudgetForForcedMethods) return {false, "budget spent", benefit};
  return {true, isSmall ? "small" : "hot", benefit};
}

} // namespace hunch::optimizer
