#include "lab/bench/Ablation.h"
#include "lab/bench/SteadyState.h"

#include <gmock/gmock.h>

#include <random>

namespace hunch::lab {
namespace {

using testing::HasSubstr;

/// Times with some jitter and a slow drift. A neighbour may slow one run in five by half.
class NoisyMachine {
public:
  NoisyMachine(double jitter, bool hasNeighbour) : jitter_(0, jitter), hasNeighbour_(hasNeighbour) {}

  /// Makes that many rounds. For 0 it does as `hunch bench` does: ten, then two at a time until the ratio is settled.
  Ratio compare(double slowdown, size_t rounds) {
    ProgramResults program{.series = {{{.name = "a"}}, {{.name = "b", .reference = "a"}}}, .isOpenEnded = rounds == 0};
    const auto ratio = [&] { return program.ratioOf(program.series[1]).value_or(Ratio()); };
    const auto goesOn = [&](size_t done) {
      return rounds != 0 ? done < rounds : done < 10 || done % 2 != 0 || (done < 100 && !ratio().isSettled());
    };
    double speed = 1;
    for (size_t done = 0; goesOn(done); ++done) {
      speed *= std::exp(jitter_(random_));
      program.series[0].runs.push_back({speed * measure()});
      program.series[1].runs.push_back({speed * slowdown * measure()});
    }
    return ratio();
  }

  double percentCalledDifferent(size_t rounds) {
    constexpr int kTrials = 5000;
    int differences = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      const Ratio ratio = compare(1, rounds);
      differences += ratio.isSlower() || ratio.isFaster();
    }
    return 100.0 * differences / kTrials;
  }

private:
  double measure() { return std::exp(jitter_(random_)) * (hasNeighbour_ && random_() % 5 == 0 ? 1.5 : 1); }

  std::mt19937 random_{1}; // NOLINT(bugprone-random-generator-seed): the test is to repeat.
  std::normal_distribution<double> jitter_;
  bool hasNeighbour_;
};

TEST(Estimates, TheStoppingRuleErrsAtMostOnceInAHundred) {
  // It errs most at a jitter near 10%, where the number of rounds varies most.
  for (const double jitter : {0.02, 0.06, 0.08, 0.1, 0.13})
    for (const bool hasNeighbour : {false, true})
      EXPECT_LE(NoisyMachine(jitter, hasNeighbour).percentCalledDifferent(0), 1) << jitter << " " << hasNeighbour;
}

TEST(Estimates, AFixedNumberOfRunsErrsAtMostOnceInAHundred) {
  for (const size_t rounds : {5, 7, 10, 15, 30})
    for (const bool hasNeighbour : {false, true})
      EXPECT_LE(NoisyMachine(0.04, hasNeighbour).percentCalledDifferent(rounds), 1) << rounds << " " << hasNeighbour;
}

TEST(Estimates, ASlowdownOfAFifthIsFound) {
  NoisyMachine machine(0.04, true);
  int found = 0;
  for (int trial = 0; trial < 1000; ++trial) found += machine.compare(1.2, 0).isSlower();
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
  EXPECT_EQ(medianWithInterval({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}).high, 11);
  EXPECT_EQ(medianWithInterval({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}).high, 11);
  EXPECT_EQ(confidenceOfRange(3), 0.75);
  EXPECT_LT(confidenceOfRange(7), 0.99);
  EXPECT_GT(confidenceOfRange(8), 0.99);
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

struct Moment {
  double ms;
  bool isCompiling = false;
};

/// Feeds batches of 10 ms, for 30 s at most. The warm-up's `iterations` are thus hundredths of a second.
WarmUp watch(const std::function<Moment(double seconds)>& program) {
  SteadyStateDetector detector(1, 10);
  detector.addBatch(60'000, 1);
  for (int batch = 0; batch < 3000 && !detector.hasSettled(); ++batch) {
    const Moment moment = program(batch / 100.0);
    detector.addSample(moment.isCompiling);
    detector.addBatch(moment.ms, 10 / moment.ms);
  }
  return detector.conclude();
}

TEST(SteadyState, ALevelMethodNeedsNoWarmUpButItsFirstCall) {
  const WarmUp warmUp = watch([](double) { return Moment{0.5}; });
  EXPECT_EQ(warmUp.trend, WarmUp::Trend::Level);
  EXPECT_EQ(warmUp.iterations, 1);
  EXPECT_EQ(warmUp.level, 0.5);
}

TEST(SteadyState, APlateauDoesNotCountWhileACompilerIsBusy) {
  const WarmUp warmUp = watch([](double seconds) { return seconds < 8 ? Moment{2, true} : Moment{0.25}; });
  EXPECT_EQ(warmUp.trend, WarmUp::Trend::Level);
  EXPECT_EQ(warmUp.level, 0.25);
}

TEST(SteadyState, TimesMustSettleThoughTheCompilersAreIdle) {
  const WarmUp warmUp = watch([](double seconds) { return Moment{std::max(4 - seconds, 1.0)}; });
  EXPECT_EQ(warmUp.trend, WarmUp::Trend::Level);
  EXPECT_NEAR(warmUp.level, 1, 0.05);
}

TEST(SteadyState, ARareCompilationAndANeighbourDoNotKeepItWaiting) {
  int batch = 0;
  const WarmUp warmUp = watch([&](double) {
    ++batch;
    return Moment{batch % 3 == 0 ? 1.0 + (batch % 7) : 1, batch % 50 == 0};
  });
  EXPECT_EQ(warmUp.trend, WarmUp::Trend::Level);
  EXPECT_EQ(warmUp.iterations, 1);
}

TEST(SteadyState, EndlessCompilingOrSlowingHasNone) {
  EXPECT_EQ(watch([](double) { return Moment{1, true}; }).trend, WarmUp::Trend::Unsettled);
  // So slows a method that walks a list and adds to it.
  EXPECT_EQ(watch([](double seconds) { return Moment{std::sqrt(seconds + 0.01)}; }).trend, WarmUp::Trend::Unsettled);
}

TEST(SteadyState, AnUnsteadyRowGivesNoVerdictNorDoesItsMean) {
  const lab::Run steady{.peakBytes = 1, .iterationMs = {1}, .warmUp = {0, WarmUp::Trend::Level, 1}};
  const lab::Run unsteady{.peakBytes = 1, .iterationMs = {3}, .warmUp = {0, WarmUp::Trend::Unsettled, 3}};
  const ProgramResults program{
      .series = {{{.name = "a"}, "", {steady, steady}}, {{.name = "b", .reference = "a"}, "", {unsteady, unsteady}}}};
  const Ratio ratio = program.ratioOf(program.series[1]).value_or(Ratio());
  EXPECT_NEAR(ratio.value(), 3, 1e-9);
  EXPECT_FALSE(ratio.isSlower());
  EXPECT_FALSE((BenchResults{.programs = {program, program}}.means().at(0).time.isSlower()));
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
