#pragma once

#include "baseline/Compiler.h"
#include "baseline/x86_64/Operands.h"
#include "codegen/Sequences.h"

namespace hunch::baseline {

using codegen::Memory;
using codegen::Variable;

// A variable of a sequence is the general register with its number.
inline Variable variableIn(const Reg64& reg, Variable::Kind kind) { return {static_cast<uint8_t>(reg.getIdx()), kind}; }
inline Variable referenceIn(const Reg64& reg) { return variableIn(reg, Variable::Kind::Reference); }
/// The address is not in the thread.
Xbyak::RegExp encode(const codegen::Address& address);

/// Turns one sequence of lib/codegen into machine code. Its temporaries are the scratch registers: rax, rcx and rdx.
class SequenceEmitter final : public codegen::Emitter {
public:
  SequenceEmitter(Assembler& masm, const codegen::Target& target, const Routines& routines)
      : Emitter(target), masm_(masm), routines_(routines) {}

  /// For a sequence that needs only two temporaries, and whose address may use rax.
  void keepRax() { nextTemporary_ = rcx.getIdx(); }
  /// Sets the processor's flags. The left operand is a Variable or a Memory.
  void compare(const codegen::Operand& left, const codegen::Operand& right);

  Variable temporary(Variable::Kind kind) override;
  void move(Variable to, const codegen::Operand& from) override;
  void store(const Memory& to, const codegen::Operand& from) override;
  void compute(codegen::Operation operation, Variable to, const codegen::Operand& operand) override;
  void locate(Variable to, const codegen::Address& address) override;
  void exchange(const Memory& memory, Variable expected, Variable desired, std::optional<Label> failed) override;
  /// x86-64 keeps stores in order.
  void publish(Variable) override {}
  void compress(Variable to, Variable reference, const codegen::Compression& compression) override;
  void expand(Variable to, Variable compressed, const codegen::Compression& compression) override;
  Label newLabel() override { return masm_.newLabel(); }
  void bind(Label label) override { masm_.bind(label); }
  void jump(Label label) override { masm_.jump(label); }
  void jumpIf(const codegen::Test& test, Label label) override;
  void when(const codegen::Test& test, llvm::function_ref<void()> emit) override;
  void callLeaf(Variable result, const runtime::SlowPath& leaf, const codegen::Operand& first,
                const codegen::Operand& second) override;

private:
  /// Call it just once for an instruction: it may emit a segment prefix.
  Xbyak::Address operandOf(const Memory& memory);
  /// Calls `emit` with the register, the number or the memory that the operand is. A register gets so many bits.
  template <class Emit>
  void withOperand(const codegen::Operand& operand, int bits, Emit emit);
  void load(const Reg64& to, const Memory& from);

  Assembler& masm_;
  const Routines& routines_;
  int nextTemporary_ = rax.getIdx();
};

} // namespace hunch::baseline
