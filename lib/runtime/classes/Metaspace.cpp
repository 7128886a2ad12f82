#include "runtime/classes/Metaspace.h"

#include "support/Flags.h"

#include <algorithm>
#include <functional>

namespace hunch::runtime {

Metaspace::Metaspace(const Flags& flags) : flags_(flags), pool_(flags.VerifyHeap || flags.StressUnloading) {}

MetadataOwner& Metaspace::addOwner(Lifetime lifetime) {
  const bool isMortal = lifetime == Lifetime::Mortal && flags_.ClassUnloading;
  auto owner = std::make_unique<MetadataOwner>(pool_, isMortal ? mortalBytes_ : permanentBytes_, !isMortal);
  const std::lock_guard lock(ownersLock_);
  return *owners_.emplace_back(std::move(owner));
}

void Metaspace::addClass(MetadataOwner& owner, size_t fileBytes) {
  constexpr size_t kBytesBesideFile = kKiB;
  owner.limitedBytes_ += fileBytes + kBytesBesideFile;
  limitedBytes_ += fileBytes + kBytesBesideFile;
}

// A collection costs in proportion to the heap and to the classes that live, so the growth between two does as well.
bool Metaspace::claimCollection(size_t heapBytes) {
  size_t before = mortalBytesAtCollection_;
  const size_t now = mortalBytes();
  const size_t growth = flags_.StressUnloading ? 0 : std::max({flags_.MetaspaceSize, before / 3 * 2, heapBytes / 8});
  return now > before + growth && mortalBytesAtCollection_.compare_exchange_strong(before, now);
}

void Metaspace::suspendUnloading() {
  const std::lock_guard lock(markingLock_);
  ++suspensions_;
}

void Metaspace::visitRoots(heap::RootVisitor& visitor) {
  for (const auto& owner : owners_) owner->visitRoots(visitor);
}

void Metaspace::startMarking(heap::GroupVisitor& visitor) {
  markingLock_.lock();
  const bool keepsAll = suspensions_ != 0;
  for (const auto& owner : owners_) owner->forgetReach();
  for (const auto& owner : owners_)
    if (keepsAll || owner->isPermanent() || owner->isKept()) visitor.keep(*owner);
}

bool Metaspace::hasDyingOwners() const { return std::ranges::any_of(owners_, &MetadataOwner::isDying); }

void Metaspace::freeDyingOwners() {
  for (const auto& owner : owners_)
    if (owner->isDying()) limitedBytes_ -= owner->limitedBytes_;
  if (std::erase_if(owners_, std::mem_fn(&MetadataOwner::isDying)) != 0) pool_.trim();
  mortalBytesAtCollection_ = mortalBytes();
  markingLock_.unlock();
}

} // namespace hunch::runtime
