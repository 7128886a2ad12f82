#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

// What the lower tiers record at one instruction. Threads update these without synchronization: a lost count costs at
// worst a trap. At 64 bits, none can overflow.
namespace hunch::runtime {
class Class;
}

namespace hunch::profile {

struct BranchCounts {
  uint64_t taken;
  uint64_t notTaken;
};

/// How often a call ran, or one case of a switch. A switch has one for each case, then one for its default.
struct Count {
  uint64_t value;
};

/// The word before the counters of a call: the head of its list of ContextLinks.
using ContextLinks = std::atomic<struct ContextLink*>;

/// The classes met at a virtual call, a cast, an `instanceof` or an `aastore`. It has -XX:TypeProfileWidth rows. Those
/// that do not fit are in further blocks of this type, right behind it.
struct TypeCounts {
  static constexpr unsigned kRowsInBlock = 4;

  uint32_t classes[kRowsInBlock]; ///< Addresses, in the order first seen; 0 in a free row.
  uint64_t counts[kRowsInBlock];
  uint64_t others; ///< Objects whose class found no row.
  uint64_t nulls;

  static constexpr size_t bytesFor(unsigned rows) {
    return sizeof(TypeCounts) * (rows == 0 ? 1 : (rows + kRowsInBlock - 1) / kRowsInBlock);
  }
  static constexpr size_t offsetOfClass(unsigned row) {
    return (row / kRowsInBlock * sizeof(TypeCounts)) + offsetof(TypeCounts, classes) +
           (row % kRowsInBlock * sizeof(uint32_t));
  }
  static constexpr size_t offsetOfCount(unsigned row) {
    return (row / kRowsInBlock * sizeof(TypeCounts)) + offsetof(TypeCounts, counts) +
           (row % kRowsInBlock * sizeof(uint64_t));
  }

  uint32_t& classIn(unsigned row) { return this[row / kRowsInBlock].classes[row % kRowsInBlock]; }
  uint32_t classIn(unsigned row) const { return this[row / kRowsInBlock].classes[row % kRowsInBlock]; }
  uint64_t& countIn(unsigned row) { return this[row / kRowsInBlock].counts[row % kRowsInBlock]; }
  uint64_t countIn(unsigned row) const { return this[row / kRowsInBlock].counts[row % kRowsInBlock]; }

  void record(const runtime::Class& type, unsigned rows, uint64_t times = 1) {
    const auto address = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&type));
    if (classes[0] == address) [[likely]] {
      counts[0] += times;
      return;
    }
    for (unsigned row = 0; row < rows; ++row) {
      if (classIn(row) != address && classIn(row) != 0) continue;
      classIn(row) = address;
      countIn(row) += times;
      return;
    }
    others += times;
  }
};

} // namespace hunch::profile
