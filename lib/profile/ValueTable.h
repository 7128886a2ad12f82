#pragma once

#include "runtime/Value.h"

#include <mutex>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace hunch::runtime {
class Engine;
}

namespace hunch::profile {

/// Counts the tuples of values that it is shown, up to a number of different ones, and keeps a result for each. It
/// holds objects weakly and tells them by identity. Callers are Running; nothing here collects.
class ValueTable {
public:
  using Key = std::span<const runtime::Value>;

  struct Count {
    runtime::Value value; ///< The first of the key.
    uint64_t count;
  };

  ValueTable(runtime::Engine& engine, std::span<const runtime::BasicType> keyTypes, runtime::BasicType resultType,
             size_t capacity);
  ValueTable(const ValueTable&) = delete;
  ValueTable& operator=(const ValueTable&) = delete;
  ~ValueTable();

  /// Counts a known key, and returns its result.
  std::optional<runtime::Value> find(Key key);
  /// Returns false if there is no room.
  bool add(Key key, runtime::Value result);

  /// The keys that are still alive, most frequent first.
  std::vector<Count> counts();

private:
  /// The bits of a number, or a weak root; 0 for null.
  using Slot = uint64_t;

  struct Row {
    std::vector<Slot> key;
    Slot result;
    uint64_t count;
  };

  Slot store(runtime::Value value, runtime::BasicType type) const;
  bool isAlive(const Row& row) const;
  Row* lookUp(Key key);
  void index(size_t row);

  runtime::Engine& engine_;
  const std::vector<runtime::BasicType> keyTypes_;
  const runtime::BasicType resultType_;
  const size_t capacity_;

  std::mutex mutex_;
  std::vector<Row> rows_;
  /// By addresses, since drawing identity hashes would change those that the program sees. So a collection spoils it.
  std::unordered_multimap<uint64_t, size_t> rowsByHash_;
  uint64_t indexedAtCollection_ = 0;
};

} // namespace hunch::profile
