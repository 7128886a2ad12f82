#pragma once

#include <cstdint>

namespace hunch::runtime {

/// The offsets of the fields of hunch.Coroutine, which Coroutine.h explains.
struct CoroutineLayout {
  int32_t state = 0;
  int32_t link = 0;
  int32_t words = 0;
  int32_t references = 0;
  int32_t freeWords = 0;
  int32_t freeReferences = 0;
  int32_t largestFrame = 0;
  int32_t runIndex = 0; ///< Into the vtable.

  friend bool operator==(const CoroutineLayout&, const CoroutineLayout&) = default;
};

} // namespace hunch::runtime
