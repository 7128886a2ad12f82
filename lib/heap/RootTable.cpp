#include "heap/RootTable.h"

namespace hunch::heap {

Root RootTable::add(Object* object) {
  const std::scoped_lock lock(mutex_);
  if (free_.empty()) return Root(&slots_.emplace_back(object));
  const Root root = free_.back();
  free_.pop_back();
  *root = object;
  return root;
}

void RootTable::remove(Root root) {
  const std::scoped_lock lock(mutex_);
  *root = nullptr;
  free_.push_back(root);
}

void RootTable::visit(RootVisitor& visitor) {
  const std::scoped_lock lock(mutex_);
  for (Object*& slot : slots_)
    if (slot) visitor.visit(Root(&slot));
}

size_t RootTable::size() const {
  const std::scoped_lock lock(mutex_);
  return slots_.size() - free_.size();
}

} // namespace hunch::heap
