#pragma once

#include "bytecode/Descriptor.h"

namespace hunch::bytecode {

/// What a local or operand slot holds. A long or a double has its kind in the first of its slots, and Dead in the
/// second. Null and objects that are not yet initialized are references.
enum class SlotKind : uint8_t { Dead, Int, Float, Long, Double, Reference };

constexpr unsigned slotCount(SlotKind kind) { return kind == SlotKind::Long || kind == SlotKind::Double ? 2 : 1; }

/// The kind that holds a value of the type; Dead for void.
constexpr SlotKind slotKindOf(BasicType type) {
  switch (type) {
  case BasicType::Float: return SlotKind::Float;
  case BasicType::Long: return SlotKind::Long;
  case BasicType::Double: return SlotKind::Double;
  case BasicType::Reference: return SlotKind::Reference;
  case BasicType::Void: return SlotKind::Dead;
  default: return SlotKind::Int;
  }
}
constexpr SlotKind slotKindOf(std::string_view descriptor) { return slotKindOf(basicTypeOf(descriptor)); }

/// "an int", "a reference" and so on, for messages.
constexpr std::string_view describe(SlotKind kind) {
  constexpr std::string_view kNames[] = {"no value", "an int", "a float", "a long", "a double", "a reference"};
  return kNames[static_cast<unsigned>(kind)];
}

} // namespace hunch::bytecode
