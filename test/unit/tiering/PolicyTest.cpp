#include "tiering/policy/Policy.h"

#include "TieringFixture.h"

namespace hunch::tiering {
namespace {

using enum Decision::Optimize;

constexpr Heat kHotMethod{.isMethodHot = true};
constexpr Heat kHotLoop{.isLoopHot = true};
constexpr Decision kWait;
constexpr Decision kOptimizeMethod{.optimize = Method};
constexpr Decision kOptimizeLoop{.optimize = Loop};
constexpr Decision kFinal{.isFinal = true};

Decision decision(const Situation& situation, const std::vector<std::string>& options = {}) {
  return decide(flagsOf(options), situation);
}

constexpr Decision toTier(int tier) { return {.baselineTier = tier}; }

TEST(Policy, TheUsualPathIs0To3To4) {
  EXPECT_EQ(decision({}), kWait);
  EXPECT_EQ(decision({.forBaseline = kHotMethod}), toTier(3));
  EXPECT_EQ(decision({.baselineTier = 3, .forBaseline = kHotMethod}), kWait);
  EXPECT_EQ(decision({.baselineTier = 3, .forBaseline = kHotMethod, .forOptimizer = kHotMethod}), kOptimizeMethod);
  EXPECT_EQ(decision({.isOptimized = true, .forBaseline = kHotMethod, .forOptimizer = kHotMethod}), kWait);
}

TEST(Policy, AMethodThatAwaitsTheCacheIsNeitherProfiledNorOptimized) {
  EXPECT_EQ(decision({.awaitsCache = true, .forBaseline = kHotMethod}), toTier(2));
  EXPECT_EQ(decision({.baselineTier = 2, .awaitsCache = true, .forOptimizer = kHotMethod}), kWait);
  EXPECT_EQ(decision({.baselineTier = 2}), toTier(3));
}

TEST(Policy, WritingACacheProfilesHoweverLongTheQueue) {
  Situation crowded{.forBaseline = kHotMethod, .optimizerLoad = {.waiting = 100}};
  EXPECT_EQ(decision(crowded), toTier(2));
  crowded.needsEveryProfile = true;
  EXPECT_EQ(decision(crowded), toTier(3));
}

TEST(Policy, ARunningLoopTakesTheSamePath) {
  EXPECT_EQ(decision({.isAtBackEdge = true, .forBaseline = kHotMethod}), kWait);
  EXPECT_EQ(decision({.isAtBackEdge = true, .forBaseline = kHotLoop}), toTier(3));
  const Situation hot{.isAtBackEdge = true, .baselineTier = 3, .forBaseline = kHotLoop, .forOptimizer = kHotLoop};
  EXPECT_EQ(decision(hot), kOptimizeLoop);
  EXPECT_EQ(decision(hot, {"-XX:-UseOnStackReplacement"}), kWait);
}

TEST(Policy, AShortLoopWaitsForTheNextCall) {
  constexpr Heat kShortLoop{.isLoopHot = true, .hasShortLoops = true};
  EXPECT_EQ(decision({.isAtBackEdge = true, .baselineTier = 3, .forOptimizer = kShortLoop}), kWait);
  EXPECT_EQ(decision({.baselineTier = 3, .forOptimizer = kShortLoop}), kOptimizeMethod);
  EXPECT_EQ(decision({.isAtBackEdge = true, .isOptimized = true, .forOptimizer = kShortLoop}), kOptimizeLoop)
      << "this frame has outlasted the compilation";
}

TEST(Policy, ATrivialMethodEndsAtTier1) {
  EXPECT_EQ(decision({.isTrivial = true}), kWait);
  EXPECT_EQ(decision({.isTrivial = true, .forBaseline = kHotMethod, .forOptimizer = kHotMethod}), toTier(1));
  EXPECT_EQ(decision({.baselineTier = 1, .isTrivial = true, .forOptimizer = kHotMethod}), kFinal);
}

TEST(Policy, AMethodThatTheOptimizerRefusesEndsAtTier1) {
  EXPECT_EQ(decision({.baselineTier = 3, .optimizerHasBailedOut = true, .forOptimizer = kHotMethod}), toTier(1));
  EXPECT_EQ(decision({.baselineTier = 1, .optimizerHasBailedOut = true, .forOptimizer = kHotMethod}), kFinal);
}

TEST(Policy, AMethodThatTheBaselineRefusesGoesStraightTo4) {
  EXPECT_EQ(decision({.baselineHasBailedOut = true, .forBaseline = kHotMethod}), kWait);
  EXPECT_EQ(decision({.baselineHasBailedOut = true, .forOptimizer = kHotMethod}), kOptimizeMethod);
  EXPECT_EQ(decision({.optimizerHasBailedOut = true, .baselineHasBailedOut = true}), kFinal);
}

TEST(Policy, TheInterpretersProfileTakesAMethodFrom0To4) {
  EXPECT_EQ(decision({.forOptimizer = kHotMethod}), kOptimizeMethod) << "a long queue has raised tier 3's thresholds";
  EXPECT_EQ(decision({.forBaseline = kHotMethod, .forOptimizer = kHotMethod}), kOptimizeMethod) << "it is still queued";
}

TEST(Policy, ALongOptimizerQueueMakesThePath0To2To3) {
  EXPECT_EQ(decision({.forBaseline = kHotMethod, .optimizerLoad = {10, 2}}), toTier(3));
  EXPECT_EQ(decision({.forBaseline = kHotMethod, .optimizerLoad = {11, 2}}), toTier(2));
  EXPECT_EQ(decision({.baselineTier = 2, .forBaseline = kHotMethod, .optimizerLoad = {5, 2}}), kWait);
  EXPECT_EQ(decision({.baselineTier = 2, .forBaseline = kHotMethod, .optimizerLoad = {4, 2}}), toTier(3));
}

TEST(Policy, AMethodStopsProfilingWhileItWaitsInLine) {
  Situation waiting{.baselineTier = 3, .awaitsOptimizer = true, .waitsInLine = true, .forOptimizer = kHotMethod};
  EXPECT_EQ(decision(waiting), toTier(2));
  waiting.baselineTier = 2;
  EXPECT_EQ(decision(waiting), kWait);
  waiting.waitsInLine = false;
  EXPECT_EQ(decision(waiting), kWait) << "it is being compiled";
}

TEST(Policy, StopsAtTheLevelGiven) {
  for (const int level : {1, 2, 3}) {
    const std::vector<std::string> options = {"-XX:TieredStopAtLevel=" + std::to_string(level)};
    EXPECT_EQ(decision({.forBaseline = kHotMethod, .forOptimizer = kHotMethod}, options), toTier(level));
    EXPECT_EQ(decision({.baselineTier = level, .forOptimizer = kHotMethod}, options), kFinal);
  }
}

TEST(Policy, WithoutTiersThereIsOneCompiler) {
  const Situation hot{.forBaseline = kHotMethod, .forOptimizer = kHotMethod};
  EXPECT_EQ(decision(hot, {"-client"}), toTier(1));
  EXPECT_EQ(decision(hot, {"-XX:-TieredCompilation"}), kOptimizeMethod);
  EXPECT_EQ(decision({.isTrivial = true, .forOptimizer = kHotMethod}, {"-XX:-TieredCompilation"}), kOptimizeMethod);
  EXPECT_EQ(decision({.optimizerHasBailedOut = true}, {"-XX:-TieredCompilation"}), kFinal);
}

TEST(Policy, ADraftGetsProbesOnlyIfLlvmIsNear) {
  const Flags flags = flagsOf({});
  EXPECT_TRUE(wantsProbes(flags, {}));
  EXPECT_TRUE(wantsProbes(flags, {.llvmLoad = {2, 1}}));
  EXPECT_FALSE(wantsProbes(flags, {.llvmLoad = {3, 1}}));
  EXPECT_TRUE(wantsProbes(flags, {.llvmLoad = {3, 2}}));
  EXPECT_FALSE(wantsProbes(flags, {.awaitsLlvm = true}));
}

TEST(Policy, ADraftGetsNoProbesThatWouldBeOfNoUse) {
  const Flags flags = flagsOf({});
  EXPECT_FALSE(wantsProbes(flags, {.canGetProbes = false}));
  EXPECT_TRUE(wantsProbes(flags, {.unsettledRetirements = 2}));
  EXPECT_FALSE(wantsProbes(flags, {.unsettledRetirements = 3}));
  EXPECT_FALSE(wantsProbes(flagsOf({"-XX:-ProfileDrafts"}), {}));
}

TEST(QueueLoad, ScalesByTheQueueForEachThread) {
  EXPECT_EQ((QueueLoad{0, 1}.scale(5)), 1);
  EXPECT_EQ((QueueLoad{5, 1}.scale(5)), 2);
  EXPECT_EQ((QueueLoad{9, 2}.scale(3)), 2.5);
}

} // namespace
} // namespace hunch::tiering
