#include "baseline/x86_64/Walker.h"

#include "baseline/x86_64/Edges.h"
#include "baseline/x86_64/Frames.h"
#include "baseline/x86_64/instructions/Arithmetic.h"
#include "baseline/x86_64/instructions/Branches.h"
#include "baseline/x86_64/instructions/Calls.h"
#include "baseline/x86_64/instructions/Conversions.h"
#include "baseline/x86_64/instructions/MemoryAccess.h"
#include "baseline/x86_64/instructions/Monitors.h"
#include "baseline/x86_64/instructions/Objects.h"
#include "bytecode/ClassFile.h"
#include "bytecode/StackEffect.h"
#include "runtime/NumberConstant.h"

namespace hunch::baseline {

using enum Opcode;

namespace {

/// The type of an instruction in a family that starts with `first`: loads, stores, and array accesses.
BasicType typeInFamily(Opcode opcode, Opcode first) {
  using enum BasicType;
  constexpr BasicType kTypes[] = {Int, Long, Float, Double, Reference, Byte, Char, Short};
  return kTypes[static_cast<size_t>(opcode) - static_cast<size_t>(first)];
}

} // namespace

// Exception handlers are left to the interpreter, like all that is rare, so only branches make code reachable.
void Walker::compileScope() {
  for (Scope& scope = *unit.scope; scope.index < scope.instructions.size() && !unit.isAbandoned; ++scope.index) {
    frame.unpinAll();
    unit.noteOrigin();
    if (Block* block = scope.blockAt(unit.instruction().bci)) Edges(unit).enterBlock(*block);
    if (!unit.isReachable) continue;
    frame.unpinAll();
    compileInstruction(unit.instruction());
    unit.isAbandoned |= !masm.hasRoom();
  }
}

void Walker::compileInstruction(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const auto isIn = [opcode](Opcode first, Opcode last) { return opcode >= first && opcode <= last; };
  if (isIn(Iload, Aload)) return compileLoad(instruction.operand, typeInFamily(opcode, Iload));
  if (isIn(AconstNull, Ldc)) return compileConstant(instruction);
  if (isIn(Getstatic, Putfield)) return MemoryAccess(unit).compileFieldAccess(instruction);
  if (bytecode::isInvoke(opcode)) return Calls(unit).compileCall();
  if (isIn(Istore, Astore)) return compileStore(instruction.operand, slotCount(typeInFamily(opcode, Istore)));
  if (bytecode::isConditionalBranch(opcode)) return Branches(unit).compileBranch(opcode);
  if (bytecode::isReturn(opcode)) return Frames(unit).compileReturn();
  if (bytecode::isShuffle(opcode)) return compileShuffle(opcode);
  if (isIn(Iaload, Saload)) return MemoryAccess(unit).compileElementLoad(typeInFamily(opcode, Iaload));
  if (isIn(Iastore, Sastore)) return MemoryAccess(unit).compileElementStore(typeInFamily(opcode, Iastore));
  if (isIn(Iadd, Lxor)) return Arithmetic(unit).compileArithmetic(opcode);
  if (isIn(I2l, I2s)) return Conversions(unit).compileConversion(opcode);
  if (isIn(Fcmpl, Dcmpg))
    return Branches(unit).compileFloatComparison(opcode >= Dcmpl ? 2 : 1, opcode == Fcmpg || opcode == Dcmpg);
  switch (opcode) {
  case Nop: return;
  case Iinc:
    compileLoad(instruction.operand, BasicType::Int);
    frame.pushOperand(Operand::constant(instruction.operand2));
    Arithmetic(unit).compileArithmetic(Iadd);
    return compileStore(instruction.operand, 1);
  case Lcmp: return Branches(unit).compileLongComparison();
  case Goto: return Edges(unit).goTo(instruction.operand);
  case Tableswitch:
  case Lookupswitch: return Branches(unit).compileSwitch();
  case New: return Objects(unit).compileNew();
  case Newarray:
  case Anewarray: return Objects(unit).compileNewArray();
  case Multianewarray: return Objects(unit).compileNewMultiArray();
  case Arraylength: return MemoryAccess(unit).compileArrayLength();
  case Athrow: return exits.exitAlways(ExitKind::Rare);
  case Checkcast:
  case Instanceof: return Objects(unit).compileTypeTest(opcode == Checkcast);
  case Monitorenter:
  case Monitorexit: return Monitors(unit).compileMonitor(opcode == Monitorenter);
  default: fatal("the baseline compiler has no code for " + std::string(bytecode::mnemonicOf(opcode)));
  }
}

void Walker::compileConstant(const Instruction& instruction) {
  if (instruction.opcode == AconstNull) return frame.pushOperand(Operand::constant(0));
  const bytecode::ConstantPool& pool = unit.scope->method.revision->file->pool;
  if (const std::optional<runtime::NumberConstant> number = runtime::numberConstantOf(instruction, pool)) {
    const unsigned slots = slotCount(number->type);
    return frame.pushOperand(Operand::constant(slots == 2 ? number->value.asLong() : number->value.asInt()), slots);
  }
  const runtime::Value* value = unit.links.constantAt(unit.scope->method, instruction.operand);
  if (!value) return exits.exitAlways(ExitKind::Unlinked);
  const Reg64 result = frame.newGeneral();
  masm.mov(result, reinterpret_cast<uintptr_t>(value));
  masm.mov(result, qword[result]);
  if (pool.tag(instruction.operand) != bytecode::ConstantTag::Dynamic) frame.state.markNonNull(registerOf(result));
  frame.pushRegister(result, Opcode{unit.scope->code[instruction.bci]} == Ldc2W ? 2 : 1);
}

void Walker::compileLoad(uint32_t local, BasicType type) {
  if (unit.isInlining())
    frame.pushOperand(frame.copyOf(unit.scope->firstLocal + local, registersFor(type)), slotCount(type));
  else
    frame.loadLocal(local, registersFor(type), slotCount(type));
}

void Walker::compileStore(uint32_t local, unsigned slots) {
  if (!unit.isInlining()) return frame.storeLocal(local, slots);
  frame.state.stack[unit.scope->firstLocal + local] = frame.copyOf(frame.height() - slots);
  frame.drop(slots);
}

void Walker::compileShuffle(Opcode opcode) {
  const bytecode::StackShuffle shuffle = bytecode::shuffleOf(opcode);
  const size_t first = frame.height() - shuffle.taken;
  const auto stays = [&](size_t i) { return shuffle.result[i] == i; };
  llvm::SmallVector<Operand, 6> result(shuffle.result.size());
  for (size_t i = 0; i < result.size(); ++i)
    if (!stays(i)) result[i] = frame.copyOf(first + shuffle.result[i]);
  // Last, since the copies may have spilled them.
  for (size_t i = 0; i < result.size(); ++i)
    if (stays(i)) result[i] = frame.state.stack[first + i];
  frame.drop(shuffle.taken);
  for (const Operand& operand : result) frame.pushOperand(operand);
}

} // namespace hunch::baseline
