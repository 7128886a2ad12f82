#pragma once

#include "codegen/x86_64/Assembler.h"

namespace hunch::baseline {

using codegen::Assembler, codegen::Condition, codegen::Label, codegen::Section;

// The operands of instructions.
using Xbyak::Reg64;
using Xbyak::Xmm;
using Xbyak::util::al, Xbyak::util::cl, Xbyak::util::dl;
using Xbyak::util::byte, Xbyak::util::dword, Xbyak::util::qword, Xbyak::util::ptr;
using Xbyak::util::eax, Xbyak::util::ecx, Xbyak::util::edx, Xbyak::util::esi, Xbyak::util::edi;
using Xbyak::util::r12d, Xbyak::util::r14d;
using Xbyak::util::r8, Xbyak::util::r9, Xbyak::util::r12, Xbyak::util::r13;
using Xbyak::util::rax, Xbyak::util::rcx, Xbyak::util::rdx, Xbyak::util::rsi, Xbyak::util::rdi;
using Xbyak::util::rbp, Xbyak::util::rsp;
using Xbyak::util::xmm0, Xbyak::util::xmm1;

/// Metadata lies below 2 GiB, so its address fits an instruction.
inline uint32_t addressOf(const void* metadata) { return reinterpret_cast<uintptr_t>(metadata); }
inline Xbyak::RegExp at(const void* metadata) { return {size_t{addressOf(metadata)}}; }
/// The register as wide as a value of so many slots.
inline Xbyak::Reg32e sized(const Reg64& reg, unsigned slots) {
  return Xbyak::Reg32e(reg.getIdx(), slots == 2 ? 64 : 32);
}

} // namespace hunch::baseline
