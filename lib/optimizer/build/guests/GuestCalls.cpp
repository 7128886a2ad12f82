#include "optimizer/build/guests/GuestCalls.h"

#include "optimizer/Fold.h"
#include "runtime/classes/ClassLoader.h"

namespace hunch::optimizer {

using namespace ir;
using enum InliningReason;

namespace {

// These three are in the guest's instructions, or the inner nodes of its tree.
constexpr size_t kSmallFunction = 24;
constexpr size_t kLargestInlinedFunction = 150;
constexpr size_t kMostInlined = 800;

constexpr uint64_t kHotCalls = 16;
constexpr double kHotFrequency = 0.2;
/// A frame that is passed to a call must be made for real, so a much larger helper is worth inlining then.
constexpr size_t kLargestHelperOfFrame = 2000;
/// For each node that may be left.
constexpr size_t kNodesBeforeFolding = 20;

bool isConstantObject(Node* value) { return unrefined(value)->is(Op::Object); }

bool isFrame(Node* value) {
  value = unrefined(value);
  if (value->is(Op::LoadField) && !value->inputs.empty() && value->result == Type::Ref)
    return isFrame(value->inputs[0]);
  return effectsOf(*value).allocates && !value->is(Op::Box);
}

/// Whether the call is within another of the same method, with no other constant object to work on.
bool repeatsItself(const Scope& scope, const runtime::Method& callee, Nodes arguments) {
  for (const Scope* outer = &scope; outer; outer = outer->caller) {
    const auto isNothingNew = [](Node* now, Node* before) {
      return !isConstantObject(now) || unrefined(now) == unrefined(before);
    };
    if (&outer->method == &callee &&
        (outer->tailLoop.arguments.empty() || llvm::all_of_zip(arguments, outer->tailLoop.arguments, isNothingNew)))
      return true;
    if (outer->whole.function) break;
  }
  return false;
}

} // namespace

bool isPastGuestLimit(const Builder& builder) {
  return builder.graph.nodeCount() > kNodesBeforeFolding * builder.compilation.flags.MaxGuestNodes;
}

InliningVerdict decideGuestCall(Scope& scope, runtime::MethodVersion& callee, const CallSiteFacts& site) {
  Builder& builder = scope.builder;
  if (isPastGuestLimit(builder)) return {PastNodes};
  if (callee.method->forcesInline && site.recursion == 0) return {Forced};
  if (callee.staysPlain || scope.graph.version.whole().staysPlain ||
      builder.compilation.plan.unfoldable.contains(&callee))
    return {LargeGuest};
  if (std::cmp_greater(site.recursion, scope.flags.MaxRecursiveInlineLevel)) return {RecursionTooDeep};
  if (scope.view.profiles.of(callee).invocations() == 0) return {NeverExecuted};
  const size_t size = scope.view.guests.sizeOf(callee);
  if (size > kLargestInlinedFunction) return {LargeGuest};
  if (site.count == 0 || (size > kSmallFunction && (site.count < kHotCalls || site.frequency < kHotFrequency)))
    return {Rare};
  // What is left of the budget goes to ever smaller functions.
  if (builder.inlinedGuestSize + (size > kSmallFunction ? 2 * size : size) > kMostInlined) return {BudgetSpent};
  builder.inlinedGuestSize += size + 1;
  return {GuestCall};
}

std::optional<InliningVerdict> decideGuestHelper(Scope& scope, const runtime::Method& callee, Nodes arguments,
                                                 const CallSiteFacts& site) {
  if (callee.dispatchLoops && !callee.forcesInline) return InliningVerdict{DispatchLoop};
  if (!scope.isInGuest || callee.holder->loader->isBoot() || callee.forcesInline) return std::nullopt;
  if (isPastGuestLimit(scope.builder)) return InliningVerdict{PastNodes};
  auto largest = static_cast<size_t>(scope.flags.MaxInlineSize);
  if (llvm::any_of(arguments, isConstantObject) || callee.unrollsLoops) largest = scope.flags.FreqInlineSize;
  if (llvm::any_of(arguments, isFrame)) largest = kLargestHelperOfFrame;
  // The guest may come to an instruction later, so a call need not have run yet. One that throws stays rare.
  const bool isWanted = site.count != 0 || !bytecode::leadsToThrow(scope.body.code.bytes, scope.bci());
  if (!isWanted || ClassView::bytecodeBytesOf(callee) > largest || repeatsItself(scope, callee, arguments))
    return std::nullopt;
  return InliningVerdict{GuestHelper};
}

} // namespace hunch::optimizer
