#pragma once

#include <atomic>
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

/// The classes met at a virtual call, a cast, an `instanceof` or an `aastore`.
struct TypeCounts {
  static constexpr unsigned kRows = 4;

  uint32_t classes[kRows]; ///< Addresses, in the order first seen; 0 in a free row.
  uint64_t counts[kRows];
  uint64_t others; ///< Objects whose class found no row.
  uint64_t nulls;

  void record(const runtime::Class& type, uint64_t times = 1) {
    const auto address = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&type));
    for (unsigned row = 0; row < kRows; ++row) {
      if (classes[row] != address) [[unlikely]] {
        if (classes[row] != 0) continue;
        classes[row] = address;
      }
      counts[row] += times;
      return;
    }
    others += times;
  }
};

} // namespace hunch::profile
