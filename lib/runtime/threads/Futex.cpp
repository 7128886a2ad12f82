#include "runtime/threads/Futex.h"

#include <cerrno>
#include <climits>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace hunch::runtime {

bool futexWait(std::atomic<uint32_t>& word, uint32_t expected, Deadline deadline) {
  const int64_t nanos = std::chrono::nanoseconds(deadline.time_since_epoch()).count();
  const timespec until = {.tv_sec = nanos / std::nano::den, .tv_nsec = nanos % std::nano::den};
  const long result = syscall(SYS_futex, &word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                              deadline == kNoDeadline ? nullptr : &until, nullptr, FUTEX_BITSET_MATCH_ANY);
  return result == 0 || errno != ETIMEDOUT;
}

void futexWakeAll(std::atomic<uint32_t>& word) { syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, INT_MAX); }

} // namespace hunch::runtime
