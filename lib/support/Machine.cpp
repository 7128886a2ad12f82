#include "support/Machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sys/resource.h>

namespace hunch {

namespace {

using Limit = std::optional<size_t>;

/// The number at `position`, counting from 0, unless the file says "max" or -1 there or before.
Limit readNumber(const std::string& path, int position = 0) {
  std::ifstream file(path);
  long long number = 0;
  for (int i = 0; i <= position; ++i)
    if (!(file >> number) || number <= 0) return std::nullopt;
  return number;
}

Limit lowestLimit(const ControlGroups& groups, const std::string& controller,
                  Limit (*readLimit)(const std::string& folder, bool isVersion2)) {
  Limit lowest;
  std::ifstream membership(groups.membershipFile);
  std::string hierarchy;
  std::string controllers;
  std::string group;
  while (std::getline(membership, hierarchy, ':') && std::getline(membership, controllers, ':') &&
         std::getline(membership, group)) {
    const bool isVersion2 = controllers.empty();
    if (!isVersion2 && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos) continue;
    const std::string root = isVersion2 ? groups.mountPoint : groups.mountPoint + '/' + controller;
    // Going up to the root also finds a container's limit where only its own group is mounted.
    while (true) {
      if (const Limit limit = readLimit(root + group, isVersion2)) lowest = std::min(*limit, lowest.value_or(*limit));
      const size_t parentEnd = group.rfind('/');
      if (parentEnd == std::string::npos) break;
      group.resize(parentEnd);
    }
  }
  return lowest;
}

} // namespace

size_t physicalMemoryBytes() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::optional<size_t> addressSpaceLimit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return limit.rlim_cur;
}

int allowedProcessorCount() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

Limit ControlGroups::memoryLimit() const {
  return lowestLimit(*this, "memory", [](const std::string& folder, bool isVersion2) {
    return readNumber(folder + (isVersion2 ? "/memory.max" : "/memory.limit_in_bytes"));
  });
}

Limit ControlGroups::processorLimit() const {
  return lowestLimit(*this, "cpu", [](const std::string& folder, bool isVersion2) -> Limit {
    const Limit quota = readNumber(folder + (isVersion2 ? "/cpu.max" : "/cpu.cfs_quota_us"));
    if (!quota) return std::nullopt;
    const Limit period = isVersion2 ? readNumber(folder + "/cpu.max", 1) : readNumber(folder + "/cpu.cfs_period_us");
    return period ? Limit((*quota + *period - 1) / *period) : std::nullopt;
  });
}

} // namespace hunch
