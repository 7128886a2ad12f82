#pragma once

#include "codegen/x86_64/Assembler.h"
#include "draft/Selection.h"

#include <bit>

namespace hunch::draft {

using codegen::Assembler, codegen::Condition, codegen::Label;

/// The general registers in the processor's encoding, then the vector registers.
enum class Register : uint8_t {
  Rax,
  Rcx,
  Rdx,
  Rbx,
  Rsp,
  Rbp,
  Rsi,
  Rdi,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15,
  Xmm0,
  Xmm15 = 31,
  None
};
inline constexpr unsigned kRegisterCount = 32;

constexpr unsigned indexOf(Register reg) { return static_cast<unsigned>(reg); }
constexpr bool isVector(Register reg) { return reg >= Register::Xmm0; }

/// A bit for each register.
using RegisterSet = uint32_t;
template <class... Members>
constexpr RegisterSet setOf(Members... members) {
  return ((RegisterSet{1} << indexOf(members)) | ...);
}
constexpr Register firstOf(RegisterSet set) { return static_cast<Register>(std::countr_zero(set)); }

/// These never hold a value from one instruction to the next.
inline constexpr Register kScratch = Register::R11;
inline constexpr Register kVectorScratch = Register::Xmm15;

/// The registers that may hold a value of this type.
constexpr RegisterSet registersFor(ir::Type type) {
  constexpr RegisterSet kGeneral = setOf(Register::Xmm0) - 1;
  return (ir::isFloatingPoint(type) ? ~kGeneral : kGeneral) &
         ~setOf(Register::Rsp, Register::Rbp, kScratch, kVectorScratch);
}

/// Those of MethodVersion::compiledEntry: the version, then the arguments.
inline constexpr Register kGuestArguments[] = {Register::R12, Register::R13, Register::R14,
                                               Register::R15, Register::Rdi, Register::Rsi,
                                               Register::Rdx, Register::Rcx, Register::R8};

// A register as Xbyak takes it.
inline Xbyak::Reg64 quad(Register reg) { return Xbyak::Reg64(static_cast<int>(reg)); }
inline Xbyak::Reg32e sized(Register reg, bool isWide) { return Xbyak::Reg32e(static_cast<int>(reg), isWide ? 64 : 32); }
inline Xbyak::Reg32e sized(Register reg, ir::Type type) { return sized(reg, isWide(type)); }
inline Xbyak::Reg32 half(Register reg) { return quad(reg).cvt32(); }
inline Xbyak::Reg8 lowByte(Register reg) { return quad(reg).cvt8(); }
inline Xbyak::Xmm vector(Register reg) { return Xbyak::Xmm(static_cast<int>(indexOf(reg) - indexOf(Register::Xmm0))); }

} // namespace hunch::draft
