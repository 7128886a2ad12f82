#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace hunch {

/// The memory that this process may use: the machine's, or its control group's limit if that is lower.
size_t availableMemoryBytes();

/// The lowest memory limit, of cgroup version 1 or 2, on the groups that `membershipFile` lists and their ancestors.
std::optional<size_t> controlGroupMemoryLimit(const std::string& membershipFile, const std::string& mountPoint);

} // namespace hunch
