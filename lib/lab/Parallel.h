#pragma once

#include <cstddef>
#include <functional>

namespace hunch::lab {

/// The number of processors that this process may use.
unsigned availableProcessors();

/// Calls `body` with each index below `count`, starting them in order on at most `jobs` threads, and waits for all.
void parallelFor(size_t count, unsigned jobs, const std::function<void(size_t)>& body);

} // namespace hunch::lab
