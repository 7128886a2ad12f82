#pragma once

#include "optimizer/build/BlockMap.h"
#include "optimizer/build/Edges.h"

#include <set>

namespace hunch::optimizer {

/// The bytecode blocks that paths have reached, and that wait to be translated.
///
/// They come out in reverse postorder, so all the forward edges into one are known when its turn comes. A loop head
/// gets a phi for each slot that its loop may change. Where a loop has two ways in, an edge can reach a block that has
/// had its turn. That block is then translated again, as a copy.
class BlockQueue {
public:
  BlockQueue(Builder& builder, const runtime::MethodBody& body, std::optional<uint32_t> osrBci);

  /// Ends the builder's path at the place where an OSR compilation starts.
  void enterAtLoop(Slots slots) { enqueue(map_.first(), std::move(slots)); }
  /// Ends the builder's path with a jump. `slots` are those that are live at the target.
  void jumpTo(uint32_t bci, Slots slots);

  /// Goes on in the next block, and returns its slots. Nothing if there is none.
  std::optional<Slots> takeNext();

  // About the block that was taken last.
  uint32_t start() const { return map_.bciOf(current_); }
  /// The same as the start, if it is empty.
  uint32_t end() const { return map_.isLanding(current_) ? start() : flow_.blocks()[current_].end; }
  bool headsLoop() const { return map_[current_].headsLoop; }

private:
  struct Loop {
    ir::Block* head = nullptr;
    Slots phis;
  };

  void enqueue(uint32_t block, Slots slots);
  void openLoop(Slots& slots);

  Builder& builder_;
  const bytecode::MethodFlow& flow_;
  const size_t maxLocals_;
  BlockMap map_;
  std::vector<std::vector<Edge>> incoming_;         ///< By block.
  std::vector<Loop> loops_;                         ///< By block.
  std::set<std::pair<uint32_t, uint32_t>> pending_; ///< The rank and the index of each block with incoming edges.
  uint32_t current_ = 0;
};

} // namespace hunch::optimizer
