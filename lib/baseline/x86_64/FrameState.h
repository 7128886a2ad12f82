#pragma once

#include <llvm/ADT/SmallVector.h>

#include <array>
#include <bit>
#include <optional>

namespace hunch::baseline {

/// 0 to 15 are the general registers, and 16 to 31 the vector ones.
using Register = uint8_t;
using RegisterSet = uint32_t;

inline constexpr Register kFirstVector = 16;
inline constexpr Register kRegisterCount = 32;
/// All but rsp, rbp and the scratch registers: rax, rcx, rdx, xmm0 and xmm1.
inline constexpr RegisterSet kGeneralRegisters = 0x0000'FFC8;
inline constexpr RegisterSet kVectorRegisters = 0xFFFC'0000;
inline constexpr RegisterSet kAllRegisters = kGeneralRegisters | kVectorRegisters;
/// Of MethodVersion::compiledEntry: r13, r14, r15, rdi, rsi, rdx, rcx and r8.
inline constexpr Register kArgumentRegisters[] = {13, 14, 15, 7, 6, 2, 1, 8};
/// rbx and r12 to r15.
inline constexpr RegisterSet kKeptByNativeCalls = 0x0000'F008;

constexpr RegisterSet only(Register reg) { return RegisterSet{1} << reg; }
constexpr bool isVector(Register reg) { return reg >= kFirstVector; }

template <class Visit>
void forEachRegister(RegisterSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(static_cast<Register>(std::countr_zero(set)));
}

/// Where one slot of the operand stack is. It has no type: it is 64 bits, of which a 32-bit value uses the low half.
struct Operand {
  enum class Kind : uint8_t {
    Memory,
    Constant,
    InRegister,
    Nothing, ///< The second slot of a long or a double, or a local of an inlined method before it is set.
  };

  Kind kind = Kind::Memory;
  Register reg = 0;
  bool isSaved = true;    ///< Whether its slot in the frame is up to date.
  bool isNonNull = false; ///< While it is in a register, FrameState::nonNullRegisters says so instead.
  int64_t bits = 0;       ///< Of a constant. A 32-bit one is sign-extended.

  static Operand constant(int64_t bits) { return {.kind = Kind::Constant, .isSaved = false, .bits = bits}; }
  static Operand in(Register reg) { return {.kind = Kind::InRegister, .reg = reg, .isSaved = false}; }
  static Operand nothing() { return {.kind = Kind::Nothing}; }

  bool isConstant() const { return kind == Kind::Constant; }
  bool isInRegister() const { return kind == Kind::InRegister; }
  friend bool operator==(const Operand&, const Operand&) = default;
};

/// What the compiler knows of the frame at one point in the code. Locals are always up to date in memory, so anything
/// that is known about them may be forgotten at no cost.
struct FrameState {
  struct ConstantLocal {
    uint32_t local;
    int64_t bits;
    friend bool operator==(const ConstantLocal&, const ConstantLocal&) = default;
  };

  static constexpr size_t kMaxConstantLocals = 4;

  llvm::SmallVector<Operand, 10> stack;
  RegisterSet localRegisters = 0;
  std::array<uint16_t, kRegisterCount> localIn = {}; ///< Meaningful for the localRegisters.
  RegisterSet nonNullRegisters = 0;
  uint64_t nonNullLocals = 0; ///< A bit for each of the first 64.
  llvm::SmallVector<ConstantLocal, kMaxConstantLocals> constantLocals;

  static uint64_t bitOf(uint32_t local) { return local < 64 ? uint64_t{1} << local : 0; }

  RegisterSet stackRegisters() const;
  std::optional<Register> registerOf(uint32_t local) const;
  std::optional<int64_t> constantIn(uint32_t local) const;
  bool isNonNull(const Operand& operand) const {
    return operand.isInRegister() ? (nonNullRegisters & only(operand.reg)) != 0 : operand.isNonNull;
  }

  void cacheLocal(uint32_t local, Register reg);
  void forgetLocal(uint32_t local);
  void markNonNull(Register reg);
  /// The operands that were in these registers must have been saved.
  void forgetRegisters(RegisterSet registers);

  /// Keeps what holds in `other` too. In both, the whole stack is in memory.
  void intersect(const FrameState& other);
};

} // namespace hunch::baseline
