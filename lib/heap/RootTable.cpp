#include "heap/RootTable.h"

namespace hunch::heap {

Object** RootTable::add(Object* object) {
  const std::scoped_lock lock(mutex_);
  if (free_.empty()) return &slots_.emplace_back(object);
  Object** slot = free_.back();
  free_.pop_back();
  *slot = object;
  return slot;
}

void RootTable::remove(Object** slot) {
  const std::scoped_lock lock(mutex_);
  *slot = nullptr;
  free_.push_back(slot);
}

void RootTable::visit(RootVisitor& visitor) {
  const std::scoped_lock lock(mutex_);
  for (Object*& slot : slots_)
    if (slot) visitor.visit(&slot);
}

size_t RootTable::size() const {
  const std::scoped_lock lock(mutex_);
  return slots_.size() - free_.size();
}

} // namespace hunch::heap
