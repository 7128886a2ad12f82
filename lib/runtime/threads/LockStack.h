#pragma once

#include "runtime/Value.h"

#include <span>
#include <vector>

namespace hunch::runtime {

/// Roots: the objects whose locks a thread holds, once for each entry, innermost last. Generated code pushes and pops
/// through `top` and `limit`, and relies on the null that lies below the first entry.
///
/// To drop an entry releases the lock unless an earlier one has the same object. That is plain to see where the two are
/// neighbours. Any other such entry is a *repeat*, and is noted, so that no exit needs a search.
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

  /// For an object that is not there yet.
  void pushFirst(Object* object) {
    if (top == limit) [[unlikely]]
      grow();
    *top++ = object;
  }
  /// For one that is.
  void pushAgain(Object* object);
  void push(Object* object) { contains(object) ? pushAgain(object) : pushFirst(object); }

  bool contains(const Object* object) const { return findLast(object) != storage; }

  enum class Removal : uint8_t { Absent, StillThere, Gone };
  Removal removeLast(const Object* object);
  /// Returns how many entries it removed.
  size_t removeAll(const Object* object);
  /// Returns the entries, which stay readable until the next push.
  std::span<Object* const> removeInnermost(size_t count);

  Object** top = nullptr;
  Object** limit = nullptr;
  /// What `top` is while the latest repeat is innermost. Generated code leaves that entry to the runtime.
  Object** afterRepeat = nullptr;
  Object** storage = nullptr;
  std::vector<size_t> repeats; ///< Their indexes in `storage`, ascending.

private:
  Object** findLast(const Object* object) const {
    Object** entry = top - 1;
    while (*entry && *entry != object) --entry;
    return entry;
  }
  void grow();
  void noteLatestRepeat() { afterRepeat = repeats.empty() ? nullptr : storage + repeats.back() + 1; }
};

} // namespace hunch::runtime
