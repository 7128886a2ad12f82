#include "runtime/coroutines/Keepers.h"

#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameRoots.h"
#include "runtime/threads/Thread.h"

#include <algorithm>
#include <set>

namespace hunch::runtime {

namespace {

class Needs final : public heap::GroupVisitor {
public:
  void visit(Root root) override { objects.insert(*root); }
  void keep(heap::RootGroup& group) override { objects.insert(static_cast<MetadataOwner&>(group).tiedObject()); }

  std::set<Object*> objects;
};

Object* newKeeper(Thread& thread, const CompiledCode& code, const StackMap& site) {
  Needs needs;
  keepState(code, code.states[site.state], needs);
  needs.objects.erase(nullptr);

  heap::Heap& heap = thread.engine().heap();
  const Class& type = thread.engine().arrayClass(BasicType::Reference);
  Array* keeper =
      heap.allocateWithoutCollecting(thread.buffer, type, static_cast<int32_t>(needs.objects.size()))->asArray();
  if (heap.isOverdue()) thread.requestPoll();
  for (int32_t index = 0; Object* object : needs.objects) heap.storeReference(keeper->slotOf(index++), object);
  return keeper;
}

/// Threads may race to make the root, and then the keeper. They all use the first.
[[gnu::noinline]] Object* addKeeper(Thread& thread, CompiledCode& code, const StackMap& site) {
  heap::RootTable& roots = thread.engine().weakRoots();
  const std::atomic_ref place(site.keeper);
  if (!place.load()) {
    const Root added = roots.add(nullptr);
    if (Object** none = nullptr; !place.compare_exchange_strong(none, added.address())) roots.remove(added);
    code.hasKeepers = true;
  }
  Object* first = nullptr;
  Object* made = newKeeper(thread, code, site);
  return std::atomic_ref(*place.load()).compare_exchange_strong(first, made) ? made : first;
}

} // namespace

Object* keeperOf(Thread& thread, CompiledCode& code, const StackMap& site) {
  Object** root = std::atomic_ref(site.keeper).load(std::memory_order_acquire);
  Object* keeper = root ? std::atomic_ref(*root).load(std::memory_order_acquire) : nullptr;
  return keeper ? keeper : addKeeper(thread, code, site);
}

bool mayHaveSuspendedFrames(const CompiledCode& code) {
  return code.hasKeepers &&
         std::ranges::any_of(code.stackMaps, [](const StackMap& site) { return site.keeper && *site.keeper; });
}

void releaseKeepers(Engine& engine, const CompiledCode& code) {
  for (const StackMap& site : code.stackMaps)
    if (site.keeper) engine.weakRoots().remove(Root(site.keeper));
}

} // namespace hunch::runtime
