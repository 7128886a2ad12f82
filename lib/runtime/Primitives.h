#pragma once

#include "runtime/classes/Class.h"

#include <optional>

// The runtime's side of hunch.Speculation, whichever loader has it. docs/primitives.md describes the class.
namespace hunch::runtime {

namespace annotation {
inline constexpr std::string_view kStable = "Lhunch/Speculation$Stable;";
inline constexpr std::string_view kPure = "Lhunch/Speculation$Pure;";
inline constexpr std::string_view kForceInline = "Lhunch/Speculation$ForceInline;";
inline constexpr std::string_view kDontInline = "Lhunch/Speculation$DontInline;";
inline constexpr std::string_view kTailCalls = "Lhunch/Speculation$TailCalls;";
inline constexpr std::string_view kSpecialize = "Lhunch/Speculation$Specialize;";
inline constexpr std::string_view kUnroll = "Lhunch/Speculation$Unroll;";
inline constexpr std::string_view kProfileEachCall = "Lhunch/Speculation$ProfileEachCall;";
} // namespace annotation

/// Marks the primitives among a new class's methods, and acts on the annotations above.
void notePrimitives(Class& type);

/// The label that the member's annotation gives, or nothing if it has none of those above.
std::optional<std::string_view> labelOf(const Field& field);
std::optional<std::string_view> labelOf(const Method& method);

/// What compiled code may rely on in place of a hunch.Speculation.Assumption. None of these collects.
const Assumption& assumptionOf(Object* guestAssumption);
bool isInvalidated(Object* guestAssumption);
std::string labelOfAssumption(const Object* guestAssumption);

} // namespace hunch::runtime
