#pragma once

#include "support/SpeculationKinds.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace hunch {

// Why compiled code returned to the interpreter: enumerator, name in logs (HotSpot's where it has one), meaning.
// Each ON_CALL row of SpeculationKinds.h adds one more.
// clang-format off
#define HUNCH_TRAP_REASONS(V) \
  V(UnstableIf, "unstable_if", "a branch that had never been taken was taken") \
  V(ClassCheck, "class_check", "an object was not of the expected class") \
  V(Bimorphic, "bimorphic", "a receiver was of neither expected class") \
  V(Polymorphic, "polymorphic", "a receiver was of none of several expected classes, or had another method") \
  V(SpeculateClassCheck, "speculate_class_check", "a receiver was not of the class that had been inferred") \
  V(NullCheck, "null_check", "a reference was null") \
  V(NullAssert, "null_assert", "a value that had always been null or zero was not") \
  V(RangeCheck, "range_check", "an index or a length was out of range") \
  V(ArrayCheck, "array_check", "an array did not accept the stored object") \
  V(Div0Check, "div0_check", "a divisor was zero") \
  V(Unloaded, "unloaded", "a class or member had not been resolved") \
  V(Uninitialized, "uninitialized", "a class had not been initialized") \
  V(Unreached, "unreached", "code that had never run was reached") \
  V(Intrinsic, "intrinsic", "an intrinsic met a case that it does not cover") \
  V(Predicate, "predicate", "a guard hoisted out of a loop failed") \
  V(Speculate, "speculate", "a condition that the program speculated on did not hold") \
  V(Promotion, "promotion", "a promoted value or class was none of those cached") \
  V(Overflow, "overflow", "checked arithmetic overflowed") \
  V(LoopEntry, "loop_entry", "a running loop had other constants than its code was compiled for") \
  V(Unsettled, "unsettled", "what had held in every run of a draft did not") \
  V(Unhandled, "unhandled", "an exception reached a call compiled without handlers") \
  V(Invalidated, "invalidated", "an assumption broke while the frame was waiting") \
  V(Evicted, "evicted", "no bet was lost: a poll had an error to throw, and no handler") \
  V(Forced, "forced", "a stress flag failed a guard that held, or evicted a caller")
// clang-format on

enum class TrapReason : uint8_t {
#define HUNCH_REASON(enumerator, name, meaning) enumerator,
  HUNCH_TRAP_REASONS(HUNCH_REASON) HUNCH_SPECULATION_KINDS(HUNCH_SKIP_ROW, HUNCH_REASON)
#undef HUNCH_REASON
};

struct TrapReasonInfo {
  TrapReason reason;
  std::string_view name;
  std::string_view meaning;
};

inline constexpr std::array kTrapReasons = {
#define HUNCH_REASON(enumerator, name, meaning) TrapReasonInfo{TrapReason::enumerator, name, meaning},
    HUNCH_TRAP_REASONS(HUNCH_REASON) HUNCH_SPECULATION_KINDS(HUNCH_SKIP_ROW, HUNCH_REASON)
#undef HUNCH_REASON
};

inline constexpr size_t kTrapReasonCount = kTrapReasons.size();

/// With those that plugins add, which follow Hunch's own.
inline constexpr size_t kMostTrapReasons = 64;
inline constexpr std::string_view kPluginReasonPrefix = "plugin_";

/// Gives a plugin the reason with this name, or nothing if there are too many. Like a loaded plugin, it stays for the
/// life of the process.
std::optional<TrapReason> addTrapReason(std::string_view name);
size_t countTrapReasons();

std::string_view trapReasonName(TrapReason reason);
std::optional<TrapReason> parseTrapReason(std::string_view name);

} // namespace hunch
