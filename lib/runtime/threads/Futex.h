#pragma once

#include "runtime/threads/Parker.h"

namespace hunch::runtime {

/// Sleeps while `word` holds `expected`; may return early for no reason. Returns false once the deadline has passed.
/// std::atomic::wait has no deadline, and spins first.
bool futexWait(std::atomic<uint32_t>& word, uint32_t expected, Deadline deadline = kNoDeadline);
void futexWakeAll(std::atomic<uint32_t>& word);

} // namespace hunch::runtime
