#pragma once

#include <cstddef>
#include <span>

// A page fault costs a short run more than the work that fills the page. These are only hints, and change no contents.
namespace hunch {

/// Has the system supply the pages in one call.
void prefault(std::span<char> memory);

/// Grows the calling thread's malloc arena in one step, where glibc would make a system call for each page. Returns the
/// addresses that the next allocations are likely to get.
std::span<char> growMallocArena(size_t bytes);

} // namespace hunch
