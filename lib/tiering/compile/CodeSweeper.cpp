#include "tiering/compile/CodeSweeper.h"

#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/threads/Threads.h"
#include "support/Flags.h"

#include <algorithm>
#include <map>

namespace hunch::tiering {

using runtime::CompiledCode;

namespace {

// Shares of the cache.
constexpr size_t kPercentForRounds = 50;
constexpr size_t kPercentBetweenRounds = 10;
constexpr size_t kPercentToEvictAt = 90;
constexpr size_t kPercentToEvictTo = 70;

/// Under -XX:+StressUnloading, where every full collection is a round.
constexpr uint32_t kRoundsToGoCold = 4;

} // namespace

size_t CodeSweeper::usedPercent() const {
  return engine_.codeCache().usedBytes() * 100 / engine_.codeCache().capacityBytes();
}

bool CodeSweeper::isRoundDue() const {
  return usedPercent() >= std::clamp(percentAtRound_ + kPercentBetweenRounds, kPercentForRounds, kPercentToEvictAt);
}

CodeSweeper::CodeSet CodeSweeper::findRunning() const {
  CodeSet running;
  engine_.threads().forEach([&](runtime::Thread& thread) {
    for (runtime::FrameWalker walker(thread); !walker.done(); walker.next())
      if (walker.machineCode()) running.insert(walker.machineCode());
  });
  return running;
}

void CodeSweeper::evictDownTo(size_t percent, const CodeSet& running) {
  std::multimap<uint32_t, CompiledCode*> byLastUse;
  for (CompiledCode* code : installed_.inUse()) byLastUse.emplace(code->lastUse, code);
  const runtime::CodeCache& cache = engine_.codeCache();
  const size_t wanted = cache.capacityBytes() * percent / 100;
  size_t used = cache.usedBytes();
  for (const auto& [lastUse, code] : byLastUse) {
    if (used <= wanted) return;
    if (running.contains(code)) continue;
    used -= std::min(runtime::CodeCache::wholeGranules(code->memory.size()), used);
    installed_.evict(*code);
  }
}

void CodeSweeper::startRound() {
  installed_.startRound();
  percentAtRound_ = usedPercent();
}

void CodeSweeper::sweepIfDue() {
  // perf's map has no times, so it cannot tell apart two pieces of code that have had one address.
  const bool freesEarly = installed_.hasMuchRetiredCode() && !engine_.flags().DumpPerfMapAtExit;
  if (!engine_.flags().UseCodeCacheFlushing || (!freesEarly && !isRoundDue())) return;
  engine_.threads().stopAll();
  const CodeSet running = findRunning();
  installed_.freeRetiredCode(running);
  if (usedPercent() >= kPercentToEvictAt) {
    evictDownTo(kPercentToEvictTo, running);
    installed_.freeRetiredCode(running);
    startRound();
  } else if (isRoundDue()) {
    startRound();
  }
  engine_.threads().resumeAll();
}

// The free memory may be in pieces that are too small, so each attempt evicts more.
bool CodeSweeper::makeRoom() {
  if (!engine_.flags().UseCodeCacheFlushing) return false;
  engine_.threads().stopAll();
  const CodeSet running = findRunning();
  bool hasFreed = installed_.freeRetiredCode(running);
  if (!hasFreed) {
    evictDownTo(usedPercent() * kPercentToEvictTo / 100, running);
    hasFreed = installed_.freeRetiredCode(running);
    startRound();
  }
  engine_.threads().resumeAll();
  return hasFreed;
}

void CodeSweeper::afterFullCollection(bool hasDeadCode) {
  const bool isStressed = engine_.flags().StressUnloading && engine_.flags().UseCodeCacheFlushing;
  if (!hasDeadCode && !isStressed) return;
  const CodeSet running = findRunning();
  if (isStressed)
    for (CompiledCode* code : installed_.inUse())
      if (code->lastUse + kRoundsToGoCold <= installed_.round() && !running.contains(code)) installed_.evict(*code);
  installed_.freeRetiredCode(running);
  percentAtRound_ = std::min<size_t>(percentAtRound_, usedPercent());
  if (isStressed) startRound();
}

} // namespace hunch::tiering
