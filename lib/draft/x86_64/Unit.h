#pragma once

#include "draft/x86_64/Jumps.h"
#include "draft/x86_64/Registers.h"

namespace hunch::draft {

/// One draft while it is made.
struct Unit {
  const ir::Graph& graph;
  runtime::CompiledCode& code;
  const Selection& selection;
  Assembler& masm;
  Registers& registers;
  Jumps& jumps;
};

// Each of these emits one family of nodes, between Registers::begin and Registers::end.

// Integers.cpp
void emitIntegerArithmetic(Unit& unit, const ir::Node& node);
void emitIntegerConversion(Unit& unit, const ir::Node& node);
void emitIntegerMath(Unit& unit, const ir::Node& node);

// FloatingPoint.cpp
void emitFloatingArithmetic(Unit& unit, const ir::Node& node);
/// To or from floating point.
void emitFloatingConversion(Unit& unit, const ir::Node& node);
void emitFloatingMath(Unit& unit, const ir::Node& node);

// Conditions.cpp
/// Sets the flags from a truth value, which may be a folded comparison. Returns the condition under which it is true.
Condition emitTest(Unit& unit, const ir::Node& truth);
void emitComparison(Unit& unit, const ir::Node& node);
void emitThreeWayComparison(Unit& unit, const ir::Node& node);
void emitSelect(Unit& unit, const ir::Node& node);
void emitSwitch(Unit& unit, const ir::Node& node);

// Memory.cpp
void emitLoad(Unit& unit, const ir::Node& node);
void emitStore(Unit& unit, const ir::Node& node);
void emitExchange(Unit& unit, const ir::Node& node);
void emitLocate(Unit& unit, const ir::Node& node);
void emitCompression(Unit& unit, const ir::Node& node);
void emitProbe(Unit& unit, const ir::Node& node);

// Calls.cpp
/// Whether all its arguments go in registers.
bool canEmitCall(const ir::Node& node);
void emitCall(Unit& unit, const Instruction& instruction);
void emitTailCall(Unit& unit, const ir::Node& node);
void emitReturn(Unit& unit, const ir::Node& node);

} // namespace hunch::draft
