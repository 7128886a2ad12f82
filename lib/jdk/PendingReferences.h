#pragma once

#include "jdk/KnownFields.h"

namespace hunch::jdk {

/// The references that the collector has cleared, linked through `discovered` for the library's Reference Handler.
class PendingReferences {
public:
  /// Call it while the world is stopped.
  void add(std::span<Object* const> references) {
    for (Object* reference : references) {
      known::referenceDiscovered.set(reference, head_);
      head_ = reference;
    }
    if (head_) arrival_.unpark();
  }

  bool isEmpty() { return !std::atomic_ref(head_).load(); }
  Object* takeAll() { return std::atomic_ref(head_).exchange(nullptr); }

  /// For one thread only.
  void await(Thread& thread) {
    while (isEmpty()) {
      const runtime::StoppedScope stopped(thread);
      arrival_.park();
    }
  }

  void visit(heap::RootVisitor& visitor) { visitor.visit(heap::Root(&head_)); }

private:
  Object* head_ = nullptr;
  runtime::Parker arrival_;
};

} // namespace hunch::jdk
