#pragma once

#include "runtime/code/Speculation.h"

#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace hunch::optimizer {

// Why a call was inlined or not: the enumerator, whether it was, and the words of -XX:+PrintInlining and the event log.
// The four that name a bound are those on hunch.Speculation.ForceInline.
// clang-format off
#define HUNCH_INLINING_REASONS(V) \
  V(Intrinsic,        true,  "intrinsic") \
  V(Forced,           true,  "forced") \
  V(Trivial,          true,  "trivial") \
  V(Small,            true,  "small") \
  V(Hot,              true,  "hot") \
  V(TailLoop,         true,  "tail call that closes a loop") \
  V(GuestHelper,      true,  "part of the guest's interpreter") \
  V(GuestCall,        true,  "hot guest function") \
  V(NoBytecode,       false, "no bytecode") \
  V(Off,              false, "inlining is off") \
  V(Annotation,       false, "forbidden by annotation") \
  V(Command,          false, "forbidden by CompileCommand") \
  V(NotLinked,        false, "class not linked") \
  V(TooDeep,          false, "too deep") \
  V(RecursionTooDeep, false, "recursion too deep") \
  V(NeverExecuted,    false, "never executed") \
  V(Rare,             false, "call is rare") \
  V(HasOwnLoop,       false, "its loop is compiled apart for this caller") \
  V(HasPolishedLoop,  false, "its loop has been polished already") \
  V(HasLargeCode,     false, "already compiled into a large method") \
  V(LargeAndCold,     false, "too large for a cold call") \
  V(TooLarge,         false, "too large") \
  V(Displaced,        false, "hotter calls need the budget") \
  V(BudgetSpent,      false, "budget spent") \
  V(UnknownObject,    false, "the object that it is specialized on is not a constant") \
  V(LargeGuest,       false, "guest function too large") \
  V(DispatchLoop,     false, "has a dispatch loop") \
  V(PastNodes,        false, "past the bound on the size of a guest function") \
  V(PastBytes,        false, "past the bound of 20000 inlined bytes") \
  V(PastDepth,        false, "past the bound of 100 nested calls") \
  V(PastFrames,       false, "past the bound of 32 KiB of inlined frames") \
  V(PastRecursion,    false, "past the bound of 2 copies for recursion with no constant argument")
// clang-format on

enum class InliningReason : uint8_t {
#define HUNCH_REASON(name, ...) name,
  HUNCH_INLINING_REASONS(HUNCH_REASON)
#undef HUNCH_REASON
};

struct InliningVerdict {
  InliningReason reason;
  /// Calls saved for each byte inlined, where the budget had a say. Otherwise 0.
  double benefit = 0;

  bool inlines() const;
  std::string_view words() const;
};

struct InliningDecision {
  runtime::CodePosition call;
  const runtime::Method* callee;
  const runtime::MethodVersion* version; ///< Of the callee.
  size_t calleeBytes;
  unsigned depth;
  /// The calls through which the caller was inlined. Unlike `depth`, it counts hidden methods and calls' own versions.
  unsigned level;
  InliningVerdict verdict;
};

/// An instruction, then each call through which its method was inlined.
using InliningPath = std::vector<runtime::CodePosition>;

/// What earlier builds of a graph have shown, for the next one to use. It never affects what the code computes.
struct InliningPlan {
  /// By call: the receivers whose class became known only after the graph was built.
  std::map<InliningPath, runtime::Class*> receivers;
  /// The methods that tail calls lead back to, each by the path to its first instruction. The set has the references
  /// among its arguments that differ on the way back.
  std::map<InliningPath, std::set<size_t>> tailLoops;
  bool hasNewTailLoops = false;
  /// The slots, each after the bci of its merge point, that hold different values on the ways to one guest position.
  std::set<std::tuple<const runtime::Method*, uint32_t, size_t>> varyingSlots;
  /// The loops of @Unroll methods that have too many turns, each by its method and the bci of its head.
  std::set<std::pair<const runtime::Method*, uint32_t>> rolledLoops;
  /// The versions whose dispatch loops could not be folded where they were inlined.
  std::set<const runtime::MethodVersion*> unfoldable;
  /// One of those three has grown, and the graph that is being built is of no use.
  bool isStale = false;
  /// Calls below this leave the budget to better ones.
  double leastBenefit = 0;
  /// The nodes that were built, and then folded away.
  size_t refund = 0;
};

} // namespace hunch::optimizer
