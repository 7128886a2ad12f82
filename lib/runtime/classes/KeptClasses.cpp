#include "runtime/classes/KeptClasses.h"

#include "runtime/classes/Class.h"
#include "runtime/classes/MetadataOwner.h"

#include <algorithm>

namespace hunch::runtime {

KeptClasses::~KeptClasses() {
  for (MetadataOwner* owner : owners_) --owner->keepers_;
}

void KeptClasses::add(MetadataOwner& owner) {
  if (owner.isPermanent() || std::ranges::count(owners_, &owner) != 0) return;
  ++owner.keepers_;
  owners_.push_back(&owner);
}

void KeptClasses::add(const Class& type) { add(*type.owner); }

void KeptClasses::add(const MethodVersion& version) {
  forEachOwner(version, [this](MetadataOwner& owner) { add(owner); });
}

} // namespace hunch::runtime
