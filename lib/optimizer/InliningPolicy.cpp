#include "optimizer/InliningPolicy.h"

#include "bytecode/Code.h"

namespace hunch::optimizer {

namespace {

constexpr size_t kTrivialBytes = 6;
constexpr uint64_t kHotCount = 100;
constexpr double kHotFrequency = 0.05;
constexpr double kColdFrequency = 0.001;

// LLVM takes about 0.1 ms for each instruction that it is given, so the budgets are tighter than HotSpot's.
constexpr size_t kBudgetForLargeMethods = 2500;
constexpr size_t kBudgetForSmallMethods = 5000;
constexpr size_t kBudgetForForcedMethods = 20'000;
constexpr size_t kLargeMachineCode = 5000;
constexpr unsigned kDeepestForcedLevel = 100;
/// Must fit well within Threads::kStackReserve.
constexpr size_t kMaxRebuiltFrameBytes = 32 * kKiB;

} // namespace

InliningVerdict decideInlining(Builder& builder, runtime::Method& target, const CallSiteFacts& site) {
  const Flags& flags = builder.compilation.flags;
  if (!target.code) return {false, "no bytecode"};
  if (!flags.Inline) return {false, "inlining is off"};
  if (target.forbidsInline) return {false, "forbidden by annotation"};
  if (flags.CompileCommand.forbidsInline(target.holder->name, target.name, target.descriptor))
    return {false, "forbidden by CompileCommand"};
  if (target.holder->state < runtime::ClassState::Linked) return {false, "class not linked"};
  if (site.frameBytes + target.interpreterFrameBytes > kMaxRebuiltFrameBytes) return {false, "frames too large"};

  const size_t size = target.code->bytes.size();
  const size_t total = builder.inlinedBytes + size;
  if (target.forcesInline || flags.CompileCommand.forcesInline(target.holder->name, target.name, target.descriptor)) {
    if (total > kBudgetForForcedMethods) return {false, "budget spent"};
    if (site.depth > kDeepestForcedLevel || (site.recursion > 1 && !target.isHidden)) return {false, "too deep"};
    return {true, "forced"};
  }
  if (site.depth > static_cast<unsigned>(flags.MaxInlineLevel)) return {false, "too deep"};
  if (site.recursion > static_cast<unsigned>(flags.MaxRecursiveInlineLevel)) return {false, "recursion too deep"};
  if (builder.profileOf(target).invocations() == 0 && size > 1) return {false, "never executed"};
  if (size <= kTrivialBytes && total <= kBudgetForForcedMethods) return {true, "trivial"};
  if (site.frequency < kColdFrequency) return {false, "call is rare"};

  if (target.optimizedCodeBytes > kLargeMachineCode) return {false, "already compiled into a large method"};
  const bool isSmall = size <= static_cast<size_t>(flags.MaxInlineSize);
  if (total > (isSmall ? kBudgetForSmallMethods : kBudgetForLargeMethods)) return {false, "budget spent"};
  if (isSmall) return {true, "small"};
  if (site.count < kHotCount || site.frequency < kHotFrequency) return {false, "too large for a cold call"};
  if (size > static_cast<size_t>(flags.FreqInlineSize)) return {false, "too large"};
  return {true, "hot"};
}

} // namespace hunch::optimizer
