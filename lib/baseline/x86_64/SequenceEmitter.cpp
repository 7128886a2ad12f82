#include "baseline/x86_64/SequenceEmitter.h"

#include "support/Check.h"

namespace hunch::baseline {

using codegen::Comparison;
using codegen::Operation;
using codegen::Storage;
using codegen::Symbol;

namespace {

Reg64 wholeOf(Variable variable) { return Reg64(variable.id); }

int bitsOf(Variable variable) {
  return variable.kind == Variable::Kind::Int || variable.kind == Variable::Kind::Compressed ? 32 : 64;
}

int bitsOf(const Memory& memory) { return static_cast<int>(8 * codegen::bytesOf(memory.storage)); }

Xbyak::Reg registerFor(Variable variable) { return wholeOf(variable).changeBit(bitsOf(variable)); }

int32_t immediateOf(Symbol symbol) {
  HUNCH_CHECK(symbol.range() == Symbol::Range::Low, "a far address does not fit this instruction");
  return static_cast<int32_t>(symbol.address());
}

Condition conditionOf(Comparison comparison) {
  switch (comparison) {
  case Comparison::NotEqual: return Condition::NotEqual;
  case Comparison::Above: return Condition::Above;
  case Comparison::Below: return Condition::Below;
  case Comparison::Less: return Condition::Less;
  case Comparison::Equal: break;
  }
  return Condition::Equal;
}

} // namespace

Xbyak::RegExp encode(const codegen::Address& address) {
  const auto* variable = std::get_if<Variable>(&address.base);
  Xbyak::RegExp sum = variable ? Xbyak::RegExp(wholeOf(*variable))
                               : Xbyak::RegExp(static_cast<size_t>(immediateOf(std::get<Symbol>(address.base))));
  if (address.index) sum = sum + wholeOf(*address.index) * address.scale;
  return sum + address.offset;
}

Xbyak::Address SequenceEmitter::operandOf(const Memory& memory) {
  const Xbyak::AddressFrame width(bitsOf(memory));
  if (!std::holds_alternative<codegen::InThread>(memory.address.base)) return width[encode(memory.address)];
  masm_.putSeg(Xbyak::util::gs);
  return width[Xbyak::RegExp(static_cast<size_t>(memory.address.offset))];
}

template <class Emit>
void SequenceEmitter::withOperand(const codegen::Operand& operand, int bits, Emit emit) {
  if (const auto* variable = std::get_if<Variable>(&operand)) return emit(wholeOf(*variable).changeBit(bits));
  if (const auto* memory = std::get_if<Memory>(&operand)) return emit(operandOf(*memory));
  const auto* symbol = std::get_if<Symbol>(&operand);
  emit(symbol ? immediateOf(*symbol) : std::get<int32_t>(operand));
}

Variable SequenceEmitter::temporary(Variable::Kind kind) {
  HUNCH_CHECK(nextTemporary_ <= rdx.getIdx(), "a sequence needs more temporaries than there are");
  return variableIn(Reg64(nextTemporary_++), kind);
}

void SequenceEmitter::load(const Reg64& to, const Memory& from) {
  switch (from.storage) {
  case Storage::U8:
  case Storage::U16: return masm_.movzx(to.cvt32(), operandOf(from));
  case Storage::S8:
  case Storage::S16: return masm_.movsx(to.cvt32(), operandOf(from));
  case Storage::I32:
  case Storage::U32:
  case Storage::F32:
  case Storage::Compressed: return masm_.mov(to.cvt32(), operandOf(from));
  case Storage::I64:
  case Storage::F64:
  case Storage::Reference: return masm_.mov(to, operandOf(from));
  }
}

void SequenceEmitter::move(Variable to, const codegen::Operand& from) {
  if (const auto* memory = std::get_if<Memory>(&from)) return load(wholeOf(to), *memory);
  if (const auto* symbol = std::get_if<Symbol>(&from)) return masm_.mov(wholeOf(to), symbol->address());
  if (const auto* number = std::get_if<int32_t>(&from)) return masm_.mov(registerFor(to), *number);
  const auto source = std::get<Variable>(from);
  masm_.mov(wholeOf(to).changeBit(bitsOf(source)), registerFor(source));
}

void SequenceEmitter::store(const Memory& to, const codegen::Operand& from) {
  withOperand(from, bitsOf(to), [&](const auto& value) { masm_.mov(operandOf(to), value); });
}

void SequenceEmitter::compute(Operation operation, Variable to, const codegen::Operand& operand) {
  const Xbyak::Reg result = registerFor(to);
  switch (operation) {
  case Operation::Add: return withOperand(operand, bitsOf(to), [&](const auto& value) { masm_.add(result, value); });
  case Operation::And: return withOperand(operand, bitsOf(to), [&](const auto& value) { masm_.and_(result, value); });
  case Operation::Or: return withOperand(operand, bitsOf(to), [&](const auto& value) { masm_.or_(result, value); });
  case Operation::ShiftLeft: return masm_.shl(result, std::get<int32_t>(operand));
  case Operation::ShiftRight: return masm_.shr(result, std::get<int32_t>(operand));
  }
}

void SequenceEmitter::locate(Variable to, const codegen::Address& address) {
  masm_.lea(wholeOf(to), ptr[encode(address)]);
}

void SequenceEmitter::exchange(const Memory& memory, Variable expected, Variable desired, std::optional<Label> failed) {
  HUNCH_CHECK(wholeOf(expected) == rax, "cmpxchg expects its value in rax");
  masm_.lock();
  masm_.cmpxchg(operandOf(memory), wholeOf(desired).changeBit(bitsOf(memory)));
  if (failed) masm_.jump(Condition::NotEqual, *failed);
}

void SequenceEmitter::compress(Variable to, Variable reference, const codegen::Compression& compression) {
  const Reg64 result = wholeOf(to);
  masm_.mov(result, wholeOf(reference));
  if (compression.base) {
    masm_.test(result, result);
    masm_.skipIf(Condition::Equal, [&] {
      masm_.mov(result, -compression.base->address());
      masm_.add(result, wholeOf(reference));
    });
  }
  masm_.shr(result, static_cast<int>(compression.shift));
}

void SequenceEmitter::expand(Variable to, Variable compressed, const codegen::Compression& compression) {
  const Reg64 result = wholeOf(to);
  if (to.id != compressed.id) move(to, compressed.as(Variable::Kind::Compressed));
  masm_.shl(result, static_cast<int>(compression.shift));
  if (!compression.base) return;
  masm_.skipIf(Condition::Equal, [&] {
    masm_.mov(rdx, compression.base->address());
    masm_.add(result, rdx);
  });
}

void SequenceEmitter::compare(const codegen::Operand& left, const codegen::Operand& right) {
  if (const auto* memory = std::get_if<Memory>(&left))
    return withOperand(right, bitsOf(*memory), [&](const auto& value) { masm_.cmp(operandOf(*memory), value); });
  const auto variable = std::get<Variable>(left);
  withOperand(right, bitsOf(variable), [&](const auto& value) { masm_.cmp(registerFor(variable), value); });
}

void SequenceEmitter::jumpIf(const codegen::Test& test, Label label) {
  compare(test.left, test.right);
  masm_.jump(conditionOf(test.comparison), label);
}

void SequenceEmitter::when(const codegen::Test& test, llvm::function_ref<void()> emit) {
  const Label done = masm_.newLabel();
  compare(test.left, test.right);
  if (masm_.section() == Section::Hot) {
    masm_.jump(conditionOf(test.comparison), masm_.outOfLine(done, emit));
  } else {
    masm_.jump(!conditionOf(test.comparison), done);
    emit();
  }
  masm_.bind(done);
}

void SequenceEmitter::callLeaf(Variable result, const runtime::SlowPath& leaf, const codegen::Operand& first,
                               const codegen::Operand& second) {
  // Through the stack, since each may be in the register that the other is to go to.
  for (const codegen::Operand& argument : {first, second})
    withOperand(argument, 64, [&](const auto& value) { masm_.push(value); });
  masm_.pop(rdx);
  masm_.pop(rcx);
  masm_.mov(rax, Symbol::of(leaf).address());
  masm_.callOutside(routines_.callPureLeaf);
  if (wholeOf(result) != rax) masm_.mov(wholeOf(result), rax);
}

} // namespace hunch::baseline
