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
  const greg_t* registers = static_cast<const ucontext_t*>(signalContext)->uc_mcontext.gregs;
  const bool isAlignedAsAtEntry = registers[REG_RSP] % 16 == 8;
  return {.pc = static_cast<uintptr_t>(registers[REG_RIP]),
          .fp = reinterpret_cast<uintptr_t*>(registers[REG_RBP]),
          .sp = reinterpret_cast<uintptr_t*>(registers[REG_RSP]),
          .bareReturnSlot = isAlignedAsAtEntry ? reinterpret_cast<uintptr_t*>(registers[REG_RSP]) : nullptr,
          .isInInterpreterFrame = registers[REG_R14] + kInterpreterHeaderBytes == registers[REG_RBP],
          .interpreterPosition = static_cast<uintptr_t>(registers[REG_R12])};
}

void resumeAt(void* signalContext, uintptr_t pc) {
  static_cast<ucontext_t*>(signalContext)->uc_mcontext.gregs[REG_RIP] = static_cast<greg_t>(pc);
}

void relaxProcessor() { __builtin_ia32_pause(); }

} // namespace hunch::runtime
