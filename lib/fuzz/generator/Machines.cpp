#include "fuzz/generator/Machines.h"

#include "fuzz/generator/AssemblyText.h"

#include <array>
#include <span>

namespace hunch::fuzz {

namespace {

/// Each is followed by one operand.
enum Operation : uint8_t {
  kPush = 1,
  kLoad,
  kStore,
  kAdd,
  kMultiply,
  kLess,
  kDivide,
  kIfZero,
  kJump,
  kTable,
  kCall,
  kNote,
  kEscape,
  kQuicken,
  kRewrite,
  kReturn,
};

constexpr int kVariables = 3;
constexpr int kTableLength = 4;

/// The code of a guest function. Its statements mostly leave the stack as they found it.
class GuestWriter {
public:
  GuestWriter(Dice& dice, bool hasCallee) : dice_(dice), hasCallee_(hasCallee), isTame_(dice.oneIn(2)) {
    const int statements = dice.between(2, 9);
    for (int count = 0; count < statements; ++count) {
      starts_.push_back(static_cast<int>(code.size()));
      writeStatement();
    }
    writeValue(0);
    add(kNote, 0);
    add(kJump, 0);
    for (const size_t operand : targets_) code[operand] = dice.among(starts_);
    for (int& target : table) target = dice.among(starts_);
  }

  std::vector<int> code;
  std::array<int, kTableLength> table = {};

private:
  void add(Operation operation, int operand) { code.insert(code.end(), {operation, operand}); }
  void addJump(Operation operation) {
    add(operation, 0);
    targets_.push_back(code.size() - 1);
  }
  int variable() { return dice_.between(0, kVariables - 1); }

  void writeValue(int depth) {
    if (depth == 2 || dice_.oneIn(3)) return dice_.oneIn(3) ? add(kPush, dice_.between(-2, 9)) : add(kLoad, variable());
    writeValue(depth + 1);
    if (hasCallee_ && dice_.oneIn(6)) return add(kCall, 0);
    writeValue(depth + 1);
    const Operation operation = dice_.among({kAdd, kAdd, kMultiply, kLess, kQuicken, isTame_ ? kAdd : kDivide});
    operation == kDivide ? addJump(operation) : add(operation, 0);
  }

  void writeStatement() {
    writeValue(0);
    switch (dice_.between(0, isTame_ ? 7 : 12)) {
    case 0:
    case 1: return addJump(kIfZero);
    case 2: return add(kTable, 0);
    case 3: return add(kNote, 0);
    case 8: add(kEscape, variable()); break;
    case 9: add(kRewrite, 1); break;
    case 10: return; // The stack is now higher on some ways to what follows.
    case 11: add(kStore, variable()); return addJump(kJump);
    case 12: return add(kReturn, 0);
    default: break;
    }
    add(kStore, variable());
  }

  Dice& dice_;
  const bool hasCallee_;
  const bool isTame_;
  std::vector<int> starts_;
  std::vector<size_t> targets_;
};

/// In these, local 0 is the function, 1 the fuel, 2 the argument, 3 the code, 4 the frame, 5 the stack pointer, 6 the
/// pc and 7 the operand. TOP pushes the frame and the top's index, POP takes a value off, and `x` is the values' type.
constexpr std::pair<Operation, std::string_view> kCases[] = {
    {kPush, "iinc 5 1|TOP|iload 7|FROM_INT|xastore"},
    {kLoad, "iinc 5 1|TOP|aload 4|iload 7|xaload|xastore"},
    {kStore, "aload 4|iload 7|POP|xastore"},
    {kAdd, "POP|xstore 8|TOP|dup2|xaload|xload 8|xadd|xastore"},
    {kMultiply, "POP|xstore 8|aload 4|iload 5|xload 8|invokestatic multiply([XIX)V"},
    {kLess, "POP|xstore 8|TOP|dup2|xaload|TO_INT|xload 8|TO_INT|if_icmpge notLess|xconst_1|goto compared|notLess:|"
            "xconst_0|compared:|xastore"},
    {kDivide, "POP|xstore 8|divides:|TOP|dup2|xaload|TO_INT|xload 8|TO_INT|idiv|FROM_INT|xastore|divided:"},
    {kIfZero, "POP|TO_INT|iconst_3|iand|ifeq burn"},
    {kJump, "goto burn"},
    {kTable, "aload_0|getfield table [I|POP|TO_INT|iconst_3|iand|iaload|istore 6|iinc 1 -1|iload_1|iflt done"},
    {kCall, "TOP|aload_0|getfield callee LMachine;|iconst_1|TOP|xaload|TO_INT|CALL|FROM_INT|xastore"},
    {kNote, "POP|TO_INT|invokestatic Main.note(I)V"},
    {kEscape, "ESCAPE"},
    {kQuicken, "aload_3|iload 6|iconst_2|isub|iconst 5|iastore|iinc 6 -2"},
    {kRewrite, "TOP|iload 7|FROM_INT|xastore|iload_2|iconst 211|irem|ifne next|"
               "aload_3|iload 6|iconst_1|isub|iload_2|iastore"},
    {kReturn, "goto done"},
};

std::string replaced(std::string text, const std::vector<std::pair<std::string_view, std::string>>& words) {
  for (const auto& [word, meaning] : words)
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + meaning.size()))
      text.replace(at, word.size(), meaning);
  return text;
}

std::string writeArray(std::span<const int> values) {
  std::string text = fmt::format("iconst {}|newarray int", values.size());
  for (size_t i = 0; i < values.size(); ++i) text += fmt::format("|dup|iconst {}|iconst {}|iastore", i, values[i]);
  return text;
}

} // namespace

std::string Machines::writeCall() const { return isActive_ ? lines("iload_1|invokestatic Machine.step(I)V") : ""; }

std::string Machines::writeInterpreter() {
  const char type = dice_.among({'i', 'l', 'd'});
  const bool isOnReceiver = dice_.oneIn(2);
  const std::string mergePoint = "iload 6|ldc \"pc\"|invokestatic hunch/Speculation.mergePoint(ILjava/lang/String;)I";
  std::string body = fmt::format("aload_0|getfield code [I|astore_3|iconst 12|newarray ELEMENT|astore 4|"
                                 "aload 4|iconst_0|iload_2|FROM_INT|xastore|iconst {}|istore 5|iconst_0|istore 6|next:|"
                                 "{}|{}|aload_3|iload 6|iconst_1|iadd|iaload|istore 7|aload_3|iload 6|iaload|iinc 6 2|",
                                 kVariables - 1, mergePoint, dice_.oneIn(2) ? "istore 6" : "pop");
  body += "tableswitch {";
  for (const auto& [operation, code] : kCases) body += fmt::format(" {0}: case{0},", +operation);
  body += " default: done }";
  for (const auto& [operation, code] : kCases) body += fmt::format("|case{}:|{}|goto next", +operation, code);
  body += "|byZero:|pop|iinc 5 -1|burn:|iload 7|istore 6|iinc 1 -1|iload_1|ifge next|done:|aload "
          "4|iconst_1|xaload|TO_INT|ireturn";
  if (dice_.oneIn(2)) body += "|.catch java/lang/ArithmeticException from divides to divided using byZero";

  const std::string call = isOnReceiver ? "invokevirtual run(II)I" : "invokestatic run(LMachine;II)I";
  const std::string text =
      ".field static kept [X\n" +
      method(isOnReceiver ? "run(II)I" : "static run(LMachine;II)I",
             lines(isOnReceiver ? ".annotation Lhunch/Speculation$Specialize;"
                                : ".parameterannotations { Lhunch/Speculation$Specialize; } { } { }") +
                 lines(body)) +
      method("static multiply([XIX)V", lines("aload_0|iload_1|dup2|xaload|xload 2|xmul|xastore|return")) +
      method("static enter(LMachine;II)I", lines("aload_0|iload_1|iload_2|CALL|ireturn"));
  const std::string letter(1, type);
  return replaced(
      text, {{"ESCAPE", dice_.oneIn(3) ? "getstatic kept [X\n    ifnull keep\n    getstatic kept [X\n    iload 7\n"
                                         "    xconst_1\n    xastore\n    keep:\n    aload 4\n    putstatic kept [X"
                                       : "nop"},
             {"POP", "TOP\n    xaload\n    iinc 5 -1"},
             {"TOP", "aload 4\n    iload 5"},
             {"CALL", call},
             {"FROM_INT", type == 'i' ? "nop" : "i2" + letter},
             {"TO_INT", type == 'i' ? "nop" : letter + "2i"},
             {"ELEMENT", type == 'i'   ? "int"
                         : type == 'l' ? "long"
                                       : "double"},
             {"X", type == 'i'   ? "I"
                   : type == 'l' ? "J"
                                 : "D"},
             {"    x", "    " + letter}});
}

std::string Machines::writeFunction(bool hasCallee) {
  const GuestWriter guest(dice_, hasCallee);
  return lines(fmt::format("new Machine|dup|invokespecial <init>()V|dup|{}|putfield code [I|dup|{}|putfield table [I|"
                           "dup|aload_0|putfield callee LMachine;|astore_0",
                           writeArray(guest.code), writeArray(guest.table)));
}

std::string Machines::writeClass() {
  if (!isActive_) return {};
  std::string text = "\n.class Machine\n.field static often LMachine;\n.field static seldom LMachine;\n";
  for (const std::string_view field : {"code [I", "table [I", "callee LMachine;"})
    text += fmt::format(".field {}\n    .annotation Lhunch/Speculation$Stable;\n", field);
  text += writeInterpreter();
  text += method("<init>()V", lines("aload_0|invokespecial java/lang/Object.<init>()V|return"));

  std::string setUp = lines("aconst_null|astore_0") + writeFunction(false);
  setUp += writeFunction(true) + lines("aload_0|putstatic often LMachine;");
  if (dice_.oneIn(2)) setUp += writeFunction(true);
  text += method("static <clinit>()V", setUp + lines("aload_0|putstatic seldom LMachine;|return"));

  // The long calls are for OSR.
  return text + method("static step(I)V",
                       lines(fmt::format("call:|iload_0|iconst {}|irem|ifne usual|getstatic seldom LMachine;|iconst {}|"
                                         "goto chosen|usual:|getstatic often LMachine;|iconst_2|chosen:|iload_0|"
                                         "invokestatic enter(LMachine;II)I|invokestatic Main.note(I)V|return|thrown:|"
                                         "invokestatic Main.noteThrown(Ljava/lang/Object;)V|return|"
                                         ".catch java/lang/RuntimeException from call to thrown using thrown",
                                         dice_.between(300, 900), dice_.between(1000, 4000))));
}

} // namespace hunch::fuzz
