#pragma once

// Every kind of bet, one to a row. docs/internals.md shows how to add one.
//
// BUILT_IN is a bet that the graph builder or a pass makes. Its columns, after the enumerator and the name in logs:
//
//   the TrapReason that is recorded when it is lost
//   Checked, or Promised if the program vouches for it and nothing checks it
//   when a method that keeps losing its code gives it up: Early, Late or Never
//   whose traps rule it out: those of AnyVersion of the method, or only those of ThisVersion
//
// ON_CALL is a bet on a call. `betOnNAME` in lib/optimizer/bets/ makes it, and it has a trap reason of its own, whose
// meaning is the last column.
// clang-format off
#define HUNCH_SPECULATION_KINDS(BUILT_IN, ON_CALL) \
  BUILT_IN(PrunedBranch,   "pruned_branch",    UnstableIf,          Checked,  Late,  AnyVersion)  \
  BUILT_IN(Monomorphic,    "monomorphic_call", ClassCheck,          Checked,  Late,  ThisVersion) \
  BUILT_IN(Bimorphic,      "bimorphic_call",   Bimorphic,           Checked,  Late,  ThisVersion) \
  BUILT_IN(Polymorphic,    "polymorphic_call", Polymorphic,         Checked,  Early, ThisVersion) \
  BUILT_IN(SameMethod,     "same_method",      Polymorphic,         Checked,  Early, ThisVersion) \
  BUILT_IN(InferredType,   "inferred_type",    SpeculateClassCheck, Checked,  Never, ThisVersion) \
  BUILT_IN(ProfiledType,   "profiled_type",    ClassCheck,          Checked,  Late,  ThisVersion) \
  BUILT_IN(CastSucceeds,   "cast_succeeds",    ClassCheck,          Checked,  Never, AnyVersion)  \
  BUILT_IN(NoOverride,     "no_override",      Invalidated,         Checked,  Never, AnyVersion)  \
  BUILT_IN(OnlyTarget,     "only_target",      Invalidated,         Checked,  Early, AnyVersion)  \
  BUILT_IN(UnchangedField, "unchanged_field",  Invalidated,         Checked,  Early, AnyVersion)  \
  BUILT_IN(HeapHasRoom,    "heap_has_room",    Invalidated,         Checked,  Never, AnyVersion)  \
  BUILT_IN(NonNull,        "non_null",         NullCheck,           Checked,  Never, AnyVersion)  \
  BUILT_IN(InRange,        "in_range",         RangeCheck,          Checked,  Never, AnyVersion)  \
  BUILT_IN(StoreAccepted,  "store_accepted",   ArrayCheck,          Checked,  Never, AnyVersion)  \
  BUILT_IN(NonZeroDivisor, "non_zero_divisor", Div0Check,           Checked,  Never, AnyVersion)  \
  BUILT_IN(Unresolved,     "unresolved",       Unloaded,            Checked,  Late,  AnyVersion)  \
  BUILT_IN(Uninitialized,  "uninitialized",    Uninitialized,       Checked,  Late,  AnyVersion)  \
  BUILT_IN(NoException,    "no_exception",     Unhandled,           Checked,  Late,  AnyVersion)  \
  BUILT_IN(Intrinsic,      "intrinsic",        Intrinsic,           Checked,  Never, AnyVersion)  \
  BUILT_IN(LoopPredicate,  "loop_predicate",   Predicate,           Checked,  Never, AnyVersion)  \
  BUILT_IN(Speculate,      "speculate",        Speculate,           Checked,  Never, AnyVersion)  \
  BUILT_IN(PromotedValue,  "promoted_value",   Promotion,           Checked,  Late,  AnyVersion)  \
  BUILT_IN(PromotedClass,  "promoted_class",   Promotion,           Checked,  Late,  AnyVersion)  \
  BUILT_IN(NoOverflow,     "no_overflow",      Overflow,            Checked,  Never, AnyVersion)  \
  BUILT_IN(Assumption,     "assumption",       Invalidated,         Checked,  Never, AnyVersion)  \
  BUILT_IN(NoThrow,        "no_throw",         UnstableIf,          Checked,  Late,  ThisVersion) \
  BUILT_IN(StaysZero,      "stays_zero",       NullAssert,          Checked,  Never, ThisVersion) \
  BUILT_IN(LoopEntry,      "loop_entry",       LoopEntry,           Checked,  Never, ThisVersion) \
  BUILT_IN(SettledBranch,  "settled_branch",   Unsettled,           Checked,  Early, ThisVersion) \
  BUILT_IN(SettledType,    "settled_type",     Unsettled,           Checked,  Early, ThisVersion) \
  BUILT_IN(SettledValue,   "settled_value",    Unsettled,           Checked,  Early, ThisVersion) \
  BUILT_IN(SettledLength,  "settled_length",   Unsettled,           Checked,  Early, ThisVersion) \
  BUILT_IN(NarrowOperands, "narrow_operands",  Unsettled,           Checked,  Early, ThisVersion) \
  BUILT_IN(StableField,    "stable_field",     Invalidated,         Promised, Never, AnyVersion)  \
  BUILT_IN(PureCall,       "pure_call",        Invalidated,         Promised, Never, AnyVersion)  \
  ON_CALL(PositiveModulus, "positive_modulus", "the divisor of Math.floorMod was not positive")
// clang-format on

/// For a use of the table that wants only one form of row.
#define HUNCH_SKIP_ROW(...)
