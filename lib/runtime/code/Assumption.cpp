#include "runtime/code/Assumption.h"

#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/threads/Threads.h"

#include <algorithm>

namespace hunch::runtime {

void breakAssumptions(Thread& thread, std::span<Assumption* const> assumptions, const Class* culprit) {
  if (std::ranges::none_of(assumptions, &Assumption::holds)) return;
  const auto lock = lockWhileStopped(thread, thread.engine().assumptionLock());
  thread.engine().executor().invalidate(thread, assumptions, culprit);
  // Last, so that a thread that finds one broken need not wait for the code to be gone.
  for (Assumption* assumption : assumptions) std::atomic_ref(assumption->isBroken_).store(true);
}

} // namespace hunch::runtime
