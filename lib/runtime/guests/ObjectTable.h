#pragma once

#include "heap/RootGroup.h"
#include "runtime/Value.h"

#include <atomic>
#include <bit>
#include <memory>
#include <vector>

namespace hunch::runtime {

/// A table by the identity of objects, which it holds weakly. It hashes their addresses, since drawing identity hashes
/// would change those that the program sees, and so must be indexed again after each collection.
///
/// Running threads use it under a lock of their own. Generated code may search it with none.
template <class Value>
class ObjectTable {
public:
  struct Row {
    std::atomic<Object*> object;
    std::atomic<Value*> value;
    uint64_t count;
  };
  /// Open addressing: a search goes on to the next row until it meets one with no object.
  struct Index {
    uint64_t mask;
    Row* rows;
    std::unique_ptr<Row[]> storage;
  };
  static constexpr uint32_t kHashFactor = 0x1E3779B1;
  static constexpr int kHashShift = 10;

  ObjectTable() {
    rebuild([](const Row&) { return true; });
  }

  std::atomic<Index*> index = nullptr;

  size_t size() const { return size_; }

  /// Null if the object has no row.
  Row* find(const Object* object) const {
    Row& row = probe(*index, object);
    return row.object ? &row : nullptr;
  }

  /// The row moves when the next one is added.
  Row& findOrAdd(Object* object) {
    if (Row* known = find(object)) return *known;
    if (2 * size_ > index.load()->mask) rebuild([](const Row&) { return true; });
    Row& row = probe(*index, object);
    row.object = object;
    ++size_;
    return row;
  }

  /// Keeps the living rows for which `keeps` holds.
  void rebuild(auto keeps) {
    std::vector<const Row*> kept;
    for (const Row& row : rows())
      if (row.object && keeps(row)) kept.push_back(&row);
    const size_t capacity = std::bit_ceil((3 * kept.size()) + 8);
    Index& fresh = *indices_.emplace_back(new Index{capacity - 1, nullptr, std::make_unique<Row[]>(capacity)});
    fresh.rows = fresh.storage.get();
    for (const Row* old : kept) {
      Row& row = probe(fresh, old->object);
      row.object.store(old->object, std::memory_order_relaxed);
      row.value.store(old->value, std::memory_order_relaxed);
      row.count = old->count;
    }
    size_ = kept.size();
    index = &fresh;
  }

  // The world is stopped for these two.
  void visitWeakRoots(heap::RootVisitor& visitor) {
    for (Row& row : rows())
      if (row.object) visitor.visit(Root(reinterpret_cast<Object**>(&row.object)));
  }
  void collectionEnded() {
    if (size_ != 0) rebuild([](const Row&) { return true; });
    indices_.erase(indices_.begin(), indices_.end() - 1);
  }

private:
  std::span<Row> rows() const {
    return index ? std::span(index.load()->rows, index.load()->mask + 1) : std::span<Row>();
  }

  static Row& probe(const Index& in, const Object* object) {
    uint32_t at = (static_cast<uint32_t>(reinterpret_cast<uintptr_t>(object)) * kHashFactor) >> kHashShift;
    while (in.rows[at & in.mask].object && in.rows[at & in.mask].object != object) ++at;
    return in.rows[at & in.mask];
  }

  size_t size_ = 0;
  /// The current one is last. Generated code may be reading an earlier one until the next safepoint.
  std::vector<std::unique_ptr<Index>> indices_;
};

} // namespace hunch::runtime
