#include "lab/bench/Ablation.h"

#include <gmock/gmock.h>

#include <random>

namespace hunch::lab {
namespace {

using testing::HasSubstr;

/// Times with a few percent of jitter, a slow drift, and one run in five that a neighbour has slowed by half.
class NoisyMachine {
public:
  /// Makes at least `rounds`, and up to `mostRounds` until the ratio is settled.
  Ratio compare(double slowdown, size_t rounds, size_t mostRounds = 0) {
    std::vector<double> times;
    std::vector<double> reference;
    while (times.size() < rounds || (times.size() < mostRounds && !comparePairs(times, reference).isSettled())) {
      speed_ *= std::exp(jitter_(random_));
      times.push_back(slowdown * measure());
      reference.push_back(measure());
    }
    return comparePairs(times, reference);
  }

private:
  double measure() { return speed_ * std::exp(jitter_(random_)) * (random_() % 5 == 0 ? 1.5 : 1); }

  std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed): the test is to repeat.
  std::normal_distribution<double> jitter_{0, 0.04};
  double speed_ = 1;
};

TEST(Estimates, EqualConfigurationsDifferOnceInAHundred) {
  NoisyMachine machine;
  for (const size_t rounds : {2, 3, 5, 10, 30}) {
    int differences = 0;
    for (int trial = 0; trial < 2000; ++trial) {
      const Ratio ratio = machine.compare(1, rounds, rounds == 10 ? 100 : 0);
      differences += ratio.isSlower() || ratio.isFaster();
    }
    EXPECT_LE(differences, 35) << rounds << " rounds";
  }
}

TEST(Estimates, ASlowdownOfAFifthIsFound) {
  NoisyMachine machine;
  int found = 0;
  for (int trial = 0; trial < 1000; ++trial) found += machine.compare(1.2, 10, 100).isSlower();
  EXPECT_GE(found, 950);
}

TEST(Estimates, AnIntervalIsStudents) {
  const double times[] = {std::exp(0.1), std::exp(0.2), std::exp(0.3)};
  const double reference[] = {1, 1, 1};
  const Interval interval = comparePairs(times, reference).interval().value_or(Interval{});
  EXPECT_NEAR(std::log(interval.high), 0.2 + (9.925 * 0.1 / std::sqrt(3)), 1e-9);
  EXPECT_NEAR(std::log(Ratio{0, 1, 20}.interval().value_or(Interval{}).high), 2.845, 1e-3);
  EXPECT_FALSE(comparePairs(std::span(times).first(1), reference).interval());
}

TEST(Estimates, AMediansIntervalLiesBetweenRanks) {
  std::vector<double> values(20);
  std::iota(values.rbegin(), values.rend(), 1);
  const auto [low, middle, high] = medianWithInterval(values);
  EXPECT_THAT((std::array{low, middle, high}), testing::ElementsAre(4, 10.5, 17));
  EXPECT_EQ(medianWithInterval({3, 1, 2}).high, 3);
}

TEST(Estimates, AGeometricMeanIsSurerThanItsParts) {
  const Ratio ratios[] = {{std::log(2), 0.1, 5}, {std::log(8), 0.1, 5}};
  const Ratio mean = geometricMean(ratios);
  EXPECT_NEAR(mean.value(), 4, 1e-9);
  EXPECT_NEAR(mean.error, 0.1 / std::numbers::sqrt2, 1e-9);
  EXPECT_NEAR(mean.freedom, 10, 1e-9);
}

TEST(WarmUp, EndsWhereTheTimesSettle) {
  std::vector<double> times = {90, 40, 10, 30, 30, 30, 20};
  times.resize(40, 10);
  times[25] = 200;
  const WarmUp warmUp = findWarmUp(times);
  EXPECT_EQ(warmUp.iterations, 7);
  EXPECT_EQ(warmUp.trend, WarmUp::Trend::Level);
  EXPECT_EQ(warmUp.level, 10);
}

TEST(WarmUp, RegularPausesCount) {
  std::vector<double> times(100, 10);
  for (size_t i = 9; i < times.size(); i += 10) times[i] = 60;
  EXPECT_EQ(findWarmUp(times).level, 15);
}

TEST(WarmUp, ATrendIsNoSteadyState) {
  std::vector<double> times(40);
  std::iota(times.begin(), times.end(), 1);
  EXPECT_EQ(findWarmUp(times).trend, WarmUp::Trend::Slower);
  std::ranges::reverse(times);
  EXPECT_EQ(findWarmUp(times).trend, WarmUp::Trend::Faster);
}

std::string judge(const std::map<std::string, double>& slowdowns) {
  const Configuration base{"hunch"};
  ProgramResults program{.series = {{base, "", {{1}, {1}}}}};
  for (const Configuration& each : makeAblations(base, {.pluginFeatures = {{"Mine", "-XX:-Mine"}}})) {
    const auto found = slowdowns.find(each.name);
    const Run run{found == slowdowns.end() ? 1 : found->second};
    program.series.push_back({each, "", {run, run}});
  }
  return judgeAblations(program);
}

TEST(Ablation, TheMostSpecificCauseIsNamed) {
  EXPECT_THAT(judge({}), HasSubstr("No optimization"));
  EXPECT_THAT(judge({{"-Inline", 9}, {"-DoEscapeAnalysis", 4}}), HasSubstr("matters is DoEscapeAnalysis"));
  EXPECT_THAT(judge({{"-Inline", 9}, {"-DoEscapeAnalysis", 4}, {"-EliminateLocks", 3.9}}),
              HasSubstr("is EliminateLocks"));
  EXPECT_THAT(judge({{"-Inline", 9}, {"-PruneBranches", 1.1}}), HasSubstr("matters is Inline"));
  EXPECT_THAT(judge({{"-Speculate", 2.1}, {"-Mine", 2}}), HasSubstr("matters is Mine"));
}

} // namespace
} // namespace hunch::lab
