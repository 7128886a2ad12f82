#include "baseline/x86_64/MethodCompiler.h"

#include "baseline/MethodShape.h"
#include "bytecode/StackEffect.h"
#include "runtime/Engine.h"
#include "runtime/NumberConstant.h"
#include "runtime/code/CodeCache.h"
#include "runtime/linking/Resolution.h"

namespace hunch::baseline {

using enum Opcode;

namespace {

/// The state of the whole stack is copied at each branch.
constexpr unsigned kMaxStackSlots = 512;

/// Compiling again costs about as much as this many exits, and one more for each few bytes.
constexpr size_t kUnlinkedExits = 16;
constexpr size_t kBytesForEachUnlinkedExit = 8;

/// The type of an instruction in a family that starts with `first`: loads, stores, and array accesses.
BasicType typeInFamily(Opcode opcode, Opcode first) {
  using enum BasicType;
  constexpr BasicType kTypes[] = {Int, Long, Float, Double, Reference, Byte, Char, Short};
  return kTypes[static_cast<size_t>(opcode) - static_cast<size_t>(first)];
}

} // namespace

Compiler::Compiler(const runtime::Intrinsics& intrinsics, const Routines& routines)
    : intrinsics_(intrinsics), routines_(routines),
      scratch_(std::make_unique_for_overwrite<uint8_t[]>(Emitter::kScratchBytes)) {}

Expected<Compilation> Compiler::compile(MethodVersion& version, int tier) {
  if (version.code().maxStack > kMaxStackSlots) return Error{"the operand stack is too deep"};
  return MethodCompiler(scratch_.get(), intrinsics_, routines_, version, tier).compile();
}

MethodCompiler::MethodCompiler(uint8_t* scratch, const runtime::Intrinsics& intrinsics, const Routines& routines,
                               MethodVersion& version, int tier)
    : VirtualFrame(scratch, version.code().maxLocals), engine_(*version.method->holder->engine),
      flags_(engine_.flags()), intrinsics_(intrinsics), routines_(routines), tier_(tier),
      result_{std::make_unique<runtime::CompiledCode>()}, root_(version) {}

Expected<Compilation> MethodCompiler::compile() {
  compilePrologue();
  compileScope();
  if (isAbandoned_) return Error{"the code is too large"};
  compileExitTails();
  patchFrameSize();
  return finish();
}

Expected<Compilation> MethodCompiler::finish() {
  const size_t bytes = layOut();
  uint8_t* memory = engine_.codeCache().allocate(bytes);
  if (!memory) return Error{runtime::CodeCache::kFull};
  runtime::CompiledCode& code = *result_.code;
  code.version = &root_.version;
  code.tier = tier_;
  code.entry = memory;
  code.memory = {memory, bytes};
  code.unlinkedExitsLeft = static_cast<int32_t>(kUnlinkedExits + (root_.code.size() / kBytesForEachUnlinkedExit));
  copyTo(code.memory);
  for (runtime::BaselineCall& call : code.baselineCalls) call.returnOffset = finalOffset(call.returnOffset);
  std::ranges::sort(code.baselineCalls, {}, &runtime::BaselineCall::returnOffset);
  for (runtime::LoopEntry& loop : code.loopEntries) loop.offset = finalOffset(loop.offset);
  for (const auto& [start, end, exit] : rawAccesses_)
    code.faultExits.push_back({finalOffset(start), finalOffset(end), finalOffset(exit)});
  return std::move(result_);
}

// Exception handlers are left to the interpreter, like all that is rare, so only branches make code reachable.
void MethodCompiler::compileScope() {
  for (Scope& scope = *scope_; scope.index < scope.instructions.size() && !isAbandoned_; ++scope.index) {
    unpinAll();
    if (Block* block = scope.blockAt(instruction().bci)) enterBlock(*block);
    if (!isReachable_) continue;
    unpinAll();
    compileInstruction(instruction());
    isAbandoned_ |= !hasRoom();
  }
}

void MethodCompiler::compileInstruction(const Instruction& instruction) {
  const Opcode opcode = instruction.opcode;
  const auto isIn = [opcode](Opcode first, Opcode last) { return opcode >= first && opcode <= last; };
  if (isIn(Iload, Aload)) return compileLoad(instruction.operand, typeInFamily(opcode, Iload));
  if (isIn(AconstNull, Ldc)) return compileConstant(instruction);
  if (isIn(Getstatic, Putfield)) return compileFieldAccess(instruction);
  if (bytecode::isInvoke(opcode)) return compileCall();
  if (isIn(Istore, Astore)) return compileStore(instruction.operand, slotCount(typeInFamily(opcode, Istore)));
  if (bytecode::isConditionalBranch(opcode)) return compileBranch(opcode);
  if (bytecode::isReturn(opcode)) return compileReturn();
  if (bytecode::isShuffle(opcode)) return compileShuffle(opcode);
  if (isIn(Iaload, Saload)) return compileElementLoad(typeInFamily(opcode, Iaload));
  if (isIn(Iastore, Sastore)) return compileElementStore(typeInFamily(opcode, Iastore));
  if (isIn(Iadd, Lxor)) return compileArithmetic(opcode);
  if (isIn(I2l, I2s)) return compileConversion(opcode);
  if (isIn(Fcmpl, Dcmpg)) return compileFloatComparison(opcode >= Dcmpl ? 2 : 1, opcode == Fcmpg || opcode == Dcmpg);
  switch (opcode) {
  case Nop: return;
  case Iinc:
    compileLoad(instruction.operand, BasicType::Int);
    pushOperand(Operand::constant(instruction.operand2));
    compileArithmetic(Iadd);
    return compileStore(instruction.operand, 1);
  case Lcmp: return compileLongComparison();
  case Goto: return goTo(instruction.operand);
  case Tableswitch:
  case Lookupswitch: return compileSwitch();
  case New: return compileNew();
  case Newarray:
  case Anewarray: return compileNewArray();
  case Multianewarray: return compileNewMultiArray();
  case Arraylength: return compileArrayLength();
  case Athrow: return exitAlways(ExitKind::Rare);
  case Checkcast:
  case Instanceof: return compileTypeTest(opcode == Checkcast);
  case Monitorenter:
  case Monitorexit: return compileMonitor(opcode == Monitorenter);
  default: fatal("the baseline compiler has no code for " + std::string(bytecode::mnemonicOf(opcode)));
  }
}

void MethodCompiler::compileConstant(const Instruction& instruction) {
  if (instruction.opcode == AconstNull) return pushOperand(Operand::constant(0));
  const Class& holder = *scope_->method.holder;
  if (const std::optional<runtime::NumberConstant> number = runtime::numberConstantOf(instruction, holder.file->pool)) {
    const unsigned slots = slotCount(number->type);
    return pushOperand(Operand::constant(slots == 2 ? number->value.asLong() : number->value.asInt()), slots);
  }
  const runtime::Value* value = runtime::peekConstant(holder, instruction.operand);
  if (!value) return exitAlways(ExitKind::Unlinked);
  const Reg64 result = newGeneral();
  mov(result, reinterpret_cast<uintptr_t>(value));
  mov(result, qword[result]);
  if (holder.file->pool.tag(instruction.operand) != bytecode::ConstantTag::Dynamic)
    state_.markNonNull(registerOf(result));
  pushRegister(result, Opcode{scope_->code[instruction.bci]} == Ldc2W ? 2 : 1);
}

void MethodCompiler::compileLoad(uint32_t local, BasicType type) {
  if (isInlining())
    pushOperand(copyOf(scope_->firstLocal + local, registersFor(type)), slotCount(type));
  else
    loadLocal(local, registersFor(type), slotCount(type));
}

void MethodCompiler::compileStore(uint32_t local, unsigned slots) {
  if (!isInlining()) return storeLocal(local, slots);
  state_.stack[scope_->firstLocal + local] = copyOf(height() - slots);
  drop(slots);
}

void MethodCompiler::compileShuffle(Opcode opcode) {
  const bytecode::StackShuffle shuffle = bytecode::shuffleOf(opcode);
  const size_t first = height() - shuffle.taken;
  const auto stays = [&](size_t i) { return shuffle.result[i] == i; };
  llvm::SmallVector<Operand, 6> result(shuffle.result.size());
  for (size_t i = 0; i < result.size(); ++i)
    if (!stays(i)) result[i] = copyOf(first + shuffle.result[i]);
  // Last, since the copies may have spilled them.
  for (size_t i = 0; i < result.size(); ++i)
    if (stays(i)) result[i] = state_.stack[first + i];
  drop(shuffle.taken);
  for (const Operand& operand : result) pushOperand(operand);
}

} // namespace hunch::baseline
