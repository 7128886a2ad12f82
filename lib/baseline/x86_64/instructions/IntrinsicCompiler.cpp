#include "baseline/x86_64/instructions/IntrinsicCompiler.h"

#include "baseline/x86_64/RuntimeCalls.h"
#include "baseline/x86_64/instructions/Arithmetic.h"
#include "baseline/x86_64/instructions/MemoryAccess.h"

#include <xbyak/xbyak_util.h>

namespace hunch::baseline {

using codegen::Intrinsic;

namespace {

using Xbyak::util::Cpu;

bool processorHas(const Cpu::Type& feature) {
  static const Cpu processor;
  return processor.has(feature);
}

} // namespace

bool IntrinsicCompiler::compileIntrinsic(const Intrinsic& intrinsic, const Method& target) {
  using enum Intrinsic::Kind;
  if (intrinsic.ignoresLast) return false;
  const auto passed = target.arguments().subspan(intrinsic.ignoresReceiver ? 1 : 0);
  SequenceEmitter emitter = unit.emitter();
  switch (intrinsic.kind) {
  case Math: return compileMath(intrinsic, target);
  case Bitcast: return true;
  case GetClass:
    codegen::loadMirror(emitter, referenceIn(rax), codegen::classOf(referenceIn(frame.generalAt(1))));
    frame.drop(1);
    frame.pushResult(BasicType::Reference);
    frame.state.markNonNull(frame.peek(1).reg);
    return true;
  case Construct:
    emitter.move(variableIn(rax, Variable::Kind::Word), codegen::classOf(referenceIn(frame.generalAt(1))));
    masm.cmp(byte[rax + offsetof(Class, hasFinalizer)], 0);
    exits.exitIf(Condition::NotEqual);
    frame.drop(1);
    return true;
  case CurrentThread:
    codegen::loadGuestThread(emitter, referenceIn(rax));
    frame.pushResult(BasicType::Reference);
    return true;
  case Allocate:
  case Attempt:
  case CopyArray:
    RuntimeCalls(unit).callLeaf(*intrinsic.slowPath, passed);
    target.resultType == BasicType::Reference ? masm.test(rax, rax) : masm.test(eax, eax);
    exits.exitIf(Condition::Equal);
    unit.hasEffect = true;
    frame.drop(target.argumentSlots);
    frame.pushResult(target.resultType);
    return true;
  case IdentityHash:
  case IsInstance:
  case Power:
  case RefersTo:
  case Leaf:
    for (size_t i = 0; intrinsic.refusesNull && i < target.argumentCount; ++i)
      if (target.argumentTypes[i] == BasicType::Reference)
        MemoryAccess(unit).nonNullAt(target.argumentSlots - target.slotOfArgument[i]);
    RuntimeCalls(unit).callLeaf(intrinsic.slowPath ? *intrinsic.slowPath : runtime::kIdentityHash, passed);
    if (intrinsic.slowPath && intrinsic.slowPath->effects == runtime::SlowPath::Effects::Leaf) unit.hasEffect = true;
    if (registersFor(target.resultType) == kVectorRegisters) masm.movq(rax, xmm0);
    frame.drop(target.argumentSlots);
    frame.pushResult(target.resultType);
    return true;
  case Load:
  case Store:
  case Exchange: compileRawAccess(intrinsic, target); return true;
  case Fence:
    if (intrinsic.isVolatile) masm.fullFence();
    frame.drop(target.argumentSlots);
    return true;
  case Prelude:
  case Exact:
  case ArrayLength:
  case FirstArgument:
  case CallerClass:
  case Clone:
  case Box:
  case NewArray:
  case WideChar:
  case Referent:
  case KeepAlive: break;
  }
  return false;
}

bool IntrinsicCompiler::compileMath(const Intrinsic& intrinsic, const Method& target) {
  using enum runtime::MathFunction;
  const runtime::MathFunction function = intrinsic.function;
  const unsigned slots = slotCount(target.argumentTypes[0]);
  if (registersFor(target.argumentTypes[0]) == kVectorRegisters) {
    if (function == Abs) {
      Arithmetic(unit).changeSignBit(slots, true);
      return true;
    }
    const bool rounds = function == Rint || function == Floor || function == Ceil;
    if (function != Sqrt && !(rounds && processorHas(Cpu::tSSE41))) return false;
    const Xmm value = frame.vectorAt(slots);
    frame.drop(slots);
    const Xmm result = frame.reuseOrCopy(value);
    rounds ? masm.roundsd(result, result,
                          function == Rint    ? 0
                          : function == Floor ? 1
                                              : 2)
           : masm.sqrtsd(result, result);
    frame.pushRegister(result, slots);
    return true;
  }

  if ((function == LeadingZeros && !processorHas(Cpu::tLZCNT)) ||
      (function == TrailingZeros && !processorHas(Cpu::tBMI1)) || (function == BitCount && !processorHas(Cpu::tPOPCNT)))
    return false;
  const Reg64 first = frame.generalAt(target.argumentSlots);
  const Xbyak::Reg32e last = sized(frame.generalAt(slots), slots);
  frame.drop(target.argumentSlots);
  const Reg64 result = frame.reuseOrCopy(first);
  const Xbyak::Reg32e value = sized(result, slots);
  switch (function) {
  case Abs:
    masm.mov(rax, result);
    masm.neg(sized(rax, slots));
    masm.cmovns(result, rax);
    break;
  case Min:
  case Max:
    masm.cmp(value, last);
    function == Min ? masm.cmovg(value, last) : masm.cmovl(value, last);
    break;
  case LeadingZeros: masm.lzcnt(value, value); break;
  case TrailingZeros: masm.tzcnt(value, value); break;
  case BitCount: masm.popcnt(value, value); break;
  case ReverseBytes: masm.bswap(value); break;
  case MultiplyHigh:
    masm.mov(rax, result);
    masm.imul(last);
    masm.mov(result, rdx);
    break;
  default: fatal("an intrinsic on integers has no baseline code");
  }
  frame.pushRegister(result, slotCount(target.resultType));
  return true;
}

void IntrinsicCompiler::compileRawAccess(const Intrinsic& intrinsic, const Method& target) {
  const auto depthOf = [&](size_t argument) { return target.argumentSlots - target.slotOfArgument[argument]; };
  const bool isLoad = intrinsic.kind == Intrinsic::Kind::Load;
  const bool isExchange = intrinsic.kind == Intrinsic::Kind::Exchange;
  const BasicType type = isLoad ? target.resultType : target.argumentTypes[3];
  const Reg64 expected = isExchange ? frame.generalAt(depthOf(3)) : rax;
  const Reg64 desired = isExchange ? frame.generalAt(depthOf(4)) : rax;
  if (intrinsic.kind == Intrinsic::Kind::Store) MemoryAccess(unit).prepareStore(type);
  const Reg64 offset = frame.generalAt(depthOf(2));
  // A reference with no base is no slot of the heap, and is left to the native method.
  const Reg64 base =
      type == BasicType::Reference ? MemoryAccess(unit).nonNullAt(depthOf(1)) : frame.generalAt(depthOf(1));
  const Memory memory = {{.base = referenceIn(base), .index = variableIn(offset, Variable::Kind::Word)},
                         codegen::storageOf(type)};

  // So is a static field, whose offset is its address.
  const Label direct = masm.newLabel();
  masm.cmp(offset, Intrinsic::kLowestStaticOffset);
  masm.jump(Condition::AboveOrEqual, masm.outOfLine(direct, [&] {
    masm.test(base, base);
    exits.exitIf(Condition::NotEqual);
  }));
  masm.bind(direct);

  exits.exitOnFault([&] {
    if (isExchange)
      exchange(memory, target, expected, desired);
    else if (!isLoad)
      MemoryAccess(unit).store(memory, type, intrinsic.isVolatile);
    frame.drop(target.argumentSlots);
    if (isLoad && type != BasicType::Boolean) return MemoryAccess(unit).load(memory, type, base);
    if (isLoad) {
      masm.xor_(eax, eax);
      unit.emitter().compare(memory, 0);
      masm.setne(al);
    }
    frame.pushResult(target.resultType);
  });
}

/// Leaves the method's result in rax.
void IntrinsicCompiler::exchange(const Memory& memory, const Method& target, const Reg64& expected,
                                 const Reg64& desired) {
  SequenceEmitter emitter = unit.emitter();
  if (memory.storage == codegen::Storage::Reference) {
    emitter.compare(codegen::exchangeReference(emitter, memory, referenceIn(expected), referenceIn(desired)),
                    referenceIn(expected));
  } else {
    masm.mov(rax, expected);
    emitter.exchange(memory, variableIn(rax, Variable::Kind::Word), variableIn(desired, Variable::Kind::Word),
                     std::nullopt);
  }
  unit.hasEffect = true;
  if (target.resultType != BasicType::Boolean) return;
  masm.sete(al);
  masm.movzx(eax, al);
}

} // namespace hunch::baseline
