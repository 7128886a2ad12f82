#include "runtime/Processor.h"

#include "runtime/frames/InterpreterFrame.h"
#include "support/Check.h"

#include <asm/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

namespace hunch::runtime {

void setThreadPointer(Thread* thread) {
  const long result = syscall(SYS_arch_prctl, ARCH_SET_GS, thread);
  HUNCH_CHECK(result == 0, "the system does not let a thread set its gs segment");
}

InterruptedRegisters registersOf(const void* signalContext) {
  // Unsigned, since the interrupted code may keep any value in a register, and a signed sum could overflow.
  const auto valueOf = [&](int index) {
    return static_cast<uintptr_t>(static_cast<const ucontext_t*>(signalContext)->uc_mcontext.gregs[index]);
  };
  auto* const sp = reinterpret_cast<uintptr_t*>(valueOf(REG_RSP));
  const bool isAlignedAsAtEntry = valueOf(REG_RSP) % 16 == 8;
  return {.pc = valueOf(REG_RIP),
          .fp = reinterpret_cast<uintptr_t*>(valueOf(REG_RBP)),
          .sp = sp,
          .bareReturnSlot = isAlignedAsAtEntry ? sp : nullptr,
          .isInInterpreterFrame = valueOf(REG_R14) + kInterpreterHeaderBytes == valueOf(REG_RBP),
          .interpreterPosition = valueOf(REG_R12)};
}

void resumeAt(void* signalContext, uintptr_t pc) {
  static_cast<ucontext_t*>(signalContext)->uc_mcontext.gregs[REG_RIP] = static_cast<greg_t>(pc);
}

void relaxProcessor() { __builtin_ia32_pause(); }

} // namespace hunch::runtime
