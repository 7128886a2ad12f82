#include "runtime/classes/Units.h"

#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/MetadataOwner.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

Class* Units::find(std::string_view name) const {
  const std::lock_guard lock(mutex_);
  const auto found = classesByName_.find(name);
  return found == classesByName_.end() ? nullptr : found->second;
}

void Units::replaceLocked(ClassLoader* old, ClassLoader* fresh, std::span<Class* const> classes) {
  if (const auto replaced = current_.extract(old)) {
    for (const Class* type : replaced.mapped().classes) classesByName_.erase(type->name);
    for (const Follower& follower : replaced.mapped().followers) *follower.link = nullptr;
  }
  if (!fresh) return;
  Unit& unit = current_[fresh];
  unit.kept.add(fresh->owner());
  unit.classes.assign(classes.begin(), classes.end());
  for (Class* type : classes) classesByName_.emplace(type->name, type);
}

void Units::replace(Thread& thread, ClassLoader* old, ClassLoader* fresh, std::span<Class* const> classes) {
  std::unique_lock lock(mutex_);
  // Code that has followed a name belongs to a follower, or has inlined one and goes with it.
  if (!old || current_.at(old).followers.empty()) return replaceLocked(old, fresh, classes);
  lock.unlock();

  KeptClasses kept;
  kept.add(old->owner());
  // A compilation counts on the links that it has read.
  thread.engine().executor().whileNotCompiling(thread, [&] {
    lock.lock();
    replaceLocked(old, fresh, classes);
    lock.unlock();
    breakAssumption(thread, old->isCurrent);
  });
}

const ResolvedCall* Units::follow(ClassLoader& unit, ResolvedCall call, const Class& caller, std::atomic<void*>& link) {
  const std::lock_guard lock(mutex_);
  const auto found = current_.find(&unit);
  if (found == current_.end()) return nullptr;
  call.followedUnit = &unit;
  ResolvedCall*& shared = found->second.calls[call.method];
  if (!shared) shared = unit.owner().arena().create<ResolvedCall>(call);
  found->second.followers.push_back({&caller, &link});
  link = shared;
  return shared;
}

void Units::forgetDyingCallers() {
  for (auto& [loader, unit] : current_)
    std::erase_if(unit.followers, [](const Follower& follower) { return follower.caller->isDying(); });
}

} // namespace hunch::runtime
