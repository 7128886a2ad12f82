#include "runtime/faults/FaultRecovery.h"

#include "runtime/faults/AccessFaults.h"
#include "runtime/faults/NullFaults.h"

#include <algorithm>

namespace hunch::runtime {
namespace {

using Recovery = bool (*)(int signal, siginfo_t& info, ucontext_t& context);

/// Tried in order. Each leaves alone, and returns false for, any fault that is not its own.
constexpr Recovery kRecoveries[] = {recoverFromNullCheck, recoverFromAccessFault};

} // namespace

bool recoverFromFault(int signal, siginfo_t& info, ucontext_t& context) {
  return std::ranges::any_of(kRecoveries, [&](Recovery recover) { return recover(signal, info, context); });
}

} // namespace hunch::runtime
