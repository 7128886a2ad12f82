#pragma once

#include "jdk/KnownFields.h"

#include <chrono>

namespace hunch::jdk {

/// Ages soft references. The library stamps one with SoftReference.clock at each use, and leaves it to the VM to move
/// that clock on after each collection.
class SoftReferenceClock {
public:
  void attach(const Class& softReferenceClass) {
    clock_ = &staticField<int64_t>(softReferenceClass, "clock");
    advance();
  }

  void advance() {
    if (clock_) *clock_ = (std::chrono::steady_clock::now() - origin_) / std::chrono::milliseconds(1);
  }

  int64_t idleMillis(const Object* reference) const { return *clock_ - known::softTimestamp.get(reference); }

private:
  const std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  int64_t* clock_ = nullptr;
};

} // namespace hunch::jdk
