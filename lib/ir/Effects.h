#pragma once

#include "codegen/Memory.h"

#include <optional>

namespace hunch::ir {

struct Node;

/// All that a pass may need to know in order to move, merge or drop a node.
struct Effects {
  /// The same inputs give the same value.
  bool isPure = false;
  /// It is safe only after the checks of its inputs that come before it.
  bool needsChecks = false;
  /// It stays even if nothing uses its value.
  bool mustStay = false;
  bool allocates = false;
  /// Objects may move in it, and its frame may be deoptimized.
  bool reachesSafepoint = false;
  bool mayTrap = false;
  std::optional<codegen::Region> reads;
  /// Anywhere, if it may let the writes of other threads be seen.
  std::optional<codegen::Region> writes;

  bool needsState() const { return reachesSafepoint || mayTrap; }
  /// It allocates with no safepoint, and so counts on a poll soon after.
  bool defersCollection() const { return allocates && !reachesSafepoint; }
  bool writesAnywhere() const { return writes && writes->kind == codegen::Region::Kind::Anywhere; }
};

Effects effectsOf(const Node& node);

/// Whether it is a plain load or store of any width among the elements of a byte array.
bool isRawAccessToBytes(const Node& node);

} // namespace hunch::ir
