#include "runtime/Processor.h"

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <xbyak/xbyak.h>

#include <csignal>
#include <functional>

namespace hunch::runtime {
namespace {

using namespace Xbyak::util;
using Emit = std::function<void(Xbyak::CodeGenerator&, const Xbyak::RegExp&)>;

constexpr size_t kPageBytes = 4096;

/// What one instruction leaves in rax, xmm0 and the zero flag, when its operand is in `page`.
uint64_t run(const Emit& emit, const Xbyak::RegExp& address, void* page) {
  Xbyak::CodeGenerator code;
  code.mov(r8, rdi);
  code.mov(esi, 8);
  code.mov(r9d, 8);
  code.mov(rax, 0x1122334455667788);
  code.movq(xmm0, rax);
  code.test(esi, esi);
  emit(code, address);
  code.setz(dl);
  code.movq(rcx, xmm0);
  code.lea(rax, ptr[rax + (rcx * 2)]);
  code.add(al, dl);
  code.ret();
  return code.getCode<uint64_t (*)(void*)>()(page);
}

TEST(BlankMemory, AFaultingInstructionBehavesAsOnZeroedMemory) {
  std::vector<Emit> instructions = {
      [](auto& code, auto& at) { code.movzx(eax, byte[at]); },
      [](auto& code, auto& at) { code.movsxd(rax, dword[at]); },
      [](auto& code, auto& at) { code.mov(word[at], 0x1234); },
      [](auto& code, auto& at) { code.mov(qword[at], 0x123456); },
      [](auto& code, auto& at) { code.cmp(byte[at], 0); },
      [](auto& code, auto& at) { code.cmp(dword[at], 0x10000); },
      [](auto& code, auto& at) { code.test(byte[at], 1); },
      [](auto& code, auto& at) { code.test(dword[at], 0x10000); },
      [](auto& code, auto& at) { code.neg(dword[at]); },
      [](auto& code, auto& at) { code.imul(eax, dword[at], 1000); },
      [](auto& code, auto& at) { code.bt(dword[at], 3); },
      [](auto& code, auto& at) { code.lock(), code.cmpxchg(qword[at], rsi); },
      [](auto& code, auto& at) { code.movsd(xmm0, qword[at]); },
      [](auto& code, auto& at) { code.pshufd(xmm0, xword[at], 1); },
      [](auto& code, auto& at) { code.pmovzxbd(xmm0, dword[at]); },
      [](auto& code, auto& at) { code.pinsrb(xmm0, byte[at], 1); },
  };
  if (__builtin_cpu_supports("avx2")) {
    instructions.emplace_back([](auto& code, auto& at) { code.vpand(ymm0, ymm0, yword[at]); });
    instructions.emplace_back([](auto& code, auto& at) { code.vpermq(ymm0, yword[at], 1); });
    instructions.emplace_back([](auto& code, auto& at) { code.vpbroadcastb(ymm0, byte[at]); });
  }
  if (__builtin_cpu_supports("avx512f"))
    instructions.emplace_back([](auto& code, auto& at) { code.vpternlogd(zmm0, zmm0, zword[at], 0x80); });

  static int faults = 0;
  struct sigaction action = {};
  struct sigaction earlier = {};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int, siginfo_t*, void* context) {
    ++faults;
    if (!resumeOnBlankMemory(context)) std::abort();
  };
  sigaction(SIGSEGV, &action, &earlier);
  void* forbidden = mmap(nullptr, kPageBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  const Xbyak::RegExp addresses[] = {rdi, r8 + 64, rdi + 1024, rdi + (rsi * 8), r8 + (r9 * 8) + 2048};
  for (size_t i = 0; i < instructions.size(); ++i) {
    for (const Xbyak::RegExp& address : addresses) {
      alignas(64) uint8_t zeroed[kPageBytes] = {};
      faults = 0;
      EXPECT_EQ(run(instructions[i], address, forbidden), run(instructions[i], address, zeroed)) << "instruction " << i;
      EXPECT_EQ(faults, 1);
    }
  }
  munmap(forbidden, kPageBytes);
  sigaction(SIGSEGV, &earlier, nullptr);
}

} // namespace
} // namespace hunch::runtime
