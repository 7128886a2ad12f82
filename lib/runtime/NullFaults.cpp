#include "runtime/NullFaults.h"

#include "runtime/CodeCache.h"
#include "runtime/CompiledCode.h"
#include "runtime/Engine.h"
#include "runtime/Processor.h"
#include "runtime/Thread.h"

#include <csignal>

namespace hunch::runtime {

namespace {

struct sigaction previousAction;

bool redirect(void* context) {
  const Thread* thread = Thread::current();
  const uintptr_t pc = registersOf(context).pc;
  const CompiledCode* code = thread ? thread->engine().codeCache().find(pc) : nullptr;
  if (!code) return false;
  const auto entry = reinterpret_cast<uintptr_t>(code->entry);
  const auto check = std::ranges::find(code->nullChecks, pc - entry, &NullCheck::access);
  if (check == code->nullChecks.end()) return false;
  resumeAt(context, entry + check->handler);
  return true;
}

void onFault(int number, siginfo_t* info, void* context) {
  // LLVM relies on a fault only within the first page.
  constexpr uintptr_t kPageBytes = 4096;
  if (info->si_code == SEGV_MAPERR && reinterpret_cast<uintptr_t>(info->si_addr) < kPageBytes && redirect(context))
    return;
  if ((previousAction.sa_flags & SA_SIGINFO) != 0) return previousAction.sa_sigaction(number, info, context);
  sigaction(number, &previousAction, nullptr);
  raise(number);
}

} // namespace

void handleNullFaults() {
  static std::once_flag installed;
  std::call_once(installed, [] {
    struct sigaction action = {};
    action.sa_sigaction = onFault;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
    sigaction(SIGSEGV, &action, &previousAction);
  });
}

} // namespace hunch::runtime
