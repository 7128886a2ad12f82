#pragma once

#include "heap/metadata/MetadataPool.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/MetadataOwner.h"

#include <memory>

namespace hunch {
struct Flags;
}

namespace hunch::runtime {

/// The MetadataOwners of one engine, and the memory that they take.
class Metaspace {
public:
  explicit Metaspace(const Flags& flags);

  /// The next full collection frees a mortal one, unless something keeps it by then.
  MetadataOwner& addOwner(Lifetime lifetime);

  size_t usedBytes() const { return permanentBytes_ + mortalBytes_; }
  size_t mortalBytes() const { return mortalBytes_; }

  /// What -XX:MaxMetaspaceSize limits: about what the program's classes would take on HotSpot, for which such limits
  /// are chosen. Hunch needs several times that, since it also keeps cells and profiles.
  size_t limitedBytes() const { return limitedBytes_; }
  /// Counts a class of the program's.
  void addClass(MetadataOwner& owner, size_t fileBytes);

  /// Whether the mortal classes have grown by enough to be worth a full collection of a heap of that size. Of several
  /// threads that ask at once, only one is told so.
  bool claimCollection(size_t heapBytes);

  /// No class is unloaded between these two. They may wait for a collection, so the caller is Running or holds no lock.
  void suspendUnloading();
  void resumeUnloading() { --suspensions_; }

  // The collector's side. The world is stopped.
  void visitRoots(heap::RootVisitor& visitor);
  /// Visits the owners that live whatever reaches them. The same thread must call freeDyingOwners later.
  void startMarking(heap::GroupVisitor& visitor);
  bool hasDyingOwners() const;
  void freeDyingOwners();

private:
  const Flags& flags_;
  heap::MetadataPool pool_;
  std::atomic<size_t> permanentBytes_ = 0;
  std::atomic<size_t> mortalBytes_ = 0;
  std::atomic<size_t> limitedBytes_ = 0;
  std::atomic<size_t> mortalBytesAtCollection_ = 0;

  std::mutex markingLock_; ///< Held from startMarking to freeDyingOwners.
  std::atomic<int> suspensions_ = 0;

  std::mutex ownersLock_; ///< Among Running threads.
  std::vector<std::unique_ptr<MetadataOwner>> owners_;
};

} // namespace hunch::runtime
