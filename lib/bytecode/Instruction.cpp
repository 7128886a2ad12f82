#include "bytecode/Instruction.h"

#include "bytecode/BitSet.h"

#include <fmt/core.h>

namespace hunch::bytecode {
namespace {

constexpr int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }
constexpr Opcode advance(Opcode from, int steps) { return static_cast<Opcode>(static_cast<int>(from) + steps); }

struct NormalForm {
  Opcode opcode = Opcode::Nop;
  int8_t implicitOperand = 0;
};

constexpr NormalForm normalFormOf(Opcode opcode) {
  using enum Opcode;
  const auto shortAccess = [&](Opcode base, Opcode first) {
    return NormalForm{advance(base, distance(first, opcode) / 4), static_cast<int8_t>(distance(first, opcode) % 4)};
  };
  if (opcode >= IconstM1 && opcode <= Iconst5) return {Sipush, static_cast<int8_t>(distance(Iconst0, opcode))};
  if (opcode >= Iload0 && opcode <= Aload3) return shortAccess(Iload, Iload0);
  if (opcode >= Istore0 && opcode <= Astore3) return shortAccess(Istore, Istore0);
  switch (opcode) {
  case Bipush: return {Sipush};
  case LdcW:
  case Ldc2W: return {Ldc};
  case GotoW: return {Goto};
  case JsrW: return {Jsr};
  default: return {opcode};
  }
}

constexpr auto kNormalForms = [] {
  std::array<NormalForm, kOpcodeCount> forms;
  for (unsigned i = 0; i < kOpcodeCount; ++i) forms[i] = normalFormOf(static_cast<Opcode>(i));
  return forms;
}();

uint32_t switchHeaderEnd(uint32_t bci, bool dense) { return ((bci + 4) & ~3U) + (dense ? 12 : 8); }

constexpr std::string_view kTruncated = "the instruction runs past the end of the code";

std::string_view switchFault(ByteSpan code, uint32_t bci) {
  const SwitchTable table(code, bci);
  const uint32_t headerEnd = switchHeaderEnd(bci, table.isDense());
  if (headerEnd > code.size()) return kTruncated;
  const int64_t lastWord = readS4(&code[headerEnd - 4]);
  const int64_t cases = table.isDense() ? lastWord - table.key(0) + 1 : lastWord;
  if (table.isDense() && cases <= 0) return "tableswitch has a low key above its high key";
  if (cases < 0) return "lookupswitch has a negative number of cases";
  if (headerEnd + (cases * (table.isDense() ? 4 : 8)) > std::ssize(code)) return kTruncated;
  for (uint32_t i = 1; i < cases; ++i)
    if (table.key(i - 1) >= table.key(i)) return "the keys of lookupswitch do not ascend";
  return {};
}

/// Says why `decode` would be unsafe at `bci`, or returns nothing.
std::string_view encodingFault(ByteSpan code, uint32_t bci) {
  if (code[bci] >= kOpcodeCount) return "unknown opcode";
  const Opcode opcode{code[bci]};
  if (isSwitch(opcode)) return switchFault(code, bci);
  unsigned length = fixedLengthOf(opcode);
  if (opcode == Opcode::Wide) {
    if (bci + 1 == code.size()) return kTruncated;
    const Opcode widened{code[bci + 1]};
    if (code[bci + 1] >= kOpcodeCount || (widened != Opcode::Iinc && formatOf(widened) != OperandFormat::Local))
      return "wide must come before a load, a store, iinc or ret";
    length = 2 * fixedLengthOf(widened);
  }
  return bci + length > code.size() ? kTruncated : std::string_view();
}

} // namespace

Instruction decode(std::span<const uint8_t> code, uint32_t bci) {
  const Opcode raw{code[bci]};
  const uint8_t* operands = code.data() + bci + 1;
  const NormalForm normal = kNormalForms[code[bci]];
  Instruction result{normal.opcode, bci, fixedLengthOf(raw), normal.implicitOperand};
  using enum OperandFormat;
  switch (formatOf(raw)) {
  case None: break;
  case Byte: result.operand = static_cast<int8_t>(operands[0]); break;
  case Short: result.operand = readS2(operands); break;
  case Local:
  case PoolByte:
  case ArrayType: result.operand = operands[0]; break;
  case Increment:
    result.operand = operands[0];
    result.operand2 = static_cast<int8_t>(operands[1]);
    break;
  case Pool:
  case Dynamic: result.operand = readU2(operands); break;
  case Interface:
  case MultiArray:
    result.operand = readU2(operands);
    result.operand2 = operands[2];
    break;
  case Branch: result.operand = static_cast<int32_t>(bci) + readS2(operands); break;
  case BranchWide: result.operand = static_cast<int32_t>(bci + readU4(operands)); break;
  case TableSwitch:
  case LookupSwitch: {
    const SwitchTable table(code, bci);
    result.length = switchHeaderEnd(bci, table.isDense()) + (table.size() * (table.isDense() ? 4 : 8)) - bci;
    break;
  }
  case Wide:
    result.opcode = Opcode{operands[0]};
    result.length = 2 * fixedLengthOf(result.opcode);
    result.operand = readU2(operands + 1);
    if (result.opcode == Opcode::Iinc) result.operand2 = readS2(operands + 3);
    break;
  }
  return result;
}

bool leadsToThrow(std::span<const uint8_t> code, uint32_t bci) {
  while (true) {
    const Instruction instruction = decode(code, bci);
    if (isBranch(instruction.opcode) || !fallsThrough(instruction.opcode)) return instruction.opcode == Opcode::Athrow;
    bci = instruction.next();
  }
}

Expected<std::vector<Instruction>> decodeAll(std::span<const uint8_t> code) {
  std::vector<Instruction> instructions;
  instructions.reserve((code.size() / 2) + 1);
  BitSet starts(code.size());
  for (uint32_t bci = 0; bci < code.size(); bci = instructions.back().next()) {
    if (const std::string_view fault = encodingFault(code, bci); !fault.empty())
      return Error{fmt::format("bci {}: {}", bci, fault)};
    starts.set(bci);
    instructions.push_back(decode(code, bci));
  }
  for (const Instruction& instruction : instructions) {
    std::optional<uint32_t> bad;
    forEachTarget(code, instruction, [&](uint32_t target) {
      if (target >= code.size() || !starts.test(target)) bad = target;
    });
    if (bad)
      return Error{fmt::format("bci {}: {} jumps to {}, where no instruction starts", instruction.bci,
                               mnemonicOf(instruction.opcode), static_cast<int32_t>(*bad))};
  }
  return instructions;
}

uint32_t SwitchTable::indexOf(int32_t value) const {
  const uint32_t count = size();
  if (dense_) return std::min(static_cast<uint32_t>(value) - word(1), count);
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = (low + high) / 2;
    if (key(middle) < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && key(low) == value ? low : count;
}

} // namespace hunch::bytecode
