#pragma once

#include "tiering/compile/InstalledCode.h"

namespace hunch::tiering {

/// Frees code that was retired, and evicts cold code from a cache that is filling up.
///
/// Optimized code has no counters, so it finds the cold code in *rounds*. A round sends the next call of every compiled
/// method through the interpreter. A method that is called gets its code back at once, marked with the round. The code
/// that has gone unmarked for the most rounds is evicted first. Rounds begin only when the cache is half full.
class CodeSweeper {
public:
  CodeSweeper(runtime::Engine& engine, InstalledCode& installed) : engine_(engine), installed_(installed) {}

  // A compiler thread calls these two in the Stopped state. They may stop the world.
  /// After a compilation.
  void sweepIfDue();
  /// After one that has found no room. Returns false if nothing more can be freed.
  bool makeRoom();

  /// Part of every full collection. `hasDeadCode` says that some code must be freed now.
  void afterFullCollection(bool hasDeadCode);

private:
  using CodeSet = std::unordered_set<runtime::CompiledCode*>;

  size_t usedPercent() const;
  bool isRoundDue() const;
  /// The code that frames are in, which is never evicted.
  CodeSet findRunning() const;
  /// Evicts the coldest code until the cache is no fuller than this.
  void evictDownTo(size_t percent, const CodeSet& running);
  void startRound();

  runtime::Engine& engine_;
  InstalledCode& installed_;
  std::atomic<size_t> percentAtRound_ = 0;
};

} // namespace hunch::tiering
