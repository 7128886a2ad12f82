#include "bytecode/BitSet.h"
#include "bytecode/Descriptor.h"
#include "bytecode/StaticChecks.h"
#include "bytecode/assembly/Printer.h"

#include <map>

namespace hunch::bytecode {
namespace {

class CodePrinter {
public:
  CodePrinter(Printer& printer, const Code& code, std::span<const Instruction> instructions)
      : printer_(printer), code_(code), instructions_(instructions), boundaries_(code.bytes.size() + 1),
        labelled_(code.bytes.size() + 1) {
    for (const Instruction& instruction : instructions) boundaries_.set(instruction.bci);
    boundaries_.set(code.bytes.size());
  }

  void print() {
    printer_.line("    .limit stack {}", code_.maxStack);
    printer_.line("    .limit locals {}", code_.maxLocals);
    printTables();
    for (const LineNumber& entry : code_.lines)
      directives_.emplace(entry.start, entry.column != 0 ? fmt::format(".line {} {}", entry.line, entry.column)
                                                         : fmt::format(".line {}", entry.line));
    if (!code_.stackMapTable.empty()) collectFrames();
    for (const Instruction& instruction : instructions_)
      forEachTarget(code_.bytes, instruction, [&](uint32_t target) { labelled_.set(target); });

    for (const Instruction& instruction : instructions_) {
      printLabel(instruction.bci);
      for (auto [it, end] = directives_.equal_range(instruction.bci); it != end; ++it)
        printer_.line("    {}", it->second);
      const uint8_t* bytes = &code_.bytes[instruction.bci];
      const bool wide = Opcode{bytes[0]} == Opcode::Wide;
      const Opcode opcode{bytes[wide ? 1 : 0]};
      const std::string text =
          fmt::format("{}{}{}", wide ? "wide " : "", mnemonicOf(opcode), operands(opcode, instruction));
      printer_.line("    {}{:{}} ; {}", text, "", kCommentColumn - std::min(text.size(), kCommentColumn),
                    instruction.bci);
      if (isSwitch(opcode)) printCases(SwitchTable(code_.bytes, instruction.bci));
    }
    printLabel(code_.bytes.size());
  }

private:
  static constexpr size_t kCommentColumn = 40;

  bool isBoundary(uint32_t bci) const { return bci < boundaries_.size() && boundaries_.test(bci); }

  std::string label(uint32_t bci) {
    labelled_.set(bci);
    return fmt::format("L{}", bci);
  }

  void printLabel(uint32_t bci) {
    if (labelled_.test(bci)) printer_.line("L{}:", bci);
  }

  void printTables() {
    for (const ExceptionHandler& entry : code_.handlers)
      printer_.line("    .catch {} from {} to {} using {}",
                    entry.catchType == 0 ? "any" : printer_.className(entry.catchType), label(entry.start),
                    label(entry.end), label(entry.handler));
    for (const LocalVariable& local : code_.localVariables)
      if (isBoundary(local.start) && isBoundary(local.end))
        printer_.line("    .var {} {} {} from {} to {}", local.slot, Printer::name(local.name),
                      Printer::name(local.descriptor), label(local.start), label(local.end));
  }

  void printCases(const SwitchTable& table) {
    for (uint32_t i = 0; i < table.size(); ++i) printer_.line("        {}: {}", table.key(i), label(table.target(i)));
    printer_.line("        default: {}", label(table.defaultTarget()));
    printer_.line("    }}");
  }

  std::string operands(Opcode opcode, const Instruction& instruction) {
    const int32_t operand = instruction.operand;
    using enum OperandFormat;
    switch (formatOf(opcode)) {
    case None: return {};
    case Byte:
    case Short:
    case Local: return fmt::format(" {}", operand);
    case Increment: return fmt::format(" {} {}", operand, instruction.operand2);
    case ArrayType: return fmt::format(" {}", nameOf(basicTypeOfArrayCode(operand)));
    case MultiArray: return fmt::format(" {} {}", printer_.className(operand), instruction.operand2);
    case Branch:
    case BranchWide: return " " + label(operand);
    case TableSwitch:
    case LookupSwitch: return " {";
    case Dynamic: {
      const DynamicRef site = printer_.pool().dynamic(operand);
      return fmt::format(" {} b{}", Printer::method(site.name, site.descriptor), site.bootstrapIndex);
    }
    default:
      if (instruction.opcode == Opcode::Ldc) return " " + printer_.loadable(operand);
      if (printer_.pool().tag(operand) == ConstantTag::Class) return " " + printer_.className(operand);
      return " " + printer_.member(operand, opcode != Opcode::Invokeinterface);
    }
  }

  /// Each type with a space before it.
  std::string frameTypes(AttributeCursor& in, unsigned count) {
    std::string out;
    in.repeat(count, [&] {
      const uint8_t tag = in.u1();
      const uint16_t operand = tag == kFrameTypeClass ? in.constant(ConstantTag::Class)
                               : tag == kFrameTypeNew ? in.u2()
                                                      : 0;
      if (tag >= kFrameTypeWords.size() || (tag == kFrameTypeNew && !isBoundary(operand))) in.fail();
      if (printer_.failed()) return;
      out += fmt::format(" {}", kFrameTypeWords[tag]);
      if (tag >= kFrameTypeClass) out += " " + (tag == kFrameTypeClass ? printer_.className(operand) : label(operand));
    });
    return out;
  }

  std::string frame(AttributeCursor& in, uint8_t kind) {
    if (kind < kFrameShortOneItem || kind == kFrameSame) return "same";
    if (kind <= kFrameOneItem) return "same" + frameTypes(in, 1);
    if (kind < kFrameSame) return fmt::format("chop {}", kFrameSame - kind);
    if (kind < kFrameFull) return "append" + frameTypes(in, kind - kFrameSame);
    const std::string locals = frameTypes(in, in.u2());
    return fmt::format("full {{{} }} {{{} }}", locals, frameTypes(in, in.u2()));
  }

  void collectFrames() {
    AttributeCursor in(printer_, code_.stackMapTable, "StackMapTable");
    uint32_t earliest = 0;
    in.repeat(in.u2(), [&] {
      const uint8_t kind = in.u1();
      const uint32_t bci = earliest + (kind < kFrameReserved ? kind % kFrameShortOneItem : in.u2());
      earliest = bci + 1;
      if ((kind >= kFrameReserved && kind < kFrameOneItem) || !isBoundary(bci)) in.fail();
      directives_.emplace(bci, ".frame " + frame(in, kind));
    });
  }

  Printer& printer_;
  const Code& code_;
  std::span<const Instruction> instructions_;
  BitSet boundaries_;
  BitSet labelled_;
  std::multimap<uint32_t, std::string> directives_; ///< By the bci that they come before.
};

} // namespace

void printCode(Printer& printer, const MethodInfo& method) {
  const auto instructions = decodeAndCheck(*method.code, printer.classFile());
  if (instructions)
    CodePrinter(printer, *method.code, *instructions).print();
  else
    printer.fail(fmt::format("{}{}: {}", method.name, method.descriptor, instructions.error().message));
}

} // namespace hunch::bytecode
