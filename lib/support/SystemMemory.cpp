#include "support/SystemMemory.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace hunch {

size_t availableMemoryBytes() {
  const auto physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(physical, controlGroupMemoryLimit("/proc/self/cgroup", "/sys/fs/cgroup").value_or(physical));
}

std::optional<size_t> controlGroupMemoryLimit(const std::string& membershipFile, const std::string& mountPoint) {
  std::optional<size_t> lowest;
  std::ifstream membership(membershipFile);
  std::string hierarchy;
  std::string controllers;
  std::string group;
  while (std::getline(membership, hierarchy, ':') && std::getline(membership, controllers, ':') &&
         std::getline(membership, group)) {
    const bool isVersion2 = controllers.empty();
    if (!isVersion2 && controllers != "memory") continue;
    // Going up to the root also finds a container's limit where only its own group is mounted.
    while (true) {
      std::ifstream file(isVersion2 ? mountPoint + group + "/memory.max"
                                    : mountPoint + "/memory" + group + "/memory.limit_in_bytes");
      if (size_t limit = 0; file >> limit) lowest = std::min(limit, lowest.value_or(limit));
      const size_t parentEnd = group.rfind('/');
      if (parentEnd == std::string::npos) break;
      group.resize(parentEnd);
    }
  }
  return lowest;
}

} // namespace hunch
