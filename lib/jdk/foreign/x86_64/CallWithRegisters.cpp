#include "jdk/foreign/Storage.h"

namespace hunch::jdk {

static_assert(offsetof(Registers, vectors) == 128);

__attribute__((naked)) void callWithRegisters(uintptr_t, Registers&, const uint64_t*, size_t) {
  asm("push %rbp\n"
      ".cfi_def_cfa_offset 16\n"
      ".cfi_offset %rbp, -16\n"
      "mov %rsp, %rbp\n"
      ".cfi_def_cfa_register %rbp\n"
      "push %rsi\n"
      "mov %rdi, %r11\n"
      "mov %rsi, %r10\n"
      "lea (,%rcx,8), %rax\n"
      "sub %rax, %rsp\n"
      "and $-16, %rsp\n"
      "jrcxz 2f\n"
      "1: mov -8(%rdx,%rcx,8), %rax\n"
      "mov %rax, -8(%rsp,%rcx,8)\n"
      "dec %rcx\n"
      "jnz 1b\n"
      "2: mov (%r10), %rax\n"
      "mov 8(%r10), %rcx\n"
      "mov 16(%r10), %rdx\n"
      "mov 48(%r10), %rsi\n"
      "mov 56(%r10), %rdi\n"
      "mov 64(%r10), %r8\n"
      "mov 72(%r10), %r9\n"
      ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
      "movq 128+8*\\n(%r10), %xmm\\n\n"
      ".endr\n"
      "call *%r11\n"
      "mov -8(%rbp), %r10\n"
      "mov %rax, (%r10)\n"
      "mov %rdx, 16(%r10)\n"
      "movq %xmm0, 128(%r10)\n"
      "movq %xmm1, 136(%r10)\n"
      "leave\n"
      ".cfi_def_cfa %rsp, 8\n"
      "ret\n");
}

} // namespace hunch::jdk
