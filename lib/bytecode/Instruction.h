#pragma once

#include "bytecode/Bytes.h"
#include "bytecode/Opcodes.h"
#include "support/Error.h"

namespace hunch::bytecode {

/// One instruction, with the short, `wide` and `_w` encodings folded into their base opcode:
///
///     iload_2, wide iload 2          Iload    operand = local (likewise the other loads and stores, and ret)
///     iconst_*, bipush, sipush       Sipush   operand = value (lconst_*, fconst_* and dconst_* stay themselves)
///     ldc, ldc_w, ldc2_w             Ldc      operand = constant index
///     goto_w, jsr_w                  Goto, Jsr
///
/// The operand of a branch is its absolute target, and that of `newarray` is the element's type code. `operand2` is
/// the delta of `iinc`, the dimensions of `multianewarray` and the argument slots of `invokeinterface`.
struct Instruction {
  Opcode opcode = Opcode::Nop;
  uint32_t bci = 0;
  uint32_t length = 0;
  int32_t operand = 0;
  int32_t operand2 = 0;

  uint32_t next() const { return bci + length; }
};

/// Decodes the instruction at `bci` of code that analyzeFlow has accepted.
Instruction decode(std::span<const uint8_t> code, uint32_t bci);

/// The same as its `next`, for a walk that needs little but the opcodes.
inline uint32_t skipInstruction(std::span<const uint8_t> code, uint32_t bci) {
  const unsigned length = fixedLengthOf(Opcode{code[bci]});
  return length != 0 ? bci + length : decode(code, bci).next();
}

/// Whether the instructions from `bci` on come to an `athrow` with no branch.
bool leadsToThrow(std::span<const uint8_t> code, uint32_t bci);

/// Decodes every instruction of code that nothing has checked yet. Fails on an unknown opcode, an instruction that
/// runs past the end, a malformed switch, or a target that is not the start of an instruction.
Expected<std::vector<Instruction>> decodeAll(std::span<const uint8_t> code);

/// A view of the cases of the `tableswitch` or `lookupswitch` at `bci`, in key order. Targets are absolute.
class SwitchTable {
public:
  SwitchTable(std::span<const uint8_t> code, uint32_t bci)
      : words_(code.data() + ((bci + 4) & ~3U)), bci_(bci), dense_(Opcode{code[bci]} == Opcode::Tableswitch) {}

  /// True for a `tableswitch`, whose keys are consecutive.
  bool isDense() const { return dense_; }
  uint32_t size() const { return dense_ ? word(2) - word(1) + 1 : word(1); }
  int32_t key(uint32_t i) const { return static_cast<int32_t>(dense_ ? word(1) + i : word(2 + (2 * i))); }
  uint32_t target(uint32_t i) const { return bci_ + word(dense_ ? 3 + i : 3 + (2 * i)); }
  uint32_t defaultTarget() const { return bci_ + word(0); }

  /// The case that `value` selects, or size() for the default.
  uint32_t indexOf(int32_t value) const;

private:
  uint32_t word(size_t i) const { return readU4(words_ + (4 * i)); }

  const uint8_t* words_;
  uint32_t bci_;
  bool dense_;
};

/// Calls `visit` with each explicit target of a branch or a switch; a switch's default comes last.
template <class Visit>
void forEachTarget(std::span<const uint8_t> code, const Instruction& instruction, Visit visit) {
  if (isBranch(instruction.opcode)) {
    visit(static_cast<uint32_t>(instruction.operand));
  } else if (isSwitch(instruction.opcode)) {
    const SwitchTable table(code, instruction.bci);
    for (uint32_t i = 0; i < table.size(); ++i) visit(table.target(i));
    visit(table.defaultTarget());
  }
}

} // namespace hunch::bytecode
