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
}

bool LockStack::removeLast(const Object* object) {
  Object** entry = findLast(object);
  if (entry == storage) return false;
  top = std::copy(entry + 1, top, entry);
  return true;
}

size_t LockStack::removeAll(const Object* object) {
  Object** const oldTop = top;
  top = std::remove(begin(), top, object);
  return oldTop - top;
}

} // namespace hunch::runtime
