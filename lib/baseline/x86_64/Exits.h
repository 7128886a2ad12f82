#pragma once

#include "baseline/x86_64/VirtualFrame.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/code/Stubs.h"

namespace hunch::baseline {

using runtime::ExitKind;
struct Unit;

/// The ways from baseline code to the interpreter.
///
/// An instruction makes all its checks before it pops anything. One that fails takes an *exit*: the operands go to
/// their slots, and the interpreter executes the instruction. In an inlined method an exit executes the call again, so
/// none may come after an effect.
class Exits {
public:
  Exits(Unit& unit, Assembler& masm, VirtualFrame& frame) : unit_(unit), masm_(masm), frame_(frame) {}

  /// An instruction of the outermost method.
  const runtime::Position& positionAt(uint32_t bci) const;

  /// An exit to any position, with so many operands.
  Label exitAt(const runtime::Position& position, size_t operands, ExitKind kind);
  /// One to the current instruction.
  Label exitLabel(ExitKind kind = ExitKind::Rare);
  void exitIf(Condition condition, ExitKind kind = ExitKind::Rare) { masm_.jump(condition, exitLabel(kind)); }
  /// Ends the path.
  void exitAlways(ExitKind kind);
  /// Ends an inlined method's path at an instruction that needs a frame of its own. False outside an inlined method.
  bool refuseInInlinedMethod();

  /// Has a fault in the code that `emit` makes take an exit. The interpreter then repeats the access, and throws.
  void exitOnFault(llvm::function_ref<void()> emit);

  // For code that is taken back.
  size_t checkpoint() const { return rawAccesses_.size(); }
  void rollBack(size_t checkpoint);

  /// The code that all exits of one kind share. Call it last.
  void compileTails();
  /// Once the code has been laid out.
  std::vector<runtime::FaultExit> faultExits() const;

private:
  struct Exit {
    const runtime::Position* position = nullptr;
    ExitKind kind = {};
    llvm::SmallVector<Operand, 10> operands;
    Label label = {};
  };
  struct RawAccess {
    size_t start = 0;
    size_t end = 0;
    Label exit = {};
  };

  Unit& unit_;
  Assembler& masm_;
  VirtualFrame& frame_;
  Exit latestExit_;
  std::array<std::optional<Label>, runtime::kExitKindCount> exitTails_;
  std::vector<RawAccess> rawAccesses_;
};

} // namespace hunch::baseline
