#include "Fixtures.h"

#include "bytecode/CodeBuilder.h"

namespace hunch::bytecode {
namespace {

using enum Opcode;

Code codeOf(std::string_view descriptor, const std::string& body) {
  Code code = *classOf(methodText(descriptor, body)).methods[0].code;
  code.localVariables.clear(); // They point into the class.
  return code;
}

/// Checks that the disassembly assembles to a class with the same disassembly, and returns it.
std::string roundTrip(std::string_view text) {
  std::string printed = must(disassemble(bytesOf(text)));
  EXPECT_EQ(must(disassemble(bytesOf(printed))), printed);
  return printed;
}

TEST(CodeBuilder, PicksTheShortestEncoding) {
  CodeBuilder builder;
  for (const int32_t value : {5, 6, 128}) builder.emit(Sipush, value);
  for (const int32_t local : {3, 4, 256}) builder.emit(Dstore, local);
  const Code code = must(builder.finish());
  EXPECT_THAT(code.bytes, ElementsAre(0x08, 0x10, 6, 0x11, 0, 128, 0x4A, 0x39, 4, 0xC4, 0x39, 1, 0));
  EXPECT_EQ(code.maxLocals, 258);
}

TEST(Assembler, WidensFarBranches) {
  const Code code = codeOf("(I)V", "top: iload_0|iflt end|" + repeated("nop|", 33000) + "goto top|end: return");
  const Instruction hop = decode(code.bytes, 1);
  const Instruction jump = decode(code.bytes, hop.next());
  EXPECT_EQ(hop.opcode, Ifge);
  EXPECT_EQ(hop.operand, static_cast<int32_t>(jump.next()));
  EXPECT_EQ(jump.operand, std::ssize(code.bytes) - 1);
  EXPECT_EQ(decode(code.bytes, jump.operand - 5).operand, 0);
}

TEST(Assembler, NamesLocalsAndComputesLimits) {
  const Code code =
      codeOf("(JI)V", ".args a b|.local c D|.local d I|iload b|istore d|lload a|dup2|ladd|l2d|dstore c|return");
  EXPECT_EQ(decode(code.bytes, 0).operand, 2);
  EXPECT_EQ(decode(code.bytes, 1).operand, 5);
  EXPECT_EQ(code.maxLocals, 6);
  EXPECT_EQ(code.maxStack, 4);
}

TEST(Assembler, TakesSeveralClassesAndFindsMain) {
  const Assembly assembly =
      must(assemble(".version 1\n.platform jdk\n.interface A\n.class B\n.method static main()V\nreturn\n.end", "f"));
  EXPECT_EQ(assembly.platform, Assembly::Platform::Jdk);
  ASSERT_EQ(assembly.classes.size(), 2U);
  EXPECT_EQ(assembly.mainClass, "B");
  EXPECT_TRUE(must(readClassFile(assembly.classes[0].bytes)).flags.isInterface());
}

TEST(Assembler, ReadsTextAsEditorsSaveIt) {
  const std::vector<uint8_t> clean = bytesOf(".class T\n.method static m()V\n ldc \"é😀\"\n return\n.end\n");
  EXPECT_EQ(bytesOf("\uFEFF.class\tT \r\n.method static m ()V ; c\r\n\u00A0ldc \"é😀\" // c\r\n\treturn\r\n.end"),
            clean);
  EXPECT_EQ(bytesOf(".class T\r.method static m()V\rldc \"\\u00e9\\ud83d\\ude00\"\rreturn\r.end\r"), clean);
}

TEST(Assembler, KeepsLdcNarrowInALargePool) {
  std::string body;
  for (int i = 0; i < 200; ++i)
    body += "getstatic f" + std::to_string(i) + " I|ldc \"s" + std::to_string(i) + "\"|pop2|";
  const ClassFile file = classOf(methodText("()V", body + "return"));
  const std::vector<uint8_t>& code = file.methods[0].code->bytes;
  EXPECT_EQ(code.size(), (200U * 6) + 1);
  EXPECT_EQ(file.pool.string(decode(code, (199 * 6) + 3).operand), "s199");
  EXPECT_EQ(file.pool.memberRef(decode(code, 199 * 6).operand).name, "f199");
}

TEST(Assembler, SaysWhereAndWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "f:1:1: the file has no .class"},
      {"\xFF\xFE.", "f:1:1: the file is UTF-16"},
      {".version 2", "f:1:1: this assembler reads format version 1, not 2"},
      {".class a.b", "f:1:8: 'a.b' is not a class name"},
      {".class T\n.class T", "f:2:1: the class T is defined twice"},
      {".class T\n.field x int", "f:2:10: 'int' is not a descriptor"},
      {".class T\n.field volatile final x I", "f:1:1: Illegal field modifiers"},
      {".class T\n.method m()V\nreturn", "f:2:1: the method m has no .end"},
      {methodText("()V", "  iad"), "f:3:3: unknown instruction 'iad'"},
      {methodText("()V", "ldc \"é\" x"), "f:3:9: expected the end of the line, but found 'x'"},
      {methodText("()V", "ldc \"\xE9\""), "f:3:5: this is not valid UTF-8"},
      {methodText("()V", "ldc \"a"), "f:3:5: this string has no closing quote"},
      {methodText("()V", "ldc 2147483648"), "f:3:5: 2147483648 is out of range for an int"},
      {methodText("()V", "bipush 128"), "f:3:8: 128 is out of range for a byte"},
      {methodText("()V", "goto nowhere"), "f:3:6: the label 'nowhere' is not defined"},
      {methodText("()V", "a:|a: return"), "f:4:1: the label 'a' is defined twice"},
      {methodText("()V", "iload n"), "f:3:7: unknown local 'n'"},
      {methodText("()V", "getstatic a/B/c I"), "a dot parts a member from its class: a/B.c"},
      {methodText("()V", "a: tableswitch { 0: a, 2: a, default: a }"), "lacks the key 1"},
      {methodText("()V", "invokedynamic f()V boot"), "no .bootstrap named 'boot'"},
      {methodText("()V", repeated("nop|", 65536)), "f:2:1: the code takes 65536 bytes"},
      {methodText("(" + repeated("J", 128) + ")V", "return"),
       "f:2:1: a method can have at most 255 slots of parameters"},
      {methodText("()V", "ldc \"" + repeated("é", 32768) + "\""), "f:3:5: the string takes 65536 bytes"},
  };
  for (const auto& [text, message] : cases) EXPECT_THAT(errorOf(assemble(text, "f")), HasSubstr(message));
}

TEST(Disassembler, RoundTripsEveryOpcode) {
  for (unsigned i = 0; i < kOpcodeCount; ++i) {
    const auto opcode = static_cast<Opcode>(i);
    std::string line(mnemonicOf(opcode));
    using enum OperandFormat;
    switch (formatOf(opcode)) {
    case None: break;
    case Byte:
    case Short:
    case Local:
    case PoolByte: line += " 9"; break;
    case Increment: line += " 1 -2"; break;
    case Dynamic: line += " f()V b0"; break;
    case MultiArray: line += " [[I 2"; break;
    case ArrayType: line += " short"; break;
    case Branch:
    case BranchWide: line += " L0"; break;
    case TableSwitch:
    case LookupSwitch: line += " {"; break;
    case OperandFormat::Wide: line += " iinc 1 2"; break;
    default:
      line += isInvoke(opcode)  ? " A.f(J)V"
              : opcode == Ldc2W ? " 1.5"
              : opcode == LdcW  ? " 1"
              : opcode < New    ? " A.f J"
                                : " A";
    }
    const std::string text = methodText("()V", "L0: " + line + (isSwitch(opcode) ? " 4: L0 default: L0 }" : "")) +
                             (opcode == Invokedynamic ? ".bootstrap b0 invokestatic A.b()V" : "");
    EXPECT_EQ(classOf(text, {.keepSubroutines = true}).methods[0].code->bytes[0], i);
    EXPECT_THAT(roundTrip(text), HasSubstr("    " + line + " "));
  }
}

TEST(Disassembler, PrintsConstantsExactly) {
  for (const std::string constant :
       {"-2147483648", "-9223372036854775808L", "-0.0", "5e-324", "1e-45f", "3.4028235e+38f", "NaN", "-Infinityf",
        "floatbits 0x7fc00001", R"("\u0000\n\"\\é😀\ud800")", "class [I", "class \"a b\"", "methodtype (I)V",
        "methodhandle invokestatic interface A.f()V", "methodhandle getfield \"A.x:y\" I",
        "methodhandle invokevirtual \"A.f(x\" ()V", "dynamic \"final\" J b0"})
    EXPECT_THAT(
        roundTrip(methodText("()V", "ldc " + constant) + ".bootstrap b0 invokestatic A.b()V { dynamic c I b0 }"),
        HasSubstr(" " + constant + " "));
}

TEST(Disassembler, KeepsEveryDirective) {
  const std::string_view lines[] = {
      ".platform jdk",
      ".class public abstract p/T",
      ".classversion 61",
      ".super p/Base",
      ".implements A B",
      ".source none",
      ".signature <X>Lp/Base;",
      ".typeannotation { 16 255 255 0 } LA;",
      ".nestmembers p/T$In",
      ".permits C D",
      ".enclosing p/Out f()V",
      ".inner private static p/T$In p/T In",
      ".inner p/T$1 none none",
      ".component c I",
      ".field static \"enum\" Ljava/lang/String; = \"s\"",
      ".annotation LA; { a = { annotation LB;, { }, long 1L }, b = enum LE; X, c = class V }",
      ".method varargs m([I)V",
      ".throws E F",
      ".parameter final none",
      ".parameterannotations { LA;, LB; { a = \"s\" } }",
      ".default boolean 1",
      ".limit stack 7",
      ".catch any from L0 to L3 using L3",
      ".var 1 v [I from L0 to L3",
      "L0:",
      ".line 12",
      ".frame append int class A",
      "new A",
      "L3:",
      ".frame full { top this } { new L0 }",
      "nop",
      ".frame chop 2",
      "nop",
      ".frame same null",
      "return",
      ".end"};
  std::string text;
  for (const std::string_view line : lines) text += std::string(line) + "\n";
  const std::string printed = roundTrip(text);
  for (const std::string_view line : lines) EXPECT_THAT(printed, HasSubstr(std::string(line)));
}

} // namespace
} // namespace hunch::bytecode
