#pragma once

#include "baseline/x86_64/FrameState.h"
#include "baseline/x86_64/Operands.h"

namespace hunch::baseline {

inline Register registerOf(const Xbyak::Reg& reg) { return reg.getIdx() + (reg.isXMM() ? kFirstVector : 0); }
inline RegisterSet registersFor(bytecode::BasicType type) {
  return type == bytecode::BasicType::Float || type == bytecode::BasicType::Double ? kVectorRegisters
                                                                                   : kGeneralRegisters;
}

/// The locals and the operand stack as they will be at run time, with the code that moves them between the frame and
/// registers. It allocates registers as it goes.
///
/// A `depth` counts slots from the top of the stack, which is 1; a long or a double on top is at depth 2. An `index`
/// counts from the bottom. Whatever gives out a register may emit a spill, so none may be asked for in code that only
/// some paths run. A register stays pinned until the instruction ends.
class VirtualFrame {
public:
  VirtualFrame(Assembler& masm, uint32_t maxLocals) : masm_(masm), maxLocals_(maxLocals) {}

  Xbyak::Address localSlot(uint32_t local) const;
  Xbyak::Address stackSlot(size_t index) const { return localSlot(maxLocals_ + index); }

  size_t height() const { return state.stack.size(); }
  Operand& peek(size_t depth) { return state.stack[height() - depth]; }
  std::optional<int64_t> constantAt(size_t depth);
  /// A constant that an instruction can hold.
  std::optional<int32_t> immediateAt(size_t depth);
  Reg64 generalAt(size_t depth);
  Xmm vectorAt(size_t depth);

  void drop(size_t slots) { state.stack.pop_back_n(slots); }
  void pushOperand(Operand operand, unsigned slots = 1);
  void pushRegister(const Xbyak::Reg& reg, unsigned slots = 1) { pushOperand(Operand::in(registerOf(reg)), slots); }
  /// Pushes the bits in rax.
  void pushResult(bytecode::BasicType type);
  /// An operand with the value of the one at `index`, that can be put anywhere on the stack.
  Operand copyOf(size_t index, RegisterSet kind = kGeneralRegisters);

  void unpinAll() { pinned_ = 0; }
  Reg64 newGeneral() { return Reg64(allocate(kGeneralRegisters)); }
  Xmm newVector() { return Xmm(allocate(kVectorRegisters) - kFirstVector); }
  /// A register for a result: `source` itself if nothing needs it any more.
  Reg64 reuseOrNew(const Reg64& source);
  /// A register that may be overwritten, and holds the value of `source`.
  Reg64 reuseOrCopy(const Reg64& source);
  Xmm reuseOrCopy(const Xmm& source);

  void loadLocal(uint32_t local, RegisterSet kind, unsigned slots);
  void storeLocal(uint32_t local, unsigned slots);
  /// Gives the local a register of this kind, unless it has one of either.
  Register cacheLocal(uint32_t local, RegisterSet kind);

  // None of these changes the processor's flags. Those that write memory may overwrite rdx.
  void moveRegister(Register target, Register source);
  void loadRegister(Register target, const Xbyak::Address& source);
  void loadOperand(Register target, size_t index);
  void storeOperand(const Xbyak::Address& target, const Operand& operand);
  /// Brings the slots of the lowest `count` operands up to date.
  void saveStack(size_t count);
  void save(size_t index);
  /// Fills again the registers that the state says are in use, from slots that are up to date.
  void reloadRegisters();

  /// Runs `emit` with the whole stack saved, and then reloads all registers but rax. The state is as it was.
  template <class Emit>
  void aroundCall(Emit emit) {
    const FrameState before = state;
    saveStack(height());
    emit();
    state = before;
    reloadRegisters();
  }

  FrameState state;
  size_t greatestHeight = 0;

private:
  Register allocate(RegisterSet kind);
  Register pin(Register reg);
  Register inRegister(size_t index, RegisterSet kind);
  bool isFree(Register reg) const { return ((state.stackRegisters() | state.localRegisters) & only(reg)) == 0; }

  Assembler& masm_;
  uint32_t maxLocals_;
  RegisterSet pinned_ = 0;
  std::array<uint32_t, kRegisterCount> lastUse_ = {};
  uint32_t uses_ = 0;
};

} // namespace hunch::baseline
