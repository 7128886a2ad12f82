#pragma once

#include "fuzz/generator/Outline.h"

namespace hunch::fuzz {

/// What an eighth of the programs do to have a tree folded. They have the node classes of an interpreter, and `main`
/// runs a random tree of them. Some nodes loop, some are unrolled, and some replace their children.
class Trees {
public:
  explicit Trees(uint64_t seed) : dice_(seed ^ 0x72EE5), isActive_(dice_.oneIn(8)) {}

  /// A statement for the loop of `main`, whose counter is local 1, or nothing.
  std::string writeCall() const;
  /// The class `Tree` and its subclasses, or nothing.
  std::string writeClasses();

private:
  /// Pushes a new tree.
  std::string writeTree(int depth, bool mayLoop);

  Dice dice_;
  bool isActive_;
};

} // namespace hunch::fuzz
