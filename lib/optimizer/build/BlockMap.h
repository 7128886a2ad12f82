#pragma once

#include "bytecode/MethodFlow.h"

#include <optional>
#include <vector>

namespace hunch::optimizer {

/// The order in which to translate a method's bytecode blocks, and which of them head loops.
class BlockMap {
public:
  struct Entry {
    uint32_t rank = 0; ///< Its place in reverse postorder.
    bool headsLoop = false;
    /// The locals that the loop may change. Absent if the loop has a second way in, and so may change any.
    std::optional<bytecode::BitSet> writtenLocals;
    /// The blocks of a loop that may be unrolled.
    std::optional<bytecode::BitSet> members;
  };

  struct Options {
    std::optional<uint32_t> osrBci;
    /// Paths end at these calls, so a cycle through one is no loop here.
    std::span<const uint32_t> mergePoints;
    /// The walk starts just after one of them.
    std::optional<uint32_t> start;
    bool unrolls = false;
  };

  BlockMap(const bytecode::MethodFlow& flow, const bytecode::Code& code, const Options& options);

  const Entry& operator[](uint32_t block) const { return entries_[block]; }
  size_t size() const { return entries_.size(); }
  uint32_t first() const { return first_; }

  /// An OSR compilation starts at a landing, an empty block ahead of its loop head. An enclosing loop comes back in
  /// through the landing too, so the hot inner loop keeps the shape that it has in the source. After a merge point, the
  /// landing is the rest of that call's block.
  bool isLanding(uint32_t block) const { return block == flow_.blocks().size(); }
  uint32_t bciOf(uint32_t block) const { return isLanding(block) ? landingStart_ : flow_.blocks()[block].start; }
  uint32_t endOf(uint32_t block) const { return isLanding(block) ? landingEnd_ : flow_.blocks()[block].end; }
  std::vector<uint32_t> successorsOf(uint32_t block) const;
  /// The block that a jump from `source` to `bci` arrives at.
  uint32_t targetOf(uint32_t source, uint32_t bci) const;

private:
  void findWrittenLocals(uint32_t head, std::vector<uint32_t> latches);

  const bytecode::MethodFlow& flow_;
  const bytecode::Code& code_;
  Options options_;
  uint32_t landingStart_ = 0;
  uint32_t landingEnd_ = 0;
  uint32_t first_;
  std::vector<Entry> entries_;
  std::vector<std::vector<uint32_t>> predecessors_;
  std::vector<uint32_t> lastLoopSeenIn_;
};

} // namespace hunch::optimizer
