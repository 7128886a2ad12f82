#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// Code that takes over a running loop finds only values in the frame, where code that is called would have had
// constants and objects of its own making. So the method is first *scouted*: walked from its start to the loop, into
// blocks that are then thrown away. What the frame held there tells what to make of the real one.

/// The slots with which the graph's method comes to its loop, or nothing if it is not seen to.
std::optional<Slots> scoutLoop(Builder& builder);

/// Changes the root's frame, which holds the running loop's values. It bets that those which were constants to the
/// scout are the same again. It copies the objects that the method has made for itself, so that escape analysis can
/// dissolve them.
void recoverFrame(Scope& root, const Slots& scouted);

} // namespace hunch::optimizer
