#include "api/Cleanups.h"

#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"

#include <algorithm>

namespace hunch::api {

namespace {

/// There is no caller to tell of a failure, so one that throws ends the process, as a destructor would.
void run(const std::function<void()>& release) noexcept {
  if (release) release();
}

} // namespace

Cleanups::~Cleanups() {
  for (const Cleanup& each : waiting_) run(each.release);
}

void Cleanups::add(heap::Object* object, std::function<void()> release) {
  waiting_.push_back({runtime::classOf(object).engine->weakRoots().add(object), std::move(release)});
}

void Cleanups::sweep(runtime::Engine& engine) {
  const uint64_t collections = engine.heap().history().last().number;
  if (std::exchange(collectionsSeen_, collections) == collections) return;
  std::erase_if(waiting_, [&](const Cleanup& each) {
    if (*each.object) return false;
    engine.weakRoots().remove(each.object);
    run(each.release);
    return true;
  });
}

} // namespace hunch::api
