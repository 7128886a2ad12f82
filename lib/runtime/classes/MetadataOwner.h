#pragma once

#include "heap/RootGroup.h"
#include "heap/metadata/MetadataArena.h"
#include "runtime/Value.h"

#include <mutex>
#include <set>
#include <span>
#include <vector>

namespace hunch::runtime {

/// Holds all that belongs to some classes which can only die together: those of one loader, or one hidden class that
/// its loader does not keep alive. That is the classes themselves, their statics and constants, and their methods'
/// versions, profiles and cells. docs/unloading.md says what keeps one alive.
class MetadataOwner final : public heap::RootGroup {
public:
  MetadataOwner(heap::MetadataPool& pool, std::atomic<size_t>& account, bool isPermanent)
      : arena_(pool, account), isPermanent_(isPermanent) {}

  /// Any thread may allocate, in any state.
  heap::MetadataArena& arena() { return arena_; }

  bool isPermanent() const { return isPermanent_; }
  /// Whether it is about to be freed. Only those who are told of an Unloading may ask.
  bool isDying() const { return !isReached(); }

  /// A root that lasts as long as the owner does. Like all metadata, it lies below 2 GiB.
  Root addRoot(Object* object);
  /// One more root, for the guest's loader object. It takes no metadata, so making a loader cannot fail.
  Root loaderRoot() { return Root(&loaderObject_); }

  /// Keeps `other` alive for as long as this one lives.
  void require(MetadataOwner& other);

  /// Makes a mirror or a loader object keep this alive. Its class has the injected field kOwnerField.
  void tieTo(Object& object);
  /// One of those, for whatever must keep this alive from the heap. Null if it is permanent.
  Object* tiedObject() const { return std::atomic_ref(tiedObject_).load(std::memory_order_acquire); }

  void visitRoots(heap::RootVisitor& visitor);
  void trace(heap::GroupVisitor& visitor) override;

  /// Whether a KeptClasses has it.
  bool isKept() const { return keepers_ != 0; }

private:
  friend class KeptClasses;
  friend class Metaspace;

  heap::MetadataArena arena_;
  const bool isPermanent_;
  std::atomic<uint32_t> keepers_ = 0;
  std::atomic<size_t> limitedBytes_ = 0; ///< Its part of Metaspace::limitedBytes.
  Object* loaderObject_ = nullptr;
  mutable Object* tiedObject_ = nullptr; ///< A root.

  /// For the rest, which only Running threads change.
  std::mutex mutex_;
  /// Every collection reads all roots, so they lie side by side.
  std::vector<std::span<Object*>> rootBlocks_;
  size_t usedInLastBlock_ = 0;
  std::set<MetadataOwner*> required_;
};

} // namespace hunch::runtime
