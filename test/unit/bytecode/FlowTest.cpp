#include "Fixtures.h"

#include "bytecode/Instruction.h"
#include "bytecode/MethodFlow.h"

#include <algorithm>

namespace hunch::bytecode {
namespace {

using enum Opcode;

Expected<MethodFlow> flowOf(std::string_view descriptor, const std::string& body) {
  const ClassFile file = classOf(methodText(descriptor, body));
  return analyzeFlow(file, file.methods[0]);
}

std::string slots(const MethodFlow& flow, uint32_t bci) {
  std::string out;
  for (const SlotKind kind : flow.slotsAt(bci)) out += "-IFJDA"[static_cast<size_t>(kind)];
  return out;
}

TEST(Instruction, FoldsEncodingsIntoOneForm) {
  const ClassFile file =
      classOf(methodText("()V", "top: iconst_m1|bipush -9|dload_2|wide iload 2|iinc 300 -400|ldc 5L|goto_w top"));
  std::vector<std::tuple<Opcode, uint32_t, int32_t, int32_t>> decoded;
  for (const Instruction& i : must(decodeAll(file.methods[0].code->bytes)))
    decoded.emplace_back(i.opcode, i.length, i.opcode == Ldc ? file.pool.longValue(i.operand) : i.operand, i.operand2);
  using testing::FieldsAre;
  EXPECT_THAT(decoded, ElementsAre(FieldsAre(Sipush, 1, -1, 0), FieldsAre(Sipush, 2, -9, 0), FieldsAre(Dload, 1, 2, 0),
                                   FieldsAre(Iload, 4, 2, 0), FieldsAre(Iinc, 6, 300, -400), FieldsAre(Ldc, 3, 5, 0),
                                   FieldsAre(Goto, 5, 0, 0)));
}

TEST(Instruction, SwitchesAgreeAtEveryAlignment) {
  for (const std::string kind : {"tableswitch", "lookupswitch"}) {
    for (int bci = 0; bci < 4; ++bci) {
      const ClassFile file = classOf(
          methodText("()V", repeated("nop|", bci) + kind + " { 0: b, -1: a, default: c }|a: nop|b: nop|c: return"));
      const std::vector<uint8_t>& code = file.methods[0].code->bytes;
      const uint32_t next = decode(code, bci).next();
      const SwitchTable table(code, bci);
      EXPECT_EQ(table.key(0), -1);
      EXPECT_EQ(table.target(table.indexOf(-1)), next);
      EXPECT_EQ(table.target(table.indexOf(0)), next + 1);
      EXPECT_EQ(table.defaultTarget(), next + 2);
      for (const int32_t value : {INT32_MIN, -2, 1, INT32_MAX}) EXPECT_EQ(table.indexOf(value), 2U);
    }
  }
}

TEST(Instruction, RefusesBadEncodings) {
  const std::pair<std::vector<uint8_t>, const char*> cases[] = {
      {{0x00, 0xCA}, "bci 1: unknown opcode"},
      {{0x11, 0x00}, "runs past the end"},
      {{0xC4, 0x00, 0x00, 0x00}, "wide must come before"},
      {{0xA7, 0x00, 0x01}, "goto jumps to 1"},
      {{0xAA, 0, 0, 0, 0, 0, 0, 0, 0x80, 0, 0, 0, 0x7F, 0xFF, 0xFF, 0xFF}, "runs past the end"},
      {{0xAB, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF}, "negative number of cases"},
  };
  for (const auto& [code, message] : cases) EXPECT_THAT(errorOf(decodeAll(code)), HasSubstr(message));
}

TEST(Flow, GivesLiveLocalsAndTheStack) {
  const MethodFlow flow = must(flowOf("(JF[I)J", "aload_3|lload_0|dup2_x1|lstore_2|pop|lload_2|ladd|lreturn"));
  EXPECT_EQ(slots(flow, 0), "J--A");
  EXPECT_EQ(slots(flow, 3), "----J-AJ-");
  EXPECT_EQ(slots(flow, 4), "--J-J-A");
  EXPECT_TRUE(flow.liveLocalsAt(4).test(2));
  EXPECT_FALSE(flow.liveLocalsAt(4).test(3));
  EXPECT_TRUE(flow.liveReferencesAt(0).test(3));
  EXPECT_FALSE(flow.liveReferencesAt(0).test(0));
}

TEST(Flow, ASlotMayChangeKindAroundALoop) {
  const MethodFlow flow = must(flowOf(
      "(I)V", "top: aconst_null|astore_1|aload_1|pop|fconst_0|fstore_1|iload_0|ifne top|fload_1|pop|return|iadd"));
  EXPECT_EQ(slots(flow, 0), "I-");
  EXPECT_EQ(slots(flow, 2), "IA");
  EXPECT_EQ(slots(flow, 6), "IF");
  EXPECT_FALSE(flow.isReachable(13));
}

TEST(Flow, AHandlerKeepsItsLocalsLiveThroughItsRange) {
  const MethodFlow flow = must(
      flowOf("(I)I", ".catch A from a to b using h|.catch any from a to b using g|.catch B from a to b using h|"
                     "nop|a: iconst_1|istore_0|fconst_0|fstore_0|b: iconst_0|ireturn|g: athrow|h: iload_0|ireturn"));
  EXPECT_EQ(slots(flow, 2), "II");
  EXPECT_EQ(slots(flow, 4), "IF");
  EXPECT_EQ(slots(flow, 5), "-");
  EXPECT_EQ(slots(flow, 8), "IA");
  ASSERT_EQ(flow.blocks().size(), 5U);
  EXPECT_EQ(flow.blockIndexAt(4), 1U);
  EXPECT_THAT(flow.blocks()[1].successors, ElementsAre(2));
  EXPECT_THAT(std::vector(flow.blocks()[1].handlers.begin(), flow.blocks()[1].handlers.end()), ElementsAre(4, 3));
}

TEST(Flow, RefusesIllKindedCode) {
  const std::pair<const char*, const char*> cases[] = {
      {"iadd", "bci 0: iadd needs an int, but the stack is empty"},
      {"lconst_0|ineg", "bci 1: ineg needs an int, but finds a long"},
      {"dconst_0|dup", "bci 1: dup splits a long or a double"},
      {"lconst_0|iconst_0|swap", "bci 2: swap splits"},
      {".limit stack 1|lconst_0|return", "bci 0: lconst_0 overflows the stack"},
      {".limit stack 0|.catch any from a to b using b|a: return|b: return", "bci 1: the stack has no room"},
      {"nop", "bci 0: nop falls off the end"},
      {"iload_0|ireturn", "bci 1: ireturn is in a method that returns no value"},
      {"a: iconst_0|goto a", "bci 0: paths meet with stacks of 0 and 1 slots"},
      {"iconst_0|a: i2f|goto a", "bci 1: paths meet with an int and a float"},
      {"aload_0|return", "bci 0: aload needs a reference in local 0, but it may hold an int"},
      {"iload_0|ifeq a|iconst_0|istore_1|a: iload_1|return",
       "bci 6: iload needs an int in local 1, but it may hold no value"},
      {"lconst_0|lstore_1|iconst_0|istore_2|lload_1|return",
       "bci 4: lload needs a long in local 1, but bci 3 stores an int in local 2"},
      {"iconst_0|istore_1|lconst_0|lstore_0|iinc 1 1|return", "bci 4: iinc needs an int in local 1"},
      {".catch any from a to b using b|a: fconst_0|fstore_0|return|b: iload_0|return",
       "bci 3: iload needs an int in local 0"},
      {".limit locals 1|return|lload_0", "bci 1: lload uses local 1"},
      {".limit stack 1|invokestatic <init>()V", "cannot call <init>"},
      {".limit stack 1|new [I", "cannot make an array"},
      {".limit stack 2|multianewarray [I 2", "makes 2 dimensions of a type that has 1"},
      {"ret 0", "bci 0: ret needs a return address in local 0"},
      {"jsr s|return|s: astore_1|aload_1|pop|ret 1", "bci 5: aload uses a return address as a value"},
      {"jsr s|return|s: athrow", "bci 4: athrow uses a return address as a value"},
      {"s: jsr s", "a return address overflows the stack"},
  };
  for (const auto& [body, message] : cases) EXPECT_THAT(errorOf(flowOf("(I)V", body)), HasSubstr(message)) << body;
}

TEST(Flow, HandlesTheLargestMethods) {
  // Thousands of locals stay live across thousands of blocks, which run backwards.
  constexpr int kCount = 3500;
  std::string body;
  for (int i = 0; i < kCount; ++i) body += "iconst_0|istore " + std::to_string(65534 - i) + "|";
  body += "goto b" + std::to_string(kCount) + "|b0: return|";
  for (int i = 0; i < kCount; ++i)
    body += "b" + std::to_string(i + 1) + ": iinc " + std::to_string(65534 - i) + " 1|goto b" + std::to_string(i) + "|";
  const MethodFlow flow = must(flowOf("()V", body));
  const std::vector<SlotKind> frame = flow.slotsAt(flow.blocks().back().start);
  EXPECT_EQ(frame.size(), 65535U);
  EXPECT_EQ(std::ranges::count(frame, SlotKind::Int), kCount);
}

/// Runs a method that has been inlined, and returns the constants that it passes to `sipush; pop` on the way.
std::vector<int32_t> trace(const std::string& body) {
  const ClassFile file = classOf(methodText("()V", body));
  EXPECT_EQ(errorOf(analyzeFlow(file, file.methods[0])), "no error");
  const Code& code = *file.methods[0].code;
  std::vector<int32_t> marks;
  for (Instruction i = decode(code.bytes, 0); i.opcode != Return;) {
    uint32_t next = i.opcode == Goto ? i.operand : i.next();
    if (i.opcode == Sipush) marks.push_back(i.operand);
    if (i.opcode == Athrow)
      next = std::ranges::find_if(code.handlers, [&](auto& h) { return h.covers(i.bci); })->handler;
    i = decode(code.bytes, next);
  }
  return marks;
}

TEST(Subroutines, NestAndReturnToEachCaller) {
  EXPECT_THAT(
      trace(
          "jsr a|iconst_1|pop|jsr a|return|a: astore_0|jsr b|iconst_2|pop|jsr b|ret 0|b: astore_1|iconst_3|pop|ret 1"),
      ElementsAre(3, 2, 3, 1, 3, 2, 3));
}

TEST(Subroutines, MayReturnTwoLevelsOrMoveTheirAddress) {
  EXPECT_THAT(trace("jsr a|iconst_1|return|a: astore_0|jsr b|iconst_2|return|b: pop|ret 0"), ElementsAre(1));
  EXPECT_THAT(trace("jsr a|iconst_2|return|a: iconst_1|swap|dup_x1|astore_0|pop2|ret 0"), ElementsAre(1, 2));
}

TEST(Subroutines, KeepTheirHandlers) {
  EXPECT_THAT(trace(".catch any from t to h using h|jsr s|iconst_2|jsr s|return|s: astore_0|t: aconst_null|athrow|h: "
                    "pop|iconst_1|pop|ret 0"),
              ElementsAre(1, 2, 1));
}

TEST(Subroutines, LeaveEachCallerItsOwnKinds) {
  EXPECT_THAT(trace("iconst_1|istore_1|jsr s|iload_1|pop|aconst_null|astore_1|jsr s|aload_1|return|s: astore_0|ret 0"),
              ElementsAre(1));
}

TEST(Subroutines, ShareTheCodeThatTheyExitToAndKeepLines) {
  const ClassFile file =
      classOf(methodText("(I)V", "jsr s|jsr s|out: iconst_5|return|s: astore_1|iload_0|ifeq out|ret 1"));
  const Code& code = *file.methods[0].code;
  std::vector<int> lines;
  for (const Instruction& i : must(decodeAll(code.bytes)))
    if (i.opcode == Sipush || i.opcode == Iload) lines.push_back(code.lineAt(i.bci));
  EXPECT_THAT(lines, ElementsAre(5, 8, 8));
}

TEST(Subroutines, ThatMultiplyPastTheLimitAreRefused) {
  std::string body = "jsr s0|return|";
  for (int i = 0; i < 30; ++i) {
    const std::string n = std::to_string(i);
    body += "s" + n + ": astore " + n + "|" + repeated("jsr s" + std::to_string(i + 1) + "|", 2) + "ret " + n + "|";
  }
  EXPECT_THAT(errorOf(flowOf("()V", body + "s30: astore 30|ret 30")), HasSubstr("too large once its subroutines"));
}

} // namespace
} // namespace hunch::bytecode
