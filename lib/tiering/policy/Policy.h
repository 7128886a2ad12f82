#pragma once

#include <cstddef>

namespace hunch {
struct Flags;
}

// The paths between the tiers, which docs/tiers.md describes. A detector says what is hot; this says what follows.
namespace hunch::tiering {

/// A detector's verdict on one method, for one compiler.
struct Heat {
  bool isMethodHot = false;
  bool isLoopHot = false;
  /// Calls are so frequent beside back edges that the next call is a better way into new code than a running loop.
  bool hasShortLoops = false;
};

struct QueueLoad {
  size_t waiting = 0;
  size_t threads = 1;

  /// The factor on a tier's thresholds.
  double scale(int feedback) const { return (static_cast<double>(waiting) / feedback / threads) + 1; }
  bool exceeds(int tasksForEachThread) const { return waiting > tasksForEachThread * threads; }
};

/// All that a decision depends on.
struct Situation {
  bool isAtBackEdge = false;
  /// Of the method's baseline code, or 0.
  int baselineTier = 0;
  /// Whether tier-4 code takes its calls.
  bool isOptimized = false;
  bool isTrivial = false;
  /// It serves the cold objects of a @Specialize method. Its counters must go on, to find those that get hot.
  bool isCold = false;
  /// Its profile is kept for each guest position, which only the interpreter can do.
  bool followsGuest = false;
  /// Of such a version: the back edge is one of the interpreter's own, within a guest instruction.
  bool isAtHostLoop = false;
  /// Of such a version: it is hot, and its next call is to ask for code.
  bool awaitsCall = false;
  bool optimizerHasBailedOut = false;
  bool baselineHasBailedOut = false;
  /// Whether it, or one of its loops, is in the optimizer's queue or being compiled.
  bool awaitsOptimizer = false;
  /// Whether it is in that queue itself, and no thread has taken it.
  bool waitsInLine = false;
  /// Whether its code is to come from the cache, so that it needs no profile.
  bool awaitsCache = false;
  /// Whether a cache is being written, which needs every profile however long the queue is.
  bool needsEveryProfile = false;
  Heat forBaseline;
  Heat forOptimizer;
  QueueLoad optimizerLoad;
};

struct Decision {
  enum class Optimize : unsigned char { Nothing, Method, Loop };

  /// The tier of the baseline code to ask for, or 0.
  int baselineTier = 0;
  Optimize optimize = Optimize::Nothing;
  /// No later report could change anything.
  bool isFinal = false;

  friend bool operator==(const Decision&, const Decision&) = default;
};

Decision decide(const Flags& flags, const Situation& situation);

/// What is known of a draft that has run for long enough to be polished.
struct HotDraft {
  /// False if it has them already, or if a draft with them cannot be made.
  bool canGetProbes = true;
  bool awaitsLlvm = false;
  /// How often its method has lost a bet on what probes saw.
  unsigned unsettledRetirements = 0;
  QueueLoad llvmLoad;
};

/// Whether a draft with probes comes between it and LLVM's code.
bool wantsProbes(const Flags& flags, const HotDraft& draft);

} // namespace hunch::tiering
