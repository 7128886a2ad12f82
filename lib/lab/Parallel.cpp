#include "lab/Parallel.h"

#include <algorithm>
#include <atomic>
#include <sched.h>
#include <thread>
#include <vector>

namespace hunch::lab {

unsigned availableProcessors() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(std::thread::hardware_concurrency(), 1U);
}

void parallelFor(size_t count, unsigned jobs, const std::function<void(size_t)>& body) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < count; index = next++) body(index);
  };
  std::vector<std::jthread> others;
  while (others.size() + 1 < std::min<size_t>(jobs, count)) others.emplace_back(work);
  work();
}

} // namespace hunch::lab
