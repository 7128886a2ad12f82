#pragma once

#include "optimizer/build/Scope.h"

#include <deque>

namespace hunch::optimizer {

/// The control flow between the positions of a dispatch loop. It lays the edges so that each of the guest's loops is
/// what the later passes take for one: a head with a poll, and one way in.
///
/// A loop with several ways in gets a new head, which all of them pass and which switches on the pc:
///
///     a -> x <-> y <- b       =>       a, b, x, y -> head: switch (pc) -> x, y
class GuestFlow {
public:
  struct Position {
    uint32_t bci; ///< Of the merge point.
    int32_t pc;
    ir::Block* block;
    /// The frame before the call, so the last two are the pc and the label. The phis have no inputs yet.
    Slots slots;
    uint32_t guestLine = 0;

    bool hasPhiAt(size_t slot) const {
      return slots[slot] && slots[slot]->is(ir::Op::Phi) && slots[slot]->block == block;
    }
  };

  struct Jump {
    Edge edge;
    const Position* from; ///< Null from outside.
    const Position* to = nullptr;
  };

  explicit GuestFlow(Scope& scope) : scope_(scope) {}

  size_t size() const { return positions_.size(); }
  Position& operator[](size_t index) { return positions_[index]; }
  Position& addPosition(Position position) { return positions_.emplace_back(std::move(position)); }
  void addJump(Jump jump) { incoming_[jump.to].push_back(std::move(jump)); }

  /// Call it once, when all the jumps have been added.
  void connect();

private:
  using Region = std::vector<const Position*>;

  /// The strongly connected parts that have a cycle.
  std::vector<Region> findCycles(const Region& region);
  void cutLoop(const Region& cycle);
  /// Leads the jumps through a new head, and from there to their targets. The first `entries` come from outside.
  void makeHead(std::vector<Jump> jumps, size_t entries);

  Scope& scope_;
  std::deque<Position> positions_;
  std::map<const Position*, std::vector<Jump>> incoming_;
};

} // namespace hunch::optimizer
