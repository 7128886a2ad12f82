#pragma once

#include "heap/Heap.h"
#include "runtime/Engine.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {

/// The VM's view of a hunch.Coroutine. Like a pointer to the object, it is good until the next collection.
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
      : object_(object), layout_(thread.engine().coroutineLayout()), heap_(thread.engine().heap()) {}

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

private:
  Object* load(int32_t offset) const { return heap_.references().load(object_->slotAt(offset)); }

  Object* object_;
  const CoroutineLayout& layout_;
  heap::Heap& heap_;
};

} // namespace hunch::runtime
