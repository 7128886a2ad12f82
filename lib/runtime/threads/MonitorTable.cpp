#include "runtime/threads/MonitorTable.h"

#include "heap/World.h"

namespace hunch::runtime {

Monitor* MonitorTable::find(Object* object) {
  rehashIfMoved();
  const auto found = monitors_.find(object);
  return found == monitors_.end() ? nullptr : &found->second;
}

Monitor& MonitorTable::inflate(Object* object) {
  rehashIfMoved();
  Monitor& monitor = monitors_[object];
  monitor.object = object;
  return monitor;
}

void MonitorTable::deflateIfIdle(Monitor& monitor) {
  Object* const key = monitor.object;
  if (!monitor.hasContenders() && monitor.waiting.empty()) monitors_.erase(key);
}

void MonitorTable::visitRoots(heap::RootVisitor& visitor) {
  for (auto& [key, monitor] : monitors_) {
    visitor.visit(Root(&monitor.object));
    hasMoved_ |= monitor.object != key;
    for (const auto* queue : {&monitor.enteringUnmounted, &monitor.waiting})
      for (Monitor::Entry* entry : *queue) visitor.visit(Root(&entry->virtualThread));
  }
}

void MonitorTable::rehashIfMoved() {
  if (!hasMoved_) return;
  hasMoved_ = false;
  std::unordered_map<Object*, Monitor> rehashed(monitors_.size());
  for (auto& [key, monitor] : monitors_) rehashed.emplace(monitor.object, std::move(monitor));
  monitors_ = std::move(rehashed);
}

} // namespace hunch::runtime
