#include "runtime/Processor.h"

#include "support/Check.h"

#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hunch::runtime {

void setThreadPointer(Thread* thread) {
  const long result = syscall(SYS_arch_prctl, ARCH_SET_GS, thread);
  HUNCH_CHECK(result == 0, "the system does not let a thread set its gs segment");
}

void relaxProcessor() { __builtin_ia32_pause(); }

} // namespace hunch::runtime
