#pragma once

#include "runtime/classes/MethodVersion.h"
#include "support/TrapReason.h"

#include <string>
#include <vector>

namespace hunch::runtime {

class Assumption;
class Class;

// The kinds of bet: enumerator, name in logs, and the reason recorded when one is lost.
// clang-format off
#define HUNCH_SPECULATION_KINDS(V)                        \
  V(PrunedBranch,   "pruned_branch",    UnstableIf)       \
  V(Monomorphic,    "monomorphic_call", ClassCheck)       \
  V(Bimorphic,      "bimorphic_call",   Bimorphic)        \
  V(Polymorphic,    "polymorphic_call", Polymorphic)      \
  V(SameMethod,     "same_method",      Polymorphic)      \
  V(InferredType,   "inferred_type",    SpeculateClassCheck) \
  V(ProfiledType,   "profiled_type",    ClassCheck)       \
  V(CastSucceeds,   "cast_succeeds",    ClassCheck)       \
  V(NoOverride,     "no_override",      Invalidated)      \
  V(OnlyTarget,     "only_target",      Invalidated)      \
  V(UnchangedField, "unchanged_field",  Invalidated)      \
  V(HeapHasRoom,    "heap_has_room",    Invalidated)      \
  V(NonNull,        "non_null",         NullCheck)        \
  V(InRange,        "in_range",         RangeCheck)       \
  V(StoreAccepted,  "store_accepted",   ArrayCheck)       \
  V(NonZeroDivisor, "non_zero_divisor", Div0Check)        \
  V(Unresolved,     "unresolved",       Unloaded)         \
  V(Uninitialized,  "uninitialized",    Uninitialized)    \
  V(NoException,    "no_exception",     Unhandled)        \
  V(Intrinsic,      "intrinsic",        Intrinsic)        \
  V(LoopPredicate,  "loop_predicate",   Predicate)        \
  V(Speculate,      "speculate",        Speculate)        \
  V(PromotedValue,  "promoted_value",   Promotion)        \
  V(PromotedClass,  "promoted_class",   Promotion)        \
  V(NoOverflow,     "no_overflow",      Overflow)         \
  V(Assumption,     "assumption",       Invalidated)      \
  V(StableField,    "stable_field",     Invalidated)      \
  V(PureCall,       "pure_call",        Invalidated)
// clang-format on

enum class SpeculationKind : uint8_t {
#define HUNCH_KIND(enumerator, name, reason) enumerator,
  HUNCH_SPECULATION_KINDS(HUNCH_KIND)
#undef HUNCH_KIND
};

std::string_view nameOf(SpeculationKind kind);
TrapReason reasonOf(SpeculationKind kind);
std::optional<SpeculationKind> parseSpeculationKind(std::string_view name);
/// The kind of bet that goes with a reason that addTrapReason gave. The two have one name.
SpeculationKind pluginKindOf(TrapReason reason);

/// Whether the program vouches for such a bet, so that nothing checks it.
constexpr bool isPromise(SpeculationKind kind) {
  return kind == SpeculationKind::StableField || kind == SpeculationKind::PureCall;
}

/// The class's name without the address that a hidden one has, which differs from run to run.
std::string repeatableNameOf(const Class& type);

/// An instruction in one version of a method.
struct CodePosition {
  MethodVersion* version;
  uint32_t bci;

  Method& method() const { return *version->method; }
  friend bool operator==(CodePosition, CodePosition) = default;

  /// The source file, or "" if the class names none.
  std::string_view file() const;
  /// The source line, or -1.
  int line() const;
  /// "File.java:9", or as much of that as is known.
  std::string source() const;
};

/// One bet that a compilation makes. Guards check most of them; an assumption is watched by the runtime instead.
struct Speculation {
  SpeculationKind kind;
  /// Where the bet is made, then each call through which that method was inlined.
  std::vector<CodePosition> path;
  /// What the profile showed, in words.
  std::string evidence;
  const Assumption* assumption = nullptr;
  /// What will have happened if the assumption breaks, in words.
  std::string breach;
  /// What the program calls a bet that it asked for.
  std::string label;

  /// The same from run to run: "kind@Outer::run:12>Inner::get:3".
  std::string name() const;
};

} // namespace hunch::runtime
