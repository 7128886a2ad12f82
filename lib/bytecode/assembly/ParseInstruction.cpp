#include "bytecode/assembly/MethodParser.h"

#include <utility>

namespace hunch::bytecode {

void MethodParser::parseInstruction() {
  const Token& first = parser_.peek();
  if (!firstInstruction_) firstInstruction_ = &first;
  if (ownLines_) code_.setLine(first.line);
  if (parser_.accept("iconst")) {
    parseIconst();
    return;
  }
  const bool wide = parser_.accept("wide");
  const Token& mnemonic = parser_.name("an instruction");
  const std::optional<Opcode> opcode = opcodeNamed(mnemonic.text);
  if (!opcode)
    parser_.fail(mnemonic, "unknown instruction '{}'", mnemonic.text);
  else if (wide && *opcode != Opcode::Iinc && formatOf(*opcode) != OperandFormat::Local)
    parser_.fail(first, "wide must come before a load, a store, iinc or ret");
  else
    parseOperands(*opcode, wide);
}

void MethodParser::parseOperands(Opcode opcode, bool wide) {
  using enum OperandFormat;
  switch (formatOf(opcode)) {
  case None: code_.emitVerbatim(opcode); break;
  case Byte: code_.emitVerbatim(opcode, parser_.integer(INT8_MIN, INT8_MAX, "a byte")); break;
  case Short: code_.emitVerbatim(opcode, parser_.integer(INT16_MIN, INT16_MAX, "a short")); break;
  case ArrayType: code_.emitVerbatim(opcode, arrayCodeOf(parser_.primitiveType("an element type"))); break;
  case Local:
  case Increment: parseLocalAccess(opcode, wide); break;
  case Branch:
  case BranchWide: code_.branch(opcode, label()); break;
  case TableSwitch:
  case LookupSwitch: parseSwitch(opcode); break;
  default: parsePoolInstruction(opcode);
  }
}

void MethodParser::parseLocalAccess(Opcode opcode, bool wide) {
  const bool isNamed = parser_.peek().text.find_first_of("+-0123456789") != 0;
  uint16_t slot = 0;
  if (!isNamed) {
    slot = parser_.u2("a local");
  } else if (const Token& name = parser_.name("a local"); locals_.contains(name.text)) {
    slot = locals_[name.text];
  } else {
    parser_.fail(name, "unknown local '{}'; name it first with .args or .local", name.text);
  }
  const int32_t delta = opcode == Opcode::Iinc ? parser_.integer(INT16_MIN, INT16_MAX, "an increment") : 0;
  if (isNamed && !wide)
    code_.emit(opcode, slot, delta);
  else
    code_.emitVerbatim(opcode, slot, delta, wide);
}

void MethodParser::parsePoolInstruction(Opcode opcode) {
  using enum Opcode;
  const auto invoke = [&](ReferenceKind kind) {
    const auto [index, descriptor] = constants_.methodRef(kind);
    code_.emitVerbatim(opcode, index, opcode == Invokeinterface ? parameterSlotsOf(descriptor) + 1 : 0);
  };
  switch (opcode) {
  case Ldc:
  case LdcW:
  case Ldc2W: parseLdc(opcode); break;
  case Getstatic:
  case Putstatic:
  case Getfield:
  case Putfield: code_.emitVerbatim(opcode, constants_.fieldRef()); break;
  case Invokevirtual: invoke(ReferenceKind::InvokeVirtual); break;
  case Invokespecial: invoke(ReferenceKind::InvokeSpecial); break;
  case Invokestatic: invoke(ReferenceKind::InvokeStatic); break;
  case Invokeinterface: invoke(ReferenceKind::InvokeInterface); break;
  case Invokedynamic: code_.emitVerbatim(opcode, constants_.callSite()); break;
  default: {
    const uint16_t type = constants_.classRef();
    code_.emitVerbatim(
        opcode, type, opcode == Multianewarray ? parser_.integer(1, kMaxArrayDimensions, "a number of dimensions") : 0);
  }
  }
}

void MethodParser::parseLdc(Opcode opcode) {
  const Token& operand = parser_.peek();
  const auto [index, twoSlots] = constants_.loadable(/*preferLong=*/opcode == Opcode::Ldc2W);
  if (opcode == Opcode::Ldc2W && !twoSlots) parser_.fail(operand, "ldc2_w needs a long or a double");
  if (opcode == Opcode::Ldc && !twoSlots) constants_.noteLdc(index);
  code_.emitVerbatim(twoSlots ? Opcode::Ldc2W : opcode, index);
}

void MethodParser::parseIconst() {
  const int32_t value = parser_.intLiteral();
  if (std::in_range<int16_t>(value))
    code_.emit(Opcode::Sipush, value);
  else
    code_.emit(Opcode::Ldc, constants_.pool().intValue(value));
}

void MethodParser::parseSwitch(Opcode opcode) {
  const Token& brace = parser_.peek();
  std::map<int32_t, Label> targets;
  std::optional<Label> otherwise;
  parser_.braced([&] {
    const Token& key = parser_.peek();
    if (parser_.accept("default")) {
      if (std::exchange(otherwise, labelAfter(":"))) parser_.fail(key, "the default is given twice");
    } else if (const int32_t value = parser_.intLiteral(); !targets.emplace(value, labelAfter(":")).second) {
      parser_.fail(key, "the key {} is given twice", value);
    }
  });
  if (!otherwise) parser_.fail(brace, "the switch has no default");
  if (opcode == Opcode::Tableswitch && targets.empty()) parser_.fail(brace, "a tableswitch needs at least one key");
  std::vector<SwitchCase> cases;
  for (const auto [key, target] : targets) {
    if (opcode == Opcode::Tableswitch && !cases.empty() && cases.back().key + 1 != key)
      parser_.fail(brace, "the tableswitch lacks the key {}; add it, or use lookupswitch", cases.back().key + 1);
    cases.push_back({key, target});
  }
  if (!parser_.failed()) code_.emitSwitch(opcode, std::move(cases), *otherwise);
}

} // namespace hunch::bytecode
