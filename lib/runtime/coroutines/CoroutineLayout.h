#pragma once

#include <cstdint>

namespace hunch::runtime {

class Method;

/// The offsets of the fields that a coroutine has for the VM, which Coroutine.h explains.
struct CoroutineLayout {
  int32_t state = 0;
  int32_t link = 0;
  int32_t words = 0;
  int32_t references = 0;
  int32_t freeWords = 0;
  int32_t freeReferences = 0;
  int32_t largestFrame = 0;
  int32_t runIndex = 0; ///< Of a hunch.Coroutine: where the vtable has its body.

  // Of a Continuation.
  Method* entry = nullptr; ///< The static method that is its body.
  int32_t isVirtualThread = 0;
  int32_t pins = 0;
  int32_t frozenLocks = 0;
  int32_t blockedOn = 0;
  int32_t blockage = 0;
};

} // namespace hunch::runtime
