#include "runtime/faults/NullFaults.h"

#include "runtime/Engine.h"
#include "runtime/Processor.h"
#include "runtime/code/CodeCache.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/faults/FaultHandlers.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

void handleNullFaults() { installFaultHandlers(); }

bool recoverFromNullCheck(int signal, siginfo_t& info, ucontext_t& context) {
  // LLVM relies on a fault only within the first page.
  constexpr uintptr_t kPageBytes = 4096;
  if (signal != SIGSEGV || info.si_code != SEGV_MAPERR || reinterpret_cast<uintptr_t>(info.si_addr) >= kPageBytes)
    return false;
  const Thread* thread = Thread::current();
  const uintptr_t pc = registersOf(&context).pc;
  const CompiledCode* code = thread ? thread->engine().codeCache().find(pc) : nullptr;
  if (!code) return false;
  const auto entry = reinterpret_cast<uintptr_t>(code->entry);
  const auto check = std::ranges::find(code->nullChecks, pc - entry, &NullCheck::access);
  if (check == code->nullChecks.end()) return false;
  resumeAt(&context, entry + check->handler);
  return true;
}

} // namespace hunch::runtime
