#pragma once

#include "heap/World.h"

#include <deque>
#include <utility>
#include <vector>

namespace hunch::jdk::jni {

/// One thread's stack of roots for native code. Each frame reuses its own deleted slots, so a loop that deletes what it
/// creates needs no more room, whatever it calls in between.
class LocalReferences {
public:
  heap::Root add(heap::Object* object) {
    Slot*& firstFree = frames_.back().firstFree;
    Slot& slot = firstFree ? *std::exchange(firstFree, firstFree->nextFree) : slots_.emplace_back();
    slot = {.object = object, .frame = frames_.size() - 1};
    return heap::Root(&slot.object);
  }

  /// The slot may belong to an outer frame.
  void remove(heap::Root root) {
    Slot& slot = *reinterpret_cast<Slot*>(root.address());
    if (!std::exchange(slot.object, nullptr) || slot.frame >= frames_.size()) return;
    Slot*& firstFree = frames_[slot.frame].firstFree;
    slot.nextFree = std::exchange(firstFree, &slot);
  }

  /// Starts a frame. release() ends it, together with any that native code has pushed and not popped.
  size_t mark() {
    frames_.push_back({.start = slots_.size()});
    return frames_.size() - 1;
  }
  void release(size_t mark) {
    slots_.resize(frames_[mark].start);
    frames_.resize(mark);
  }

  /// The frames that native code makes for itself.
  void pushFrame() { frames_[mark()].isPushed = true; }
  void popFrame() {
    if (frames_.back().isPushed) release(frames_.size() - 1);
  }

  void visit(heap::RootVisitor& visitor) {
    for (Slot& slot : slots_) visitor.visit(heap::Root(&slot.object));
  }

private:
  struct Slot {
    heap::Object* object; ///< First, so that its address is the slot's. Null while the slot is free.
    union {
      size_t frame;
      Slot* nextFree;
    };
  };
  struct Frame {
    size_t start = 0;
    Slot* firstFree = nullptr;
    bool isPushed = false;
  };

  std::deque<Slot> slots_;
  /// The first is the thread's own, for code that has attached it.
  std::vector<Frame> frames_ = std::vector<Frame>(1);
};

} // namespace hunch::jdk::jni
