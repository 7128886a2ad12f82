#pragma once

#include "heap/RootGroup.h"
#include "runtime/Value.h"
#include "runtime/code/Assumption.h"

#include <list>
#include <mutex>

namespace hunch::runtime {

/// The assumptions that are about one object, such as a call site. Each is freed after its object has died. Code that
/// relies on one has the object as a constant, and so is gone by then.
class ObjectAssumptions {
public:
  /// The caller is Running. Never collects.
  Assumption& create(Object* subject) {
    const std::lock_guard lock(mutex_);
    return entries_.emplace_back(subject).assumption;
  }

  // The world is stopped for these two.
  void visitWeakRoots(heap::RootVisitor& visitor) {
    for (Entry& entry : entries_) visitor.visit(Root(&entry.subject));
  }
  void forgetDead() {
    entries_.remove_if([](const Entry& entry) { return !entry.subject; });
  }

private:
  struct Entry {
    Object* subject;
    Assumption assumption = {};
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
};

} // namespace hunch::runtime
