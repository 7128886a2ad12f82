#include "runtime/classes/MetadataOwner.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

constexpr size_t kRootsInFirstBlock = 8;
constexpr size_t kMostRootsInBlock = 512;

} // namespace

Root MetadataOwner::addRoot(Object* object) {
  const std::scoped_lock lock(mutex_);
  if (rootBlocks_.empty() || usedInLastBlock_ == rootBlocks_.back().size()) {
    const size_t count = rootBlocks_.empty() ? kRootsInFirstBlock : std::min(2 * usedInLastBlock_, kMostRootsInBlock);
    rootBlocks_.push_back(arena_.allocateArray<Object*>(count));
    usedInLastBlock_ = 0;
  }
  const Root root(&rootBlocks_.back()[usedInLastBlock_++]);
  *root = object;
  return root;
}

void MetadataOwner::require(MetadataOwner& other) {
  if (other.isPermanent_ || &other == this) return;
  const std::scoped_lock lock(mutex_);
  required_.insert(&other);
}

void MetadataOwner::tieTo(Object& object) {
  if (isPermanent_) return;
  object.field<heap::RootGroup*>(object.shape()->groupOffset) = this;
  if (!tiedObject()) std::atomic_ref(tiedObject_).store(&object, std::memory_order_release);
}

void MetadataOwner::visitRoots(heap::RootVisitor& visitor) {
  if (loaderObject_) visitor.visit(loaderRoot());
  if (tiedObject_) visitor.visit(Root(&tiedObject_));
  for (const std::span<Object*> block : rootBlocks_)
    for (Object*& reference : block)
      if (reference) visitor.visit(Root(&reference));
}

void MetadataOwner::trace(heap::GroupVisitor& visitor) {
  visitRoots(visitor);
  for (MetadataOwner* other : required_) visitor.keep(*other);
}

} // namespace hunch::runtime
