#pragma once

#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/coroutines/CoroutineLayout.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

struct Blockage;

/// The VM's view of a hunch.Coroutine or of a Continuation. Like a pointer to the object, it is good until the next
/// collection.
class Coroutine {
public:
  enum class State : int32_t {
    New,
    Suspended,
    Running,  ///< It may be waiting for one that it has resumed.
    Enclosed, ///< It was running inside one that is now suspended.
    Done,     ///< Coroutine.java has this number too.
  };

  Coroutine(const Thread& thread, Object* object)
      : object_(object), layout_(*classOf(object).coroutineLayout), heap_(thread.engine().heap()) {}

  Object* object() const { return object_; }

  std::atomic_ref<State> state() const { return std::atomic_ref(object_->field<State>(layout_.state)); }

  /// While it runs, the coroutine that has resumed it. Otherwise the one that it encloses. Either may be null.
  Object* link() const { return load(layout_.link); }
  void setLink(Object* other) const { heap_.storeReference(object_, layout_.link, other); }

  // Its frames that are not on the stack: see FrozenFrames.h. Both arrays are null at first, and fill from the end.
  Array* words() const { return static_cast<Array*>(load(layout_.words)); }
  Array* references() const { return static_cast<Array*>(load(layout_.references)); }
  void setWords(Array* array) const { heap_.storeReference(object_, layout_.words, array); }
  void setReferences(Array* array) const { heap_.storeReference(object_, layout_.references, array); }
  int32_t& freeWords() const { return object_->field<int32_t>(layout_.freeWords); }
  int32_t& freeReferences() const { return object_->field<int32_t>(layout_.freeReferences); }
  bool hasFrozenFrames() const { return words() && freeWords() != words()->length(); }

  /// The words in the largest frame that it has ever had there.
  int32_t& largestFrame() const { return object_->field<int32_t>(layout_.largestFrame); }

  /// What it runs when it is first resumed.
  const Method& body() const { return layout_.entry ? *layout_.entry : *classOf(object_).vtable()[layout_.runIndex]; }

  bool isContinuation() const { return layout_.entry != nullptr; }
  bool isVirtualThread() const { return isContinuation() && object_->field<bool>(layout_.isVirtualThread); }
  /// How many locks it has taken off the stack with its frames. They are the first of its references.
  int32_t frozenLocks() const { return isContinuation() ? object_->field<int32_t>(layout_.frozenLocks) : 0; }

  // Only a continuation has the rest.
  void setVirtualThread(bool isIt) const { object_->field<bool>(layout_.isVirtualThread) = isIt; }
  void setFrozenLocks(int32_t count) const { object_->field<int32_t>(layout_.frozenLocks) = count; }
  /// It cannot yield while this is not zero.
  uint32_t& pins() const { return object_->field<uint32_t>(layout_.pins); }
  /// The object at whose monitor it has unmounted, and its place there. Both are null otherwise.
  Object* blockedOn() const { return load(layout_.blockedOn); }
  void setBlockedOn(Object* object) const { heap_.storeReference(object_, layout_.blockedOn, object); }
  Blockage*& blockage() const { return object_->field<Blockage*>(layout_.blockage); }

private:
  Object* load(int32_t offset) const { return heap_.references().load(object_->slotAt(offset)); }

  Object* object_;
  const CoroutineLayout& layout_;
  heap::Heap& heap_;
};

/// Whether the frames at the top of its stack are a virtual thread's.
inline bool runsVirtualThread(const Thread& carrier) {
  for (Object* each = carrier.coroutine; each; each = Coroutine(carrier, each).link())
    if (Coroutine(carrier, each).isVirtualThread()) return true;
  return false;
}

} // namespace hunch::runtime
