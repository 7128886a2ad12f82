#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace hunch::bytecode {

/// Every JVM opcode in numeric order, as X(Name, mnemonic, OperandFormat, stack effect, properties).
///
/// A stack effect lists the values popped, deepest first, then '>' and the values pushed: I int, J long, F float,
/// D double, A reference. "*" stands for an effect that depends on an operand or on what the stack holds.
// clang-format off
#define HUNCH_OPCODES(X) \
  X(Nop, "nop", None, ">", 0) \
  X(AconstNull, "aconst_null", None, ">A", 0) \
  X(IconstM1, "iconst_m1", None, ">I", 0) \
  X(Iconst0, "iconst_0", None, ">I", 0) \
  X(Iconst1, "iconst_1", None, ">I", 0) \
  X(Iconst2, "iconst_2", None, ">I", 0) \
  X(Iconst3, "iconst_3", None, ">I", 0) \
  X(Iconst4, "iconst_4", None, ">I", 0) \
  X(Iconst5, "iconst_5", None, ">I", 0) \
  X(Lconst0, "lconst_0", None, ">J", 0) \
  X(Lconst1, "lconst_1", None, ">J", 0) \
  X(Fconst0, "fconst_0", None, ">F", 0) \
  X(Fconst1, "fconst_1", None, ">F", 0) \
  X(Fconst2, "fconst_2", None, ">F", 0) \
  X(Dconst0, "dconst_0", None, ">D", 0) \
  X(Dconst1, "dconst_1", None, ">D", 0) \
  X(Bipush, "bipush", Byte, ">I", 0) \
  X(Sipush, "sipush", Short, ">I", 0) \
  X(Ldc, "ldc", PoolByte, "*", 0) \
  X(LdcW, "ldc_w", Pool, "*", 0) \
  X(Ldc2W, "ldc2_w", Pool, "*", 0) \
  X(Iload, "iload", Local, ">I", kLoads) \
  X(Lload, "lload", Local, ">J", kLoads) \
  X(Fload, "fload", Local, ">F", kLoads) \
  X(Dload, "dload", Local, ">D", kLoads) \
  X(Aload, "aload", Local, ">A", kLoads) \
  X(Iload0, "iload_0", None, ">I", kLoads) \
  X(Iload1, "iload_1", None, ">I", kLoads) \
  X(Iload2, "iload_2", None, ">I", kLoads) \
  X(Iload3, "iload_3", None, ">I", kLoads) \
  X(Lload0, "lload_0", None, ">J", kLoads) \
  X(Lload1, "lload_1", None, ">J", kLoads) \
  X(Lload2, "lload_2", None, ">J", kLoads) \
  X(Lload3, "lload_3", None, ">J", kLoads) \
  X(Fload0, "fload_0", None, ">F", kLoads) \
  X(Fload1, "fload_1", None, ">F", kLoads) \
  X(Fload2, "fload_2", None, ">F", kLoads) \
  X(Fload3, "fload_3", None, ">F", kLoads) \
  X(Dload0, "dload_0", None, ">D", kLoads) \
  X(Dload1, "dload_1", None, ">D", kLoads) \
  X(Dload2, "dload_2", None, ">D", kLoads) \
  X(Dload3, "dload_3", None, ">D", kLoads) \
  X(Aload0, "aload_0", None, ">A", kLoads) \
  X(Aload1, "aload_1", None, ">A", kLoads) \
  X(Aload2, "aload_2", None, ">A", kLoads) \
  X(Aload3, "aload_3", None, ">A", kLoads) \
  X(Iaload, "iaload", None, "AI>I", 0) \
  X(Laload, "laload", None, "AI>J", 0) \
  X(Faload, "faload", None, "AI>F", 0) \
  X(Daload, "daload", None, "AI>D", 0) \
  X(Aaload, "aaload", None, "AI>A", 0) \
  X(Baload, "baload", None, "AI>I", 0) \
  X(Caload, "caload", None, "AI>I", 0) \
  X(Saload, "saload", None, "AI>I", 0) \
  X(Istore, "istore", Local, "I>", kStores) \
  X(Lstore, "lstore", Local, "J>", kStores) \
  X(Fstore, "fstore", Local, "F>", kStores) \
  X(Dstore, "dstore", Local, "D>", kStores) \
  X(Astore, "astore", Local, "A>", kStores) \
  X(Istore0, "istore_0", None, "I>", kStores) \
  X(Istore1, "istore_1", None, "I>", kStores) \
  X(Istore2, "istore_2", None, "I>", kStores) \
  X(Istore3, "istore_3", None, "I>", kStores) \
  X(Lstore0, "lstore_0", None, "J>", kStores) \
  X(Lstore1, "lstore_1", None, "J>", kStores) \
  X(Lstore2, "lstore_2", None, "J>", kStores) \
  X(Lstore3, "lstore_3", None, "J>", kStores) \
  X(Fstore0, "fstore_0", None, "F>", kStores) \
  X(Fstore1, "fstore_1", None, "F>", kStores) \
  X(Fstore2, "fstore_2", None, "F>", kStores) \
  X(Fstore3, "fstore_3", None, "F>", kStores) \
  X(Dstore0, "dstore_0", None, "D>", kStores) \
  X(Dstore1, "dstore_1", None, "D>", kStores) \
  X(Dstore2, "dstore_2", None, "D>", kStores) \
  X(Dstore3, "dstore_3", None, "D>", kStores) \
  X(Astore0, "astore_0", None, "A>", kStores) \
  X(Astore1, "astore_1", None, "A>", kStores) \
  X(Astore2, "astore_2", None, "A>", kStores) \
  X(Astore3, "astore_3", None, "A>", kStores) \
  X(Iastore, "iastore", None, "AII>", 0) \
  X(Lastore, "lastore", None, "AIJ>", 0) \
  X(Fastore, "fastore", None, "AIF>", 0) \
  X(Dastore, "dastore", None, "AID>", 0) \
  X(Aastore, "aastore", None, "AIA>", 0) \
  X(Bastore, "bastore", None, "AII>", 0) \
  X(Castore, "castore", None, "AII>", 0) \
  X(Sastore, "sastore", None, "AII>", 0) \
  X(Pop, "pop", None, "*", 0) \
  X(Pop2, "pop2", None, "*", 0) \
  X(Dup, "dup", None, "*", 0) \
  X(DupX1, "dup_x1", None, "*", 0) \
  X(DupX2, "dup_x2", None, "*", 0) \
  X(Dup2, "dup2", None, "*", 0) \
  X(Dup2X1, "dup2_x1", None, "*", 0) \
  X(Dup2X2, "dup2_x2", None, "*", 0) \
  X(Swap, "swap", None, "*", 0) \
  X(Iadd, "iadd", None, "II>I", 0) \
  X(Ladd, "ladd", None, "JJ>J", 0) \
  X(Fadd, "fadd", None, "FF>F", 0) \
  X(Dadd, "dadd", None, "DD>D", 0) \
  X(Isub, "isub", None, "II>I", 0) \
  X(Lsub, "lsub", None, "JJ>J", 0) \
  X(Fsub, "fsub", None, "FF>F", 0) \
  X(Dsub, "dsub", None, "DD>D", 0) \
  X(Imul, "imul", None, "II>I", 0) \
  X(Lmul, "lmul", None, "JJ>J", 0) \
  X(Fmul, "fmul", None, "FF>F", 0) \
  X(Dmul, "dmul", None, "DD>D", 0) \
  X(Idiv, "idiv", None, "II>I", 0) \
  X(Ldiv, "ldiv", None, "JJ>J", 0) \
  X(Fdiv, "fdiv", None, "FF>F", 0) \
  X(Ddiv, "ddiv", None, "DD>D", 0) \
  X(Irem, "irem", None, "II>I", 0) \
  X(Lrem, "lrem", None, "JJ>J", 0) \
  X(Frem, "frem", None, "FF>F", 0) \
  X(Drem, "drem", None, "DD>D", 0) \
  X(Ineg, "ineg", None, "I>I", 0) \
  X(Lneg, "lneg", None, "J>J", 0) \
  X(Fneg, "fneg", None, "F>F", 0) \
  X(Dneg, "dneg", None, "D>D", 0) \
  X(Ishl, "ishl", None, "II>I", 0) \
  X(Lshl, "lshl", None, "JI>J", 0) \
  X(Ishr, "ishr", None, "II>I", 0) \
  X(Lshr, "lshr", None, "JI>J", 0) \
  X(Iushr, "iushr", None, "II>I", 0) \
  X(Lushr, "lushr", None, "JI>J", 0) \
  X(Iand, "iand", None, "II>I", 0) \
  X(Land, "land", None, "JJ>J", 0) \
  X(Ior, "ior", None, "II>I", 0) \
  X(Lor, "lor", None, "JJ>J", 0) \
  X(Ixor, "ixor", None, "II>I", 0) \
  X(Lxor, "lxor", None, "JJ>J", 0) \
  X(Iinc, "iinc", Increment, ">", kLoads | kStores) \
  X(I2l, "i2l", None, "I>J", 0) \
  X(I2f, "i2f", None, "I>F", 0) \
  X(I2d, "i2d", None, "I>D", 0) \
  X(L2i, "l2i", None, "J>I", 0) \
  X(L2f, "l2f", None, "J>F", 0) \
  X(L2d, "l2d", None, "J>D", 0) \
  X(F2i, "f2i", None, "F>I", 0) \
  X(F2l, "f2l", None, "F>J", 0) \
  X(F2d, "f2d", None, "F>D", 0) \
  X(D2i, "d2i", None, "D>I", 0) \
  X(D2l, "d2l", None, "D>J", 0) \
  X(D2f, "d2f", None, "D>F", 0) \
  X(I2b, "i2b", None, "I>I", 0) \
  X(I2c, "i2c", None, "I>I", 0) \
  X(I2s, "i2s", None, "I>I", 0) \
  X(Lcmp, "lcmp", None, "JJ>I", 0) \
  X(Fcmpl, "fcmpl", None, "FF>I", 0) \
  X(Fcmpg, "fcmpg", None, "FF>I", 0) \
  X(Dcmpl, "dcmpl", None, "DD>I", 0) \
  X(Dcmpg, "dcmpg", None, "DD>I", 0) \
  X(Ifeq, "ifeq", Branch, "I>", kBranches) \
  X(Ifne, "ifne", Branch, "I>", kBranches) \
  X(Iflt, "iflt", Branch, "I>", kBranches) \
  X(Ifge, "ifge", Branch, "I>", kBranches) \
  X(Ifgt, "ifgt", Branch, "I>", kBranches) \
  X(Ifle, "ifle", Branch, "I>", kBranches) \
  X(IfIcmpeq, "if_icmpeq", Branch, "II>", kBranches) \
  X(IfIcmpne, "if_icmpne", Branch, "II>", kBranches) \
  X(IfIcmplt, "if_icmplt", Branch, "II>", kBranches) \
  X(IfIcmpge, "if_icmpge", Branch, "II>", kBranches) \
  X(IfIcmpgt, "if_icmpgt", Branch, "II>", kBranches) \
  X(IfIcmple, "if_icmple", Branch, "II>", kBranches) \
  X(IfAcmpeq, "if_acmpeq", Branch, "AA>", kBranches) \
  X(IfAcmpne, "if_acmpne", Branch, "AA>", kBranches) \
  X(Goto, "goto", Branch, ">", kBranches | kEnds) \
  X(Jsr, "jsr", Branch, ">A", kBranches) \
  X(Ret, "ret", Local, ">", kEnds) \
  X(Tableswitch, "tableswitch", TableSwitch, "I>", kSwitches | kEnds) \
  X(Lookupswitch, "lookupswitch", LookupSwitch, "I>", kSwitches | kEnds) \
  X(Ireturn, "ireturn", None, "I>", kReturns | kEnds) \
  X(Lreturn, "lreturn", None, "J>", kReturns | kEnds) \
  X(Freturn, "freturn", None, "F>", kReturns | kEnds) \
  X(Dreturn, "dreturn", None, "D>", kReturns | kEnds) \
  X(Areturn, "areturn", None, "A>", kReturns | kEnds) \
  X(Return, "return", None, ">", kReturns | kEnds) \
  X(Getstatic, "getstatic", Pool, "*", 0) \
  X(Putstatic, "putstatic", Pool, "*", 0) \
  X(Getfield, "getfield", Pool, "*", 0) \
  X(Putfield, "putfield", Pool, "*", 0) \
  X(Invokevirtual, "invokevirtual", Pool, "*", kInvokes) \
  X(Invokespecial, "invokespecial", Pool, "*", kInvokes) \
  X(Invokestatic, "invokestatic", Pool, "*", kInvokes) \
  X(Invokeinterface, "invokeinterface", Interface, "*", kInvokes) \
  X(Invokedynamic, "invokedynamic", Dynamic, "*", kInvokes) \
  X(New, "new", Pool, ">A", 0) \
  X(Newarray, "newarray", ArrayType, "I>A", 0) \
  X(Anewarray, "anewarray", Pool, "I>A", 0) \
  X(Arraylength, "arraylength", None, "A>I", 0) \
  X(Athrow, "athrow", None, "A>", kEnds) \
  X(Checkcast, "checkcast", Pool, "A>A", 0) \
  X(Instanceof, "instanceof", Pool, "A>I", 0) \
  X(Monitorenter, "monitorenter", None, "A>", 0) \
  X(Monitorexit, "monitorexit", None, "A>", 0) \
  X(Wide, "wide", Wide, "*", 0) \
  X(Multianewarray, "multianewarray", MultiArray, "*", 0) \
  X(Ifnull, "ifnull", Branch, "A>", kBranches) \
  X(Ifnonnull, "ifnonnull", Branch, "A>", kBranches) \
  X(GotoW, "goto_w", BranchWide, ">", kBranches | kEnds) \
  X(JsrW, "jsr_w", BranchWide, ">A", kBranches)
// clang-format on

enum class Opcode : uint8_t {
#define HUNCH_OPCODE_NAME(name, ...) name,
  HUNCH_OPCODES(HUNCH_OPCODE_NAME)
#undef HUNCH_OPCODE_NAME
};

/// What follows an opcode in the code.
enum class OperandFormat : uint8_t {
  None,
  Byte,         ///< s1 value
  Short,        ///< s2 value
  Local,        ///< u1 local
  Increment,    ///< u1 local, s1 delta
  PoolByte,     ///< u1 constant index
  Pool,         ///< u2 constant index
  Interface,    ///< u2 constant index, u1 argument slots, a zero
  Dynamic,      ///< u2 constant index, two zeros
  MultiArray,   ///< u2 constant index, u1 dimensions
  ArrayType,    ///< u1 element type code
  Branch,       ///< s2 offset
  BranchWide,   ///< s4 offset
  TableSwitch,  ///< padding, default, low, high, offsets
  LookupSwitch, ///< padding, default, count, pairs of key and offset
  Wide,         ///< a Local or Increment instruction with 16-bit operands
};

struct OpcodeInfo {
  static constexpr uint8_t kBranches = 1 << 0;
  static constexpr uint8_t kSwitches = 1 << 1;
  static constexpr uint8_t kReturns = 1 << 2;
  static constexpr uint8_t kEnds = 1 << 3; ///< Control never reaches the next instruction.
  static constexpr uint8_t kInvokes = 1 << 4;
  static constexpr uint8_t kLoads = 1 << 6;  ///< Reads a local.
  static constexpr uint8_t kStores = 1 << 7; ///< Writes a local.

  std::string_view mnemonic;
  std::string_view stackEffect;
  OperandFormat format;
  uint8_t properties;

  static constexpr auto table() {
#define HUNCH_OPCODE_INFO(name, mnemonic, format, effect, properties)                                                  \
  OpcodeInfo{mnemonic, effect, OperandFormat::format, properties},
    return std::array{HUNCH_OPCODES(HUNCH_OPCODE_INFO)};
#undef HUNCH_OPCODE_INFO
  }
};

inline constexpr auto kOpcodeTable = OpcodeInfo::table();
inline constexpr unsigned kOpcodeCount = kOpcodeTable.size();

constexpr const OpcodeInfo& infoOf(Opcode opcode) { return kOpcodeTable[static_cast<uint8_t>(opcode)]; }
constexpr std::string_view mnemonicOf(Opcode opcode) { return infoOf(opcode).mnemonic; }
constexpr OperandFormat formatOf(Opcode opcode) { return infoOf(opcode).format; }

/// Has one explicit target: an `if`, a `goto` or a `jsr`.
constexpr bool isBranch(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kBranches) != 0; }
constexpr bool isSwitch(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kSwitches) != 0; }
constexpr bool isReturn(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kReturns) != 0; }
constexpr bool isInvoke(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kInvokes) != 0; }
constexpr bool fallsThrough(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kEnds) == 0; }
constexpr bool readsLocal(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kLoads) != 0; }
constexpr bool writesLocal(Opcode opcode) { return (infoOf(opcode).properties & OpcodeInfo::kStores) != 0; }
constexpr bool isConditionalBranch(Opcode opcode) {
  return isBranch(opcode) && fallsThrough(opcode) && opcode != Opcode::Jsr && opcode != Opcode::JsrW;
}

/// The length in bytes of an instruction with this opcode, or 0 for the switches and `wide`, whose lengths vary.
constexpr unsigned fixedLengthOf(Opcode opcode) {
  using enum OperandFormat;
  switch (formatOf(opcode)) {
  case None: return 1;
  case Byte:
  case Local:
  case PoolByte:
  case ArrayType: return 2;
  case Short:
  case Increment:
  case Pool:
  case Branch: return 3;
  case MultiArray: return 4;
  case Interface:
  case Dynamic:
  case BranchWide: return 5;
  case TableSwitch:
  case LookupSwitch:
  case Wide: return 0;
  }
  return 0;
}

/// The conditional branch that is taken exactly when `opcode` is not.
constexpr Opcode negateBranch(Opcode opcode) {
  // Opposites are neighbours in the numbering.
  const auto first = static_cast<unsigned>(opcode >= Opcode::Ifnull ? Opcode::Ifnull : Opcode::Ifeq);
  return static_cast<Opcode>(first + ((static_cast<unsigned>(opcode) - first) ^ 1U));
}

constexpr std::optional<Opcode> opcodeNamed(std::string_view mnemonic) {
  for (unsigned i = 0; i < kOpcodeCount; ++i)
    if (kOpcodeTable[i].mnemonic == mnemonic) return static_cast<Opcode>(i);
  return std::nullopt;
}

} // namespace hunch::bytecode
