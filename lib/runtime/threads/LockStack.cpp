#include "runtime/threads/LockStack.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

constexpr size_t kInitialEntries = 16;

} // namespace

LockStack::LockStack() : storage(new Object* [kInitialEntries] {}) {
  top = begin();
  limit = storage + kInitialEntries;
}

LockStack::~LockStack() { delete[] storage; }

void LockStack::grow() {
  const size_t entries = 2 * (limit - storage);
  auto** larger = new Object*[entries];
  top = std::copy(storage, top, larger);
  limit = larger + entries;
  delete[] storage;
  storage = larger;
  noteLatestRepeat();
}

void LockStack::pushAgain(Object* object) {
  if (back() != object) repeats.push_back(top - storage);
  pushFirst(object);
  noteLatestRepeat();
}

LockStack::Removal LockStack::removeLast(const Object* object) {
  Object** entry = findLast(object);
  if (entry == storage) return Removal::Absent;
  const size_t index = entry - storage;
  auto later = std::ranges::lower_bound(repeats, index);
  const bool isRepeat = later != repeats.end() && *later == index;
  const bool remains = isRepeat || entry[-1] == object;
  if (isRepeat) later = repeats.erase(later);
  for (; later != repeats.end(); ++later) --*later;
  top = std::copy(entry + 1, top, entry);
  noteLatestRepeat();
  return remains ? Removal::StillThere : Removal::Gone;
}

size_t LockStack::removeAll(const Object* object) {
  size_t count = 1;
  for (Removal removal = removeLast(object); removal != Removal::Gone; removal = removeLast(object), ++count)
    if (removal == Removal::Absent) return 0;
  return count;
}

std::span<Object* const> LockStack::removeInnermost(size_t count) {
  top -= count;
  repeats.erase(std::ranges::lower_bound(repeats, static_cast<size_t>(top - storage)), repeats.end());
  noteLatestRepeat();
  return {top, count};
}

} // namespace hunch::runtime
