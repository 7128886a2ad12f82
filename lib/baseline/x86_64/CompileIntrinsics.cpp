#include "baseline/x86_64/MethodCompiler.h"
#include "runtime/Intrinsics.h"

#include <llvm/ADT/ScopeExit.h>
#include <xbyak/xbyak_util.h>

namespace hunch::baseline {

using runtime::Intrinsic;

namespace {

using Xbyak::util::Cpu;

bool processorHas(const Cpu::Type& feature) {
  static const Cpu processor;
  return processor.has(feature);
}

} // namespace

/// Returns false, having done nothing, for what is better left to the method itself.
bool MethodCompiler::compileIntrinsic(const Intrinsic& intrinsic, const Method& target) {
  using enum Intrinsic::Kind;
  const auto passed = target.arguments().subspan(intrinsic.ignoresReceiver ? 1 : 0);
  switch (intrinsic.kind) {
  case Math: return compileMath(intrinsic, target);
  case Bitcast: return true;
  case GetClass: {
    mov(eax, classIn(generalAt(1)));
    drop(1);
    mov(rax, qword[rax + offsetof(Class, mirrorRoot)]);
    loadValue(rax, BasicType::Reference, std::nullopt);
    state_.markNonNull(peek(1).reg);
    return true;
  }
  case Construct:
    mov(eax, classIn(generalAt(1)));
    cmp(byte[rax + offsetof(Class, hasFinalizer)], 0);
    exitIf(Condition::NotEqual);
    drop(1);
    return true;
  case CurrentThread:
    mov(rax, threadField(offsetof(ThreadRegisters, guest)));
    mov(rax, qword[rax + offsetof(runtime::GuestThread, object)]);
    pushResult(BasicType::Reference);
    return true;
  case Allocate:
  case Attempt:
  case CopyArray:
    callLeaf(*intrinsic.slowPath, passed);
    target.resultType == BasicType::Reference ? test(rax, rax) : test(eax, eax);
    exitIf(Condition::Equal);
    hasEffect_ = true;
    drop(target.argumentSlots);
    pushResult(target.resultType);
    return true;
  case IdentityHash:
  case IsInstance:
  case Power:
  case RefersTo:
  case Leaf:
    for (size_t i = 0; intrinsic.refusesNull && i < target.argumentCount; ++i)
      if (target.argumentTypes[i] == BasicType::Reference) nonNullAt(target.argumentSlots - target.slotOfArgument[i]);
    callLeaf(intrinsic.slowPath ? *intrinsic.slowPath : runtime::kIdentityHash, passed);
    if (intrinsic.slowPath && intrinsic.slowPath->effects == runtime::SlowPath::Effects::Leaf) hasEffect_ = true;
    if (registersFor(target.resultType) == kVectorRegisters) movq(rax, xmm0);
    drop(target.argumentSlots);
    pushResult(target.resultType);
    return true;
  case Load:
  case Store:
  case Exchange: compileRawAccess(intrinsic, target); return true;
  case Fence:
    if (intrinsic.isVolatile) orderStoresBeforeLoads();
    drop(target.argumentSlots);
    return true;
  default: return false;
  }
}

bool MethodCompiler::compileMath(const Intrinsic& intrinsic, const Method& target) {
  using enum runtime::MathFunction;
  const runtime::MathFunction function = intrinsic.function;
  const unsigned slots = slotCount(target.argumentTypes[0]);
  if (registersFor(target.argumentTypes[0]) == kVectorRegisters) {
    if (function == Abs) {
      changeSignBit(slots, true);
      return true;
    }
    const bool rounds = function == Rint || function == Floor || function == Ceil;
    if (function != Sqrt && !(rounds && processorHas(Cpu::tSSE41))) return false;
    const Xmm value = vectorAt(slots);
    drop(slots);
    const Xmm result = reuseOrCopy(value);
    rounds ? roundsd(result, result, function == Rint ? 0 : function == Floor ? 1 : 2) : sqrtsd(result, result);
    pushRegister(result, slots);
    return true;
  }

  if ((function == LeadingZeros && !processorHas(Cpu::tLZCNT)) ||
      (function == TrailingZeros && !processorHas(Cpu::tBMI1)) || (function == BitCount && !processorHas(Cpu::tPOPCNT)))
    return false;
  const Reg64 first = generalAt(target.argumentSlots);
  const Xbyak::Reg32e last = sized(generalAt(slots), slots);
  drop(target.argumentSlots);
  const Reg64 result = reuseOrCopy(first);
  const Xbyak::Reg32e value = sized(result, slots);
  switch (function) {
  case Abs:
    mov(rax, result);
    neg(sized(rax, slots));
    cmovns(result, rax);
    break;
  case Min:
  case Max:
    cmp(value, last);
    function == Min ? cmovg(value, last) : cmovl(value, last);
    break;
  case LeadingZeros: lzcnt(value, value); break;
  case TrailingZeros: tzcnt(value, value); break;
  case BitCount: popcnt(value, value); break;
  case ReverseBytes: bswap(value); break;
  case MultiplyHigh:
    mov(rax, result);
    imul(last);
    mov(result, rdx);
    break;
  default: fatal("an intrinsic on integers has no baseline code");
  }
  pushRegister(result, slotCount(target.resultType));
  return true;
}

void MethodCompiler::compileRawAccess(const Intrinsic& intrinsic, const Method& target) {
  const auto depthOf = [&](size_t argument) { return target.argumentSlots - target.slotOfArgument[argument]; };
  const bool isLoad = intrinsic.kind == Intrinsic::Kind::Load;
  const bool isExchange = intrinsic.kind == Intrinsic::Kind::Exchange;
  const BasicType type = isLoad ? target.resultType : target.argumentTypes[3];
  const unsigned slots = slotCount(type);
  const bool marksCard = !isLoad && type == BasicType::Reference;
  if (isExchange)
    generalAt(slots);
  else if (!isLoad)
    prepareStore(type);
  const Reg64 offset = generalAt(depthOf(2));
  const Reg64 base = marksCard ? nonNullAt(depthOf(1)) : generalAt(depthOf(1));
  const Xbyak::RegExp address = base + offset;

  const Label direct = newLabel();
  cmp(offset, Intrinsic::kLowestStaticOffset);
  jump(Condition::AboveOrEqual, outOfLine(direct, [&] {
         test(base, base);
         exitIf(Condition::NotEqual);
       }));
  bind(direct);
  // Should the access fault in a mapped file, the interpreter repeats it and throws.
  rawAccesses_.push_back({.start = getSize(), .exit = exitLabel()});
  const llvm::scope_exit endAccess([&] { rawAccesses_.back().end = getSize(); });

  if (isLoad) {
    drop(target.argumentSlots);
    if (type != BasicType::Boolean) return loadValue(address, type, base);
    xor_(eax, eax);
    cmp(byte[address], 0);
    setne(al);
    return pushResult(type);
  }
  if (isExchange) {
    const Xbyak::Reg32e value = sized(generalAt(slots), sizeInBytes(type) / sizeof(int32_t));
    loadOperand(registerOf(rax), height() - depthOf(3));
    lock();
    cmpxchg(ptr[address], value);
    hasEffect_ = true;
    if (target.resultType == BasicType::Boolean) {
      sete(al);
      movzx(eax, al);
    }
  } else {
    storeValue(address, type, intrinsic.isVolatile);
  }
  if (marksCard) markCard(address);
  drop(target.argumentSlots);
  pushResult(target.resultType);
}

} // namespace hunch::baseline
