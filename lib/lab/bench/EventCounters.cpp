#include "lab/bench/EventCounters.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

namespace hunch::lab {

namespace {

/// In the order of kCounterNames.
constexpr std::pair<uint32_t, uint64_t> kEvents[] = {{PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
                                                     {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
                                                     {PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
                                                     {PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
                                                     {PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS}};

} // namespace

EventCounters::EventCounters() {
  for (size_t i = 0; i < std::size(kEvents); ++i) {
    // It stays off in this process. A child inherits it, and turns it on with its `exec`.
    perf_event_attr event = {.type = kEvents[i].first, .size = sizeof event, .config = kEvents[i].second};
    event.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    event.disabled = event.inherit = event.enable_on_exec = event.exclude_kernel = event.exclude_hv = 1;
    const auto descriptor = static_cast<int>(syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
    if (descriptor >= 0) descriptors_.emplace_back(kCounterNames[i], descriptor);
  }
}

EventCounters::~EventCounters() {
  for (const auto& [name, descriptor] : descriptors_) close(descriptor);
}

EventCounts EventCounters::read() const {
  EventCounts counts;
  for (const auto& [name, descriptor] : descriptors_) {
    struct {
      uint64_t count;
      uint64_t enabled;
      uint64_t running;
    } reading = {};
    // With too few counters in the processor, the events take turns.
    if (::read(descriptor, &reading, sizeof reading) == sizeof reading && reading.running != 0)
      counts.emplace(name, static_cast<double>(reading.count) * static_cast<double>(reading.enabled) /
                               static_cast<double>(reading.running));
  }
  return counts;
}

} // namespace hunch::lab
