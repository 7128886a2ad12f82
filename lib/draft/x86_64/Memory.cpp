#include "draft/x86_64/Operands.h"
#include "runtime/code/CompiledCode.h"

namespace hunch::draft {

using namespace ir;

namespace {

Xbyak::Reg partOf(Register reg, unsigned bytes) { return quad(reg).changeBit(static_cast<int>(8 * bytes)); }

/// Null stays null.
void applyBase(Unit& unit, const Node& node, Register reference) {
  Assembler& masm = unit.masm;
  masm.mov(quad(kScratch), bitsOf(*node.inputs[1]));
  masm.test(quad(reference), quad(reference));
  masm.skipIf(Condition::Equal, [&] {
    node.is(Op::Expand) ? masm.add(quad(reference), quad(kScratch)) : masm.sub(quad(reference), quad(kScratch));
  });
}

} // namespace

void emitLoad(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const auto& access = node.as<Access>();
  const MemoryOperand memory = resolveAddress(unit, node, access.place);
  const Register result = unit.registers.define();
  const unsigned bytes = codegen::bytesOf(access.storage);
  const Xbyak::Address address = memory.sized(masm, bytes);
  switch (access.storage) {
  case Storage::U8:
  case Storage::U16: return masm.movzx(half(result), address);
  case Storage::S8:
  case Storage::S16: return masm.movsx(half(result), address);
  case Storage::F32: return masm.vmovss(vector(result), address);
  case Storage::F64: return masm.vmovsd(vector(result), address);
  case Storage::I32:
  case Storage::U32:
  case Storage::I64:
  case Storage::Reference:
  case Storage::Compressed: return masm.mov(partOf(result, bytes), address);
  }
}

void emitStore(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const auto& access = node.as<Access>();
  const unsigned bytes = codegen::bytesOf(access.storage);
  const MemoryOperand memory = resolveAddress(unit, node, access.place);
  const Source value = resolveSource(unit, *node.inputs.back());
  const Xbyak::Address address = memory.sized(masm, bytes);
  if (const auto* immediate = std::get_if<int32_t>(&value))
    masm.mov(address, llvm::SignExtend64(*immediate, 8 * bytes));
  else if (const Register reg = std::get<Register>(value); !isVector(reg))
    masm.mov(address, partOf(reg, bytes));
  else
    access.storage == Storage::F64 ? masm.vmovsd(address, vector(reg)) : masm.vmovss(address, vector(reg));
  if (access.ordering == Ordering::Sequential) unit.masm.fullFence();
}

void emitExchange(Unit& unit, const Node& node) {
  Assembler& masm = unit.masm;
  const auto& access = node.as<Access>();
  const unsigned bytes = codegen::bytesOf(access.storage);
  unit.registers.vacate(setOf(Register::Rax));
  const MemoryOperand memory = resolveAddress(unit, node, access.place);
  const Register desired = unit.registers.use(node.inputs.back());
  emitMove(masm, Home::of(Register::Rax), unit.registers.homeOf(*node.inputs[node.inputs.size() - 2]));
  masm.lock();
  masm.cmpxchg(memory.sized(masm, bytes), partOf(desired, bytes));
  unit.registers.defineIn(Register::Rax);
}

void emitLocate(Unit& unit, const Node& node) {
  const MemoryOperand memory = resolveAddress(unit, node, node.as<Place>());
  HUNCH_CHECK(!memory.isInThread, "a place in the thread has no address");
  unit.masm.lea(quad(unit.registers.define()), Xbyak::util::ptr[memory.expression]);
}

void emitCompression(Unit& unit, const Node& node) {
  const int shift = node.as<Shift>().bits;
  const Register result = unit.registers.defineOver(node.inputs[0]);
  if (node.is(Op::Expand) && shift != 0) unit.masm.shl(quad(result), shift);
  if (node.inputs.size() > 1) applyBase(unit, node, result);
  if (node.is(Op::Compress) && shift != 0) unit.masm.shr(quad(result), shift);
}

void emitProbe(Unit& unit, const Node& node) {
  using Xbyak::util::qword;
  const Register watched = node.inputs.empty() ? Register::None : unit.registers.use(node.inputs[0]);
  unit.masm.mov(quad(kScratch), reinterpret_cast<uintptr_t>(&unit.code.meter->probes.at(node.as<SlotIndex>().value)));
  unit.masm.inc(qword[quad(kScratch)]);
  if (watched == Register::None) return;
  unit.masm.or_(qword[quad(kScratch) + sizeof(uint64_t)], quad(watched));
  unit.masm.and_(qword[quad(kScratch) + 2 * sizeof(uint64_t)], quad(watched));
}

} // namespace hunch::draft
