#pragma once

#include "draft/Selection.h"

namespace hunch::draft {

/// When a value is next needed in a register, in instructions from the start of a block.
using Distance = uint32_t;
/// What a call that saves no register adds to a distance, and so does a rare edge.
inline constexpr Distance kFar = 1000;
/// Only states still need the value.
inline constexpr Distance kOnlyKept = 1 << 30;
inline constexpr Distance kDead = UINT32_MAX;

struct LiveValue {
  const ir::Node* value;
  Distance nextUse;
};

/// The first and the last position at which a value is live. It may be dead at some between them.
struct Lifetime {
  uint32_t start = UINT32_MAX;
  uint32_t end = 0;
};

/// Which values are live where, and how soon each is used again. Parameters are live from the entry.
class Liveness {
public:
  Liveness(const ir::Graph& graph, const Selection& selection);

  /// Whether it gave up, since too many values are live through too many blocks.
  bool isTooLarge() const { return listed_ > kMostListed; }

  /// With those of the block's own phis that are used.
  llvm::ArrayRef<LiveValue> atStartOf(const ir::Block& block) const { return atStart_[block.id]; }
  /// After the instruction that has this index of Selection::operands.
  Distance afterOperand(size_t index) const { return afterOperand_[index]; }
  Distance firstUseOf(const ir::Node& result) const { return firstUse_[result.id]; }
  Lifetime lifetimeOf(const ir::Node& value) const { return lifetimes_[value.id]; }

private:
  static constexpr size_t kMostListed = 4'000'000;

  /// Goes from the block's end to its start. Returns whether more is live there than was known.
  bool scan(const ir::Block& block);
  void noteUse(const ir::Node& value, Distance distance, uint32_t position);
  void extendLifetime(const ir::Node& value, uint32_t position);

  const Selection& selection_;
  std::vector<std::vector<LiveValue>> atStart_;
  std::vector<Distance> afterOperand_;
  std::vector<Distance> firstUse_;
  std::vector<Lifetime> lifetimes_;
  size_t listed_ = 0;

  // During a scan.
  std::vector<Distance> nextUse_; ///< By node id.
  std::vector<const ir::Node*> seen_;
};

bool isPhiOf(const ir::Node& value, const ir::Block& block);
/// What stands for a value of `block` at the end of its predecessor: the input of a phi, or else the value itself.
const ir::Node& incoming(const ir::Node* value, const ir::Block& block, size_t predecessor);

} // namespace hunch::draft
