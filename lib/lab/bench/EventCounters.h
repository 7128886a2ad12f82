#pragma once

#include <map>
#include <string>
#include <vector>

namespace hunch::lab {

/// The keys of a run's counters. All but the last need hardware that a virtual machine often hides.
inline constexpr std::string_view kCounterNames[] = {"instructions", "cycles", "branch_misses", "cache_misses",
                                                     "page_faults"};

using EventCounts = std::map<std::string, double, std::less<>>;

/// Has the kernel count, in user mode, the events of the processes that the calling thread starts while this lives.
class EventCounters {
public:
  EventCounters();
  EventCounters(const EventCounters&) = delete;
  EventCounters& operator=(const EventCounters&) = delete;
  ~EventCounters();

  /// Those that the kernel gives. Call it once the processes have ended.
  EventCounts read() const;

private:
  std::vector<std::pair<std::string_view, int>> descriptors_;
};

} // namespace hunch::lab
