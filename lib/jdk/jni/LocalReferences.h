#pragma once

#include "heap/World.h"

#include <deque>
#include <vector>

namespace hunch::jdk::jni {

/// One thread's stack of roots for native code.
class LocalReferences {
public:
  heap::Object** add(heap::Object* object) {
    if (free_.empty()) return &slots_.emplace_back(object);
    heap::Object** slot = free_.back();
    free_.pop_back();
    *slot = object;
    return slot;
  }

  void remove(heap::Object** slot) {
    if (*slot) free_.push_back(slot);
    *slot = nullptr;
  }

  /// Starts a frame, which release() ends.
  size_t mark() {
    free_.clear();
    return slots_.size();
  }
  void release(size_t mark) {
    free_.clear();
    slots_.resize(mark);
    while (!pushedFrames_.empty() && pushedFrames_.back() > mark) pushedFrames_.pop_back();
  }

  /// The frames that native code makes for itself.
  void pushFrame() {
    pushedFrames_.push_back(mark() + 1);
    slots_.push_back(nullptr); // Tells this frame from a native call's that starts at the same depth.
  }
  void popFrame() {
    if (!pushedFrames_.empty()) release(pushedFrames_.back() - 1);
  }

  void visit(heap::RootVisitor& visitor) {
    for (heap::Object*& slot : slots_) visitor.visit(&slot);
  }

private:
  std::deque<heap::Object*> slots_;
  std::vector<heap::Object**> free_;
  std::vector<size_t> pushedFrames_;
};

} // namespace hunch::jdk::jni
