#pragma once

#include "draft/x86_64/Unit.h"

#include <variant>

namespace hunch::draft {

/// An address whose registers have been chosen.
struct MemoryOperand {
  Xbyak::RegExp expression;
  bool isInThread = false;

  /// Call it just once, and just before its instruction: it may emit the prefix of the thread's segment.
  Xbyak::Address sized(Assembler& masm, unsigned bytes) const;
};

/// The address that the first inputs of `node` give.
MemoryOperand resolveAddress(Unit& unit, const ir::Node& node, ir::Place place);

/// The 32 bits that an instruction can hold in place of the value, if it is a literal that fits.
std::optional<int32_t> immediateOf(const ir::Node& value);

/// What most instructions take as their second operand.
using Source = std::variant<Register, int32_t, MemoryOperand>;
Source resolveSource(Unit& unit, const ir::Node& value);

/// Calls `emit` with the source in the form that Xbyak takes.
template <class Emit>
void withSource(Assembler& masm, const Source& source, bool isWide, Emit emit) {
  if (const auto* reg = std::get_if<Register>(&source)) return emit(sized(*reg, isWide));
  if (const auto* immediate = std::get_if<int32_t>(&source)) return emit(static_cast<uint32_t>(*immediate));
  emit(std::get<MemoryOperand>(source).sized(masm, isWide ? 8 : 4));
}

/// An unordered pair sets the flags as "below" and "equal" together.
void compareFloatingPoint(Assembler& masm, bool isDouble, const Xbyak::Xmm& left, const Xbyak::Xmm& right);

/// `setcc` and `cmovcc`, for a condition that is known only as a number.
void emitSetIf(Assembler& masm, Condition condition, Register target);
void emitMoveIf(Assembler& masm, Condition condition, Register target, Register source);

} // namespace hunch::draft
