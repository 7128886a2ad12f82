// Assembling the disassembly of a random class gives the same class.

#include "Fixtures.h"
#include "bytecode/Instruction.h"
#include "bytecode/ModifiedUtf8.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace hunch::bytecode {
namespace {

std::string quote(const std::u16string& text) {
  std::string escaped = "\"";
  for (const char16_t unit : text) escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(unit));
  return escaped + '"';
}

/// Favours what the syntax gives a meaning to.
std::u16string anyText(std::u16string_view forbidden = {}) {
  const auto units = rc::gen::oneOf(rc::gen::elementOf(std::u16string(u" \t\r\n\"\\{}:=,;#/()ab0\u00a0\ufeff")),
                                    rc::gen::cast<char16_t>(rc::gen::arbitrary<uint16_t>()));
  std::u16string text = *rc::gen::scale(0.1, rc::gen::container<std::u16string>(units));
  std::erase_if(text, [&](char16_t unit) { return forbidden.find(unit) != std::u16string_view::npos; });
  return text;
}

std::u16string anyName() {
  const std::u16string name = anyText(u".;[/<>");
  return name.empty() ? *rc::gen::element<std::u16string>(u"static", u"none", u"any", u"interface", u"class") : name;
}

template <class T>
T anyBits() {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<T>());
}

int between(int low, int high) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1)); }

/// The label of each instruction is L and its index.
std::string anyInstruction(int count) {
  const auto label = [&] { return fmt::format("L{}", between(0, count - 1)); };
  const auto local = [] { return *rc::gen::element(0, 3, 4, 255, 256, 60'000); };
  switch (between(0, 11)) {
  case 0: return fmt::format("iconst {}", *rc::gen::arbitrary<int32_t>());
  case 1: return fmt::format("ldc {}L", anyBits<int64_t>());
  case 2: return fmt::format("ldc floatbits {:#x}", anyBits<uint32_t>());
  case 3: return fmt::format("ldc doublebits {:#x}", anyBits<uint64_t>());
  case 4: return "ldc " + quote(anyText());
  case 5: return fmt::format("{} {}", *rc::gen::element("iload", "dstore", "wide aload"), local());
  case 6: return fmt::format("iinc {} {}", local(), *rc::gen::arbitrary<int16_t>());
  case 7: return fmt::format("{} {}", *rc::gen::element("goto", "goto_w", "ifnull", "if_icmplt"), label());
  case 8: return "getstatic " + quote(anyName() + u'.' + anyName()) + " J";
  case 9: return "invokestatic " + quote(anyName() + u'.' + anyName()) + " (I)V";
  case 10: return "checkcast " + quote(anyName());
  default:
    std::string text = "lookupswitch {";
    for (const int32_t key : *rc::gen::scale(0.1, rc::gen::arbitrary<std::set<int32_t>>()))
      text += fmt::format(" {}: {}", key, label());
    return text + " default: " + label() + " }";
  }
}

/// An instruction by what it means, since the two constant pools may be numbered differently.
std::string describe(const ClassFile& file, const Instruction& instruction) {
  const ByteSpan code = file.methods[0].code->bytes;
  const ConstantPool& pool = file.pool;
  const uint32_t index = instruction.operand;
  switch (instruction.opcode) {
  case Opcode::Checkcast: return std::string(pool.className(index));
  case Opcode::Getstatic:
  case Opcode::Invokestatic: {
    const MemberRef member = pool.memberRef(index);
    return fmt::format("{}.{}.{}", member.className, member.name, member.descriptor);
  }
  case Opcode::Ldc:
    if (pool.tag(index) == ConstantTag::String) return std::string(pool.string(index));
    if (pool.tag(index) == ConstantTag::Long || pool.tag(index) == ConstantTag::Double)
      return std::to_string(pool.longValue(index));
    return std::to_string(pool.intValue(index));
  default: return fmt::format("{}", fmt::join(code.subspan(instruction.bci, instruction.length), " "));
  }
}

std::vector<std::string> meaningOf(const std::vector<uint8_t>& bytes) {
  const ClassFile file = must(readClassFile(bytes));
  const Code& code = *file.methods[0].code;
  std::vector<std::string> facts = {std::string(file.name), std::string(file.methods[0].name),
                                    std::to_string(code.maxLocals)};
  for (const Instruction& each : must(decodeAll(code.bytes)))
    facts.push_back(fmt::format("{}: {} {}", each.bci, code.bytes[each.bci], describe(file, each)));
  return facts;
}

RC_GTEST_PROP(Disassembler, RoundTripsRandomClasses, ()) {
  const std::u16string name = anyName();
  std::string text = fmt::format(".class {}\n.method static {} ()V\n.limit stack 9\n", quote(name), quote(anyName()));
  const int count = *rc::gen::inRange(1, 200);
  for (int i = 0; i < count; ++i) text += fmt::format("L{}: {}\n", i, anyInstruction(count));
  text += "return\n.end\n";
  RC_LOG(text);

  const auto original = assemble(text, "T.hasm");
  RC_ASSERT(errorOf(original) == "no error");
  RC_ASSERT(original->classes[0].name == encodeModifiedUtf8(name));
  const std::string printed = must(disassemble(original->classes[0].bytes));
  const auto again = assemble(printed, "T.hasm");
  RC_ASSERT(errorOf(again) == "no error");
  RC_ASSERT(meaningOf(again->classes[0].bytes) == meaningOf(original->classes[0].bytes));
  RC_ASSERT(must(disassemble(again->classes[0].bytes)) == printed);
}

} // namespace
} // namespace hunch::bytecode
