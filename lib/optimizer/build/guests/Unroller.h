#pragma once

#include "optimizer/build/BlockMap.h"
#include "optimizer/build/Edges.h"

namespace hunch::optimizer {

/// Unrolls the loops of an @Unroll method, for its BlockQueue.
///
/// Nothing tells a loop's trip count beforehand. So its body is walked once as if it were no loop, and again for as
/// long as each turn decides one of the loop's exits by constants and changes a constant. A turn that does not is
/// followed by an ordinary loop.
class Unroller {
public:
  struct Turn {
    uint32_t head;
    Slots slots;
    bool startsLoop;
  };

  Unroller(Builder& builder, const runtime::Method& method) : builder_(builder), method_(method) {}

  bool isActive() const { return !loops_.empty(); }
  /// Starts the first turn of the loop, and returns whether it did.
  bool begin(const BlockMap& map, uint32_t head, const Slots& slots);
  /// Whether the block belongs to the innermost loop that is being unrolled. With no such loop, any block does.
  bool isInTurn(const BlockMap& map, uint32_t block) const;
  /// Ends the builder's path and returns true, if the target heads such a loop.
  bool takeBackEdge(uint32_t target, Slots& slots);
  void noteDecided(const BlockMap& map, uint32_t block);
  /// Goes on where the innermost loop's back edges meet. Nothing if there are none, and the loop is over.
  std::optional<Turn> nextTurn(const BlockMap& map);

private:
  struct Loop {
    uint32_t head;
    Slots slots; ///< At the start of this turn.
    std::vector<Edge> backEdges;
    bool hasDecidedExit = false;
  };

  Builder& builder_;
  const runtime::Method& method_;
  std::vector<Loop> loops_; ///< Outermost first.
  unsigned turns_ = 0;
};

} // namespace hunch::optimizer
