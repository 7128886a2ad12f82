#pragma once

#include <cstddef>
#include <cstdint>

// The addresses from 1 to 2 GiB, which hold the metadata of every engine in the process.
//
// Much that allocates metadata has no way to fail, such as a trap that needs a method's profile. So some addresses
// are held back, and are given up piece by piece when the range is full. Whatever can throw or go without asks for the
// level first, which leaves the last of them to the rest.

namespace hunch::heap {

inline constexpr uintptr_t kLowMemoryStart = uintptr_t{1} << 30;
inline constexpr uintptr_t kLowMemoryEnd = uintptr_t{2} << 30;

enum class LowMemoryLevel : uint8_t {
  Exhausted, ///< Only work that is under way may go on.
  Short,     ///< There is room for the program to handle the error, but not for more classes of its own.
  Ample,
};

LowMemoryLevel lowMemoryLevel();

/// Zeroed pages within the range, to be freed with `munmap`. Null if even the spare addresses are used up.
void* mapLowMemory(size_t bytes);

} // namespace hunch::heap
