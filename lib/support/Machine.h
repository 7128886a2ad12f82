#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace hunch {

size_t physicalMemoryBytes();
/// What `ulimit -v` allows the process, if it is limited.
std::optional<size_t> addressSpaceLimit();

/// The processors that the calling thread may run on.
int allowedProcessorCount();

/// The limits that a container puts on a process, through cgroup version 1 or 2. Each is the lowest on the groups that
/// `membershipFile` lists and on their ancestors.
struct ControlGroups {
  std::optional<size_t> memoryLimit() const;
  /// The processors that the quota pays for, rounded up.
  std::optional<size_t> processorLimit() const;

  std::string membershipFile = "/proc/self/cgroup";
  std::string mountPoint = "/sys/fs/cgroup";
};

} // namespace hunch
