#pragma once

#include "heap/Root.h"

#include <cstdint>
#include <functional>
#include <vector>

namespace hunch::runtime {
class Engine;
}

namespace hunch::api {

/// What the host wants done when objects have died. Only the thread that has the turn uses it.
class Cleanups {
public:
  Cleanups() = default;
  Cleanups(const Cleanups&) = delete;
  Cleanups& operator=(const Cleanups&) = delete;
  /// Runs all that are left. The engine may be gone.
  ~Cleanups();

  /// The caller of these two is Running.
  void add(heap::Object* object, std::function<void()> release);
  /// Runs those whose objects have died.
  void runDue(runtime::Engine& engine) {
    if (!waiting_.empty()) sweep(engine);
  }

private:
  struct Cleanup {
    heap::Root object; ///< Weak.
    std::function<void()> release;
  };

  void sweep(runtime::Engine& engine);

  std::vector<Cleanup> waiting_;
  uint64_t collectionsSeen_ = 0;
};

} // namespace hunch::api
