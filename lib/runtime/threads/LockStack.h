#pragma once

#include "runtime/Value.h"

namespace hunch::runtime {

/// Roots: the objects whose locks a thread holds, once for each entry, innermost last. Generated code pushes and pops
/// through `top` and `limit`, and relies on the null that lies below the first entry.
class LockStack {
public:
  LockStack();
  LockStack(const LockStack&) = delete;
  LockStack& operator=(const LockStack&) = delete;
  ~LockStack();

  Object** begin() const { return storage + 1; }
  Object** end() const { return top; }
  bool empty() const { return top == begin(); }
  Object* back() const { return top[-1]; }

  void push(Object* object) {
    if (top == limit) [[unlikely]]
      grow();
    *top++ = object;
  }
  bool contains(const Object* object) const { return findLast(object) != storage; }
  /// Returns false if the object is not there.
  bool removeLast(const Object* object);
  /// Returns how many entries it removed.
  size_t removeAll(const Object* object);

  Object** top = nullptr;
  Object** limit = nullptr;
  Object** storage = nullptr;

private:
  Object** findLast(const Object* object) const {
    Object** entry = top - 1;
    while (*entry && *entry != object) --entry;
    return entry;
  }
  void grow();
};

} // namespace hunch::runtime
