#include "tiering/detectors/CounterDetector.h"

#include "TieringFixture.h"

namespace hunch::tiering {
namespace {

using namespace std::chrono_literals;
using enum Goal;

constexpr uint64_t kPast32Bits = uint64_t{1} << 32;

class CounterDetectorTest : public TieringTest {
protected:
  void setCounts(uint64_t invocations, uint64_t backEdges) {
    profileOf().invocations.count = invocations;
    profileOf().backEdges.count = backEdges;
  }
  Heat judge(Goal goal, double scale = 1) { return detector_.judge(version(), histories_.of(version()), goal, scale); }
  Heat heatAt(uint64_t invocations, uint64_t backEdges, Goal goal, double scale = 1) {
    setCounts(invocations, backEdges);
    return judge(goal, scale);
  }

  /// Checks each of the three conditions on both sides of its edge.
  void expectThresholds(Goal goal, double scale, uint64_t invocations, uint64_t least, uint64_t total,
                        uint64_t backEdges) {
    EXPECT_FALSE(heatAt(invocations - 1, 0, goal, scale).isMethodHot);
    EXPECT_TRUE(heatAt(invocations, 0, goal, scale).isMethodHot);
    EXPECT_FALSE(heatAt(least - 1, total, goal, scale).isMethodHot);
    EXPECT_FALSE(heatAt(least, total - least - 1, goal, scale).isMethodHot);
    EXPECT_TRUE(heatAt(least, total - least, goal, scale).isMethodHot);
    EXPECT_FALSE(heatAt(1, backEdges - 1, goal, scale).isLoopHot);
    EXPECT_TRUE(heatAt(1, backEdges, goal, scale).isLoopHot);
  }

  void expectClassicThresholds(Goal goal, uint64_t total, uint64_t backEdges) {
    EXPECT_FALSE(heatAt(1, total - 2, goal).isMethodHot);
    EXPECT_TRUE(heatAt(1, total - 1, goal).isMethodHot);
    EXPECT_FALSE(heatAt(1, backEdges - 1, goal).isLoopHot);
    EXPECT_TRUE(heatAt(1, backEdges, goal).isLoopHot);
  }

  Flags flags_ = flagsOf({"-XX:Tier3InvocationThreshold=200", "-XX:Tier3MinInvocationThreshold=100",
                          "-XX:Tier3CompileThreshold=2000", "-XX:Tier3BackEdgeThreshold=60000",
                          "-XX:Tier4InvocationThreshold=5000", "-XX:Tier4MinInvocationThreshold=600",
                          "-XX:Tier4CompileThreshold=15000", "-XX:Tier4BackEdgeThreshold=40000"});
  MethodHistories histories_;
  CounterDetector detector_{flags_, histories_};
};

TEST_F(CounterDetectorTest, EachThresholdIsExact) {
  expectThresholds(Baseline, 1, 200, 100, 2000, 60000);
  expectThresholds(Optimizer, 1, 5000, 600, 15000, 40000);
}

TEST_F(CounterDetectorTest, AQueueScalesEachThreshold) {
  expectThresholds(Baseline, 2, 400, 200, 4000, 120000);
  expectThresholds(Optimizer, 1.5, 7500, 900, 22500, 60000);
}

TEST_F(CounterDetectorTest, WithoutTiersTheSumCounts) {
  flags_ = flagsOf({"-client"});
  expectClassicThresholds(Baseline, 1500, 13995);
  flags_ = flagsOf({"-XX:-TieredCompilation"});
  expectClassicThresholds(Optimizer, 10000, 10700);
  flags_ = flagsOf({"-XX:-TieredCompilation", "-XX:CompileThreshold=100"});
  expectClassicThresholds(Optimizer, 100, 107);
  flags_ = flagsOf({"-client", "-XX:BackEdgeThreshold=77"});
  expectClassicThresholds(Baseline, 1500, 77);
}

TEST_F(CounterDetectorTest, WhatTier2CountsIsNoProfile) {
  profileOf().unprofiledInvocations.count = 1'000'000;
  EXPECT_TRUE(judge(Baseline).isMethodHot);
  EXPECT_FALSE(judge(Optimizer).isMethodHot);
}

TEST_F(CounterDetectorTest, NoThresholdIsPassedBetweenTwoReports) {
  for (const uint64_t iterations : {0, 1, 3, 20}) {
    setCounts(0, 0);
    Counts due;
    for (uint64_t event = 0; !judge(Optimizer).isMethodHot; ++event) {
      if (due.invocations == 0 || due.backEdges == 0) due = detector_.untilReport(version(), {}, Optimizer);
      const bool isCall = event % (iterations + 1) == 0;
      ++(isCall ? profileOf().invocations : profileOf().backEdges).count;
      --(isCall ? due.invocations : due.backEdges);
    }
    EXPECT_TRUE(due.invocations == 0 || due.backEdges == 0) << iterations << " iterations to a call";
  }
}

TEST_F(CounterDetectorTest, DecayHalvesInvocationsOnceInEachHalfLife) {
  flags_ = flagsOf({"-XX:-TieredCompilation", "-XX:CounterHalfLifeTime=1000"});
  const auto start = CounterDetector::Clock::now();
  const auto countsAfter = [&](std::chrono::seconds time) {
    histories_.of(version());
    detector_.decay(start + time);
    return unspentCounts(version(), histories_.of(version()));
  };
  setCounts(8000, 600);
  EXPECT_EQ(countsAfter(1s), (Counts{8000, 600}));
  EXPECT_EQ(countsAfter(1000s), (Counts{4000, 600}));
  EXPECT_EQ(countsAfter(1999s), (Counts{4000, 600}));
  EXPECT_EQ(countsAfter(2000s), (Counts{2000, 600}));
  EXPECT_FALSE(heatAt(10000, 600, Optimizer).isMethodHot);

  flags_.UseCounterDecay = false;
  EXPECT_EQ(countsAfter(9000s), (Counts{4000, 600}));
  flags_ = flagsOf({});
  EXPECT_EQ(countsAfter(9000s), (Counts{4000, 600})) << "with tiers, the queues drop what is cold";
}

// Running 2^32 events takes minutes, so these set the counters instead.
TEST_F(CounterDetectorTest, TheLargestThresholdsAreReachedExactly) {
  flags_.TieredCompilation = false;
  flags_.CompileThreshold = kMaxIntFlag;
  flags_.BackEdgeThreshold = kMaxIntFlag;
  expectClassicThresholds(Optimizer, kMaxIntFlag, kMaxIntFlag);
}

TEST_F(CounterDetectorTest, CountsPast32BitsStayHot) {
  EXPECT_TRUE(heatAt(kPast32Bits, 0, Optimizer).isMethodHot);
  EXPECT_TRUE(heatAt(1, kPast32Bits, Optimizer).isLoopHot);
  EXPECT_FALSE(heatAt(1, kPast32Bits, Optimizer).hasShortLoops);
  EXPECT_TRUE(heatAt(kPast32Bits, kPast32Bits, Optimizer).hasShortLoops);
}

TEST_F(CounterDetectorTest, AMethodThatLostItsCodeCountsAfreshToAQuarter) {
  histories_.update(version(), [](MethodHistory& history) { history = {.retirements = 1, .spent = {kPast32Bits, 0}}; });
  EXPECT_FALSE(heatAt(kPast32Bits + 1249, 0, Optimizer).isMethodHot);
  EXPECT_TRUE(heatAt(kPast32Bits + 1250, 0, Optimizer).isMethodHot);
}

TEST(HeatCounter, ReportsOnTimeAcross32Bits) {
  profile::HeatCounter counter{.count = kPast32Bits - 1, .reportAt = kPast32Bits + 1};
  EXPECT_FALSE(counter.tick());
  EXPECT_TRUE(counter.tick());
}

} // namespace
} // namespace hunch::tiering
