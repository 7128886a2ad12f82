#include "runtime/faults/AccessFaults.h"

#include "runtime/Engine.h"
#include "runtime/Processor.h"
#include "runtime/code/CodeCache.h"
#include "runtime/code/CompiledCode.h"

namespace hunch::runtime {
namespace {

/// The handler returns to this, which restores the signal mask. The stack is as the fault left it.
[[noreturn, gnu::force_align_arg_pointer]] void abandonAttempt() {
  __builtin_longjmp(static_cast<void**>(std::exchange(Thread::current()->accessAttempt, nullptr)), 1);
}

bool takeFaultExit(const CompiledCode& code, uintptr_t pc, void* signalContext) {
  const auto entry = reinterpret_cast<uintptr_t>(code.entry);
  const auto access = std::ranges::find_if(
      code.faultExits, [&](const FaultExit& each) { return pc >= entry + each.start && pc < entry + each.end; });
  if (access == code.faultExits.end()) return false;
  resumeAt(signalContext, entry + access->exit);
  return true;
}

} // namespace

bool recoverFromAccessFault(int signal, siginfo_t& info, ucontext_t& context) {
  // The kernel gives a positive code, and `kill` does not.
  Thread* thread = signal == SIGBUS && info.si_code > 0 ? Thread::current() : nullptr;
  if (!thread) return false;
  if (thread->accessAttempt) {
    resumeAt(&context, reinterpret_cast<uintptr_t>(&abandonAttempt));
    return true;
  }
  const uintptr_t pc = registersOf(&context).pc;
  const CompiledCode* code = thread->engine().codeCache().find(pc);
  if (!code) return false;
  if (code->isBaseline()) return takeFaultExit(*code, pc, &context);
  if (!resumeOnBlankMemory(&context)) return false;
  thread->hasFaultedAccess = 1;
  thread->requestPoll();
  return true;
}

} // namespace hunch::runtime
