#pragma once

#include "draft/StackSlots.h"
#include "draft/x86_64/Moves.h"

#include <array>

namespace hunch::draft {

/// Where the live values are. Each has a register, or is saved in its slot, or both.
struct Assignment {
  std::array<const ir::Node*, kRegisterCount> owners = {};
  llvm::SmallVector<const ir::Node*, 8> saved;
};

/// Chooses registers for one instruction after another. When none is free, the value whose next use is farthest gives
/// its own up. A value is saved only when that happens or a call needs it, so the rare paths pay for their own calls.
///
/// All code that this emits leaves the flags alone. An instruction asks for its registers before it branches.
class Registers {
public:
  Registers(const ir::Graph& graph, const Selection& selection, const Liveness& liveness, StackSlots& slots,
            Assembler& masm);

  /// The assignment may have values that are dead by now.
  void enter(const ir::Block& block, const Assignment& assignment);
  const Assignment& assignment() const { return now_; }

  // The rest is for the time between these two.
  void begin(const Instruction& instruction);
  void end();

  /// Holds the operand, which may be a literal, until the instruction ends. It must not be written.
  Register use(const ir::Node* value);
  /// A temporary: it has no owner, and is locked until the instruction ends.
  Register allocate(ir::Type type);
  /// Takes these very registers as temporaries. Call it before anything else.
  void vacate(RegisterSet set);

  /// For the result. It may be that of an operand which dies here, so the operands must be read before it is written.
  Register define();
  /// One that no operand is in.
  Register defineApart();
  /// One that starts with the value of this operand, for an instruction that overwrites its input.
  Register defineOver(const ir::Node* value);
  /// One that has been vacated or released.
  void defineIn(Register reg) { result_ = reg; }

  /// Whether anything needs the value after this instruction.
  bool outlives(const ir::Node& value) const { return states_[value.id].nextUse != kDead; }
  bool isSaved(const ir::Node& value) const { return states_[value.id].isSaved; }
  /// Its register if it has one.
  Home homeOf(const ir::Node& value);
  Home slotOf(const ir::Node& value) { return Home::inSlot(slots_.offsetOf(value)); }
  void save(const ir::Node& value);
  /// Forgets what the registers hold. Those values are saved or dead.
  void release(RegisterSet set);

private:
  struct ValueState {
    Distance nextUse = kDead;
    Register reg = Register::None;
    bool isSaved = false;
  };

  void bind(const ir::Node& value, Register reg);
  void forgetIfDead(const ir::Node& value);

  const Selection& selection_;
  const Liveness& liveness_;
  StackSlots& slots_;
  Assembler& masm_;

  Assignment now_;
  std::vector<ValueState> states_; ///< By node id.
  RegisterSet owned_ = 0;

  // Of the current instruction.
  const Instruction* instruction_ = nullptr;
  RegisterSet locked_ = 0;
  Register result_ = Register::None;
};

} // namespace hunch::draft
