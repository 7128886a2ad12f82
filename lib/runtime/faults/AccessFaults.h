#pragma once

#include "runtime/threads/Thread.h"

#include <csignal>

// Touching a mapped file beyond its end, or one whose device fails, raises SIGBUS. The program gets an InternalError.
//
//   the VM's own code   makes such an access inside tryAccess, which the fault ends
//   baseline code       takes the access's exit, and the interpreter repeats it
//   tier 4              has no state at an access. It goes on as if the memory were zero, with
//                       Thread::hasFaultedAccess set, and throws at its next poll, trap or return

namespace hunch::runtime {

/// Runs `access`, which takes no lock and has nothing to destroy. Returns false if a fault cut it short.
template <class Access>
bool tryAccess(Thread& thread, Access access) {
  // The C library's `setjmp` would cost more than a short copy does.
  void* attempt[5];
  if (__builtin_setjmp(attempt) != 0) return false;
  thread.accessAttempt = static_cast<void*>(attempt);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  access();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  thread.accessAttempt = nullptr;
  return true;
}

/// One of the recoveries of FaultRecovery.h.
bool recoverFromAccessFault(int signal, siginfo_t& info, ucontext_t& context);

} // namespace hunch::runtime
