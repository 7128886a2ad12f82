#pragma once

#include "optimizer/build/BlockMap.h"
#include "optimizer/build/Edges.h"

#include "optimizer/build/guests/Unroller.h"
#include <map>
#include <set>

namespace hunch::optimizer {

/// The bytecode blocks that paths have reached, and that wait to be translated.
///
/// They come out in reverse postorder, so all the forward edges into one are known when its turn comes. A loop head
/// gets a phi for each slot that its loop may change. Where a loop has two ways in, an edge can reach a block that has
/// had its turn. That block is then translated again, as a copy.
class BlockQueue {
public:
  BlockQueue(Builder& builder, const runtime::MethodBody& body, const BlockMap::Options& options);

  /// Ends the builder's path at the place where an OSR compilation starts.
  void enterAtLoop(Slots slots) { enqueue(map_->first(), std::move(slots)); }
  /// Ends the builder's path just after a merge point, for a new walk of the blocks up to the next ones. In that walk,
  /// paths that hold different constant ints do not merge, so that each comes to its merge point with a constant pc.
  void enterAfter(uint32_t mergePoint, Slots slots);
  /// Ends the builder's path with a jump. `slots` are those that are live at the target.
  void jumpTo(uint32_t bci, Slots slots);

  /// Goes on in the next block, and returns its slots. Nothing if there is none.
  std::optional<Slots> takeNext();

  // About the block that was taken last.
  uint32_t start() const { return map_->bciOf(current_); }
  /// The same as the start, if it is empty.
  uint32_t end() const { return map_->endOf(current_); }
  /// False for a turn of a loop that is being unrolled.
  bool headsLoop() const { return loops_.contains(current_); }
  /// The branch that ends it has a constant condition.
  void noteDecided() { unroller_.noteDecided(*map_, current_); }

private:
  struct Loop {
    ir::Block* head = nullptr;
    Slots phis;
  };

  void enqueue(uint32_t block, Slots slots);
  std::vector<Edge> takeEdges();
  void openLoop(Slots& slots);

  Builder& builder_;
  const runtime::MethodBody& body_;
  const BlockMap::Options options_;
  std::map<std::optional<uint32_t>, BlockMap> maps_; ///< By the merge point that they start after.
  const BlockMap* map_;
  Unroller unroller_;
  /// How many more times a block may be translated again for other constants.
  unsigned splitsLeft_ = 0;
  std::vector<std::vector<Edge>> incoming_;         ///< By block.
  std::map<uint32_t, Loop> loops_;                  ///< By block.
  std::set<std::pair<uint32_t, uint32_t>> pending_; ///< The rank and the index of each block with incoming edges.
  uint32_t current_ = 0;
};

} // namespace hunch::optimizer
