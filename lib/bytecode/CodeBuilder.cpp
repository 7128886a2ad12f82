#include "bytecode/CodeBuilder.h"

#include "bytecode/StackEffect.h"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace hunch::bytecode {
namespace {

using enum Opcode;

int numberOf(Opcode opcode) { return static_cast<int>(opcode); }

/// The one-byte form of a load or a store of one of the first four locals.
Opcode shortAccess(Opcode opcode, Opcode base, Opcode firstShort, int32_t local) {
  return static_cast<Opcode>(numberOf(firstShort) + (4 * (numberOf(opcode) - numberOf(base))) + local);
}

size_t switchPadding(size_t bci) { return 3 - (bci % 4); }

} // namespace

Label CodeBuilder::newLabel() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void CodeBuilder::bind(Label label) {
  std::optional<Position>& position = labels_[static_cast<size_t>(label)];
  HUNCH_CHECK(!position, "a label is bound twice");
  position = {bytes_.size(), jumps_.size()};
}

Label CodeBuilder::here() {
  const Label label = newLabel();
  bind(label);
  return label;
}

void CodeBuilder::emit(Opcode opcode, int32_t operand, int32_t operand2) {
  if (opcode >= Iload && opcode <= Aload && operand < 4)
    opcode = shortAccess(opcode, Iload, Iload0, operand);
  else if (opcode >= Istore && opcode <= Astore && operand < 4)
    opcode = shortAccess(opcode, Istore, Istore0, operand);
  else if (opcode == Sipush && operand >= -1 && operand <= 5)
    opcode = static_cast<Opcode>(numberOf(Iconst0) + operand);
  else if (opcode == Sipush && std::in_range<int8_t>(operand))
    opcode = Bipush;
  emitVerbatim(opcode, operand, operand2);
}

void CodeBuilder::emitVerbatim(Opcode opcode, int32_t operand, int32_t operand2, bool wide) {
  if (opcode == Ldc && operand > UINT8_MAX) opcode = LdcW;
  const OperandFormat format = formatOf(opcode);
  const bool namesLocal = format == OperandFormat::Local || format == OperandFormat::Increment;
  wide = namesLocal && (wide || operand > UINT8_MAX || !std::in_range<int8_t>(operand2));
  const auto start = static_cast<uint32_t>(bytes_.size());
  if (wide) appendU1(bytes_, numberOf(Wide));
  appendU1(bytes_, numberOf(opcode));
  const auto appendNarrow = wide ? appendU2 : appendU1;
  switch (format) {
  case OperandFormat::None: break;
  case OperandFormat::Byte:
  case OperandFormat::Local:
  case OperandFormat::PoolByte:
  case OperandFormat::ArrayType: appendNarrow(bytes_, operand); break;
  case OperandFormat::Increment:
    appendNarrow(bytes_, operand);
    appendNarrow(bytes_, operand2);
    break;
  case OperandFormat::Short:
  case OperandFormat::Pool: appendU2(bytes_, operand); break;
  case OperandFormat::Interface:
  case OperandFormat::Dynamic:
  case OperandFormat::MultiArray:
    appendU2(bytes_, operand);
    appendU1(bytes_, operand2);
    if (format != OperandFormat::MultiArray) appendU1(bytes_, 0);
    break;
  default: fatal("a jump needs a label, and wide is not an instruction of its own");
  }
  if (opcode == Ret) useLocals(operand + 1);
  if (readsLocal(opcode) || writesLocal(opcode))
    useLocals(decode(bytes_, start).operand + slotCount(localKindOf(opcode)));
}

void CodeBuilder::branch(Opcode opcode, Label target) {
  HUNCH_CHECK(isBranch(opcode), "the opcode is not a branch");
  const Opcode narrow = opcode == GotoW ? Goto : opcode == JsrW ? Jsr : opcode;
  jumps_.push_back({.opcode = narrow, .offset = bytes_.size(), .target = target, .widened = narrow != opcode});
}

void CodeBuilder::emitSwitch(Opcode opcode, std::vector<SwitchCase> cases, Label defaultTarget) {
  std::ranges::sort(cases, {}, &SwitchCase::key);
  HUNCH_CHECK(std::ranges::adjacent_find(cases, {}, &SwitchCase::key) == cases.end(), "a switch repeats a key");
  HUNCH_CHECK(opcode == Lookupswitch || (opcode == Tableswitch && !cases.empty() &&
                                         int64_t{cases.back().key} - cases.front().key + 1 == std::ssize(cases)),
              "a tableswitch needs consecutive keys");
  jumps_.push_back({opcode, bytes_.size(), defaultTarget, std::move(cases)});
}

void CodeBuilder::addHandler(Label start, Label end, Label handler, uint16_t catchType) {
  handlers_.push_back({start, end, handler, catchType});
}

void CodeBuilder::setLine(uint32_t line, uint32_t column) {
  const Position now = {bytes_.size(), jumps_.size()};
  if (!lines_.empty() && labels_[static_cast<size_t>(lines_.back().first)] == now)
    lines_.back().second = {0, line, column};
  else
    lines_.emplace_back(here(), LineNumber{0, line, column});
}

void CodeBuilder::addLocalVariable(Label start, Label end, uint16_t slot, std::string_view name,
                                   std::string_view descriptor) {
  variables_.push_back({start, end, {.slot = slot, .name = name, .descriptor = descriptor}});
  useLocals(slot + slotCount(basicTypeOf(descriptor)));
}

uint32_t CodeBuilder::bciOf(Label label) const {
  const std::optional<Position>& position = labels_[static_cast<size_t>(label)];
  HUNCH_CHECK(position, "a label is used but never bound");
  if (position->jumpsBefore == 0) return static_cast<uint32_t>(position->offset);
  const Jump& previous = jumps_[position->jumpsBefore - 1];
  return static_cast<uint32_t>(previous.bci + previous.length + position->offset - previous.offset);
}

/// Places every jump, and returns the length of the code.
size_t CodeBuilder::layOut() {
  size_t jumpBytes = 0;
  for (Jump& jump : jumps_) {
    jump.bci = jump.offset + jumpBytes;
    if (jump.opcode == Tableswitch)
      jump.length = 1 + switchPadding(jump.bci) + 12 + (4 * jump.cases.size());
    else if (jump.opcode == Lookupswitch)
      jump.length = 1 + switchPadding(jump.bci) + 8 + (8 * jump.cases.size());
    else if (jump.widened)
      jump.length = isConditionalBranch(jump.opcode) ? 8 : 5;
    else
      jump.length = 3;
    jumpBytes += jump.length;
  }
  return bytes_.size() + jumpBytes;
}

bool CodeBuilder::widenFarJumps() {
  bool changed = false;
  for (Jump& jump : jumps_) {
    const int64_t distance = int64_t{bciOf(jump.target)} - static_cast<int64_t>(jump.bci);
    if (isBranch(jump.opcode) && !jump.widened && !std::in_range<int16_t>(distance)) changed = jump.widened = true;
  }
  return changed;
}

void CodeBuilder::encode(const Jump& jump, std::vector<uint8_t>& out) const {
  const auto distanceTo = [&](Label label) { return bciOf(label) - jump.bci; };
  if (isSwitch(jump.opcode)) {
    appendU1(out, numberOf(jump.opcode));
    out.resize(out.size() + switchPadding(jump.bci));
    appendU4(out, distanceTo(jump.target));
    if (jump.opcode == Tableswitch) {
      appendU4(out, jump.cases.front().key);
      appendU4(out, jump.cases.back().key);
    } else {
      appendU4(out, jump.cases.size());
    }
    for (const SwitchCase& entry : jump.cases) {
      if (jump.opcode == Lookupswitch) appendU4(out, entry.key);
      appendU4(out, distanceTo(entry.target));
    }
  } else if (!jump.widened) {
    appendU1(out, numberOf(jump.opcode));
    appendU2(out, distanceTo(jump.target));
  } else {
    // No `if` has a wide form, so its opposite hops over a goto_w.
    const size_t hop = isConditionalBranch(jump.opcode) ? 3 : 0;
    if (hop != 0) {
      appendU1(out, numberOf(negateBranch(jump.opcode)));
      appendU2(out, jump.length);
    }
    appendU1(out, numberOf(jump.opcode == Jsr ? JsrW : GotoW));
    appendU4(out, distanceTo(jump.target) - hop);
  }
}

Expected<void> CodeBuilder::finishTables(Code& code) const {
  for (const Handler& entry : handlers_) {
    const ExceptionHandler handler{bciOf(entry.start), bciOf(entry.end), bciOf(entry.handler), entry.catchType};
    if (handler.start > handler.end) return Error{"the range of an exception handler ends before it starts"};
    if (handler.handler == code.bytes.size()) return Error{"an exception handler has no code"};
    if (handler.start < handler.end) code.handlers.push_back(handler);
  }
  for (const auto& [label, line] : lines_)
    if (bciOf(label) < code.bytes.size()) code.lines.push_back({bciOf(label), line.line, line.column});
  for (auto [start, end, variable] : variables_) {
    variable.start = bciOf(start);
    variable.end = bciOf(end);
    if (variable.start > variable.end)
      return Error{fmt::format("the scope of {} ends before it starts", variable.name)};
    if (variable.start < code.bytes.size()) code.localVariables.push_back(variable);
  }
  return {};
}

Expected<Code> CodeBuilder::finish() {
  size_t length = layOut();
  while (length <= kMaxCodeLength && widenFarJumps()) length = layOut();
  if (length > kMaxCodeLength)
    return Error{fmt::format("the code takes {} bytes, but a method can have at most 65535", length)};
  Expected<Code> code = finishAnyLength();
  if (!code) return code;
  if (code->handlers.size() > UINT16_MAX) return Error{"a method can have at most 65535 exception handlers"};
  if (code->lines.size() > UINT16_MAX) return Error{"a method can have at most 65535 line numbers"};
  if (code->localVariables.size() > UINT16_MAX) return Error{"a method can have at most 65535 named locals"};
  return code;
}

Expected<Code> CodeBuilder::finishAnyLength() {
  size_t length = layOut();
  while (widenFarJumps()) length = layOut();
  if (length == 0) return Error{"the method has no instructions"};
  if (maxLocals_ > UINT16_MAX) return Error{"a method can have at most 65535 slots of locals"};

  Code code;
  code.maxLocals = static_cast<uint16_t>(maxLocals_);
  code.bytes.reserve(length);
  size_t copied = 0;
  for (const Jump& jump : jumps_) {
    appendBytes(code.bytes, std::span(bytes_).subspan(copied, jump.offset - copied));
    copied = jump.offset;
    encode(jump, code.bytes);
  }
  appendBytes(code.bytes, std::span(bytes_).subspan(copied));
  if (auto finished = finishTables(code); !finished) return finished.error();
  return code;
}

} // namespace hunch::bytecode
