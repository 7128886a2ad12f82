#pragma once

#include <future>
#include <sched.h>

// The system may start a thread on its creator's processor, and let the two take turns there for several milliseconds
// while another is idle. That is much of a short run.
namespace hunch {

/// Moves the calling thread off that processor, if it is there and may run on another. It is free to come back.
void leaveProcessor(int processor);

/// Runs `work` on a new thread, beside the caller. With no thread to be had, it runs when its result is asked for.
template <class Work>
auto runAside(Work work) {
  return std::async(std::launch::async | std::launch::deferred, [work = std::move(work), creators = sched_getcpu()] {
    leaveProcessor(creators);
    return work();
  });
}

} // namespace hunch
