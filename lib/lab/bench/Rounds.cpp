#include "lab/bench/Rounds.h"

#include "lab/Records.h"
#include "lab/Text.h"

#include <fmt/core.h>
#include <unistd.h>

#include "lab/bench/Harness.h"
#include <random>
#include <set>

namespace hunch::lab {

namespace {

constexpr size_t kFewestRuns = 10;
constexpr size_t kMostRuns = 100;

/// The time for further rounds, after the first ones have taken this long.
double allowanceAfter(double ms) { return std::clamp(2 * ms, 60'000.0, 120'000.0); }

/// The configurations whose times are still too uncertain, and those that they are compared with.
std::set<std::string> findUnsettled(const ProgramResults& program) {
  std::set<std::string> names;
  for (const Series& series : program.series) {
    if (series.runs.empty() || !series.isSteady()) continue;
    // One that is alone is likely to meet a baseline that is as uncertain as itself.
    const std::optional<Ratio> ratio =
        program.series.size() == 1 ? compareApart(series.times(), series.times()) : program.ratioOf(series);
    if (ratio && ratio->isSteady && !ratio->isSettled())
      names.insert({series.configuration.name, series.configuration.reference});
  }
  return names;
}

std::optional<VmCounts> readCounts(const std::string& path) {
  Expected<Counters> read = readStatistics(path);
  if (!read) return std::nullopt;
  Counters& counters = *read;
  VmCounts counts{counters["heap.bytes_allocated"], counters["deoptimizations.total"], 0};
  for (const auto& [key, value] : counters) counts.compileMs += key.starts_with("compilations.ms_by_tier.") ? value : 0;
  return counts;
}

bool showsOnTerminal() { return isatty(STDERR_FILENO) != 0; }

} // namespace

double longestWarmUp(const Timing& timing, double timeout) {
  return std::clamp((timeout / 2) - timing.seconds, 0.0, timing.maxWarmUp);
}

Expected<Run> Rounds::runProcess(const Configuration& configuration, Words extra, MethodWatch* watch) {
  const std::string statistics = work_ + "/stats.json";
  std::remove(statistics.c_str());
  std::remove(prepared_.stopFile.c_str());
  extra.push_back("-XX:StatsFile=" + statistics);
  Limits limits{.seconds = timeout_};
  if (watch) limits.observe = std::bind_front(&MethodWatch::observe, watch);
  const EventCounters counters;
  const Outcome outcome = run(prepared_.commandFor(configuration, extra), limits);
  Expected<Run> result = reader_.read(outcome, configuration.name);
  if (result) result->counts = readCounts(statistics);
  if (result) result->events = counters.read();
  if (result && watch) result->warmUp = watch->conclude(outcome.out);
  return result;
}

Expected<Run> Rounds::runOnce(const Configuration& configuration, const Words& extra) {
  const Timing& timing = prepared_.workload.timing;
  if (timing.method.empty()) return runProcess(configuration, extra, nullptr);
  if (!prepared_.stopFile.empty()) {
    MethodWatch watch(timing, prepared_.stopFile);
    return runProcess(configuration, extra, &watch);
  }
  // This driver cannot be told when to stop. So it starts with little time, and runs again with twice as much.
  constexpr double kShortestWarmUp = 0.1;
  const double longest = longestWarmUp(timing, timeout_);
  double& warmUp =
      warmUps_.try_emplace(configuration.name, std::max(timing.seconds / 2, kShortestWarmUp)).first->second;
  for (;; warmUp = (2 * warmUp) + timing.seconds) {
    const Expected<PreparedWorkload> rewritten =
        prepare(prepared_.workload, work_, toolchain_, std::min(warmUp, longest));
    if (!rewritten) return rewritten.error();
    MethodWatch watch(timing, "");
    Expected<Run> result = runProcess(configuration, extra, &watch);
    if (!result || result->warmUp.trend != WarmUp::Trend::Unsettled || warmUp >= longest || watch.isFlooded())
      return result;
  }
}

Expected<RunLog> Rounds::observe(const Configuration& configuration) {
  const std::string log = work_ + "/events.jsonl";
  const Expected<Run> observed = runOnce(configuration, {"-XX:EventLog=" + log, "-XX:+LogSamples"});
  Expected<RunLog> read = observed ? readRunLog(log) : observed.error();
  if (read) dropHarness(*read);
  return read;
}

void Rounds::showProgress(const std::string& round, std::string_view configuration, bool startsRound) const {
  if (showsOnTerminal())
    fmt::print(stderr, "\r\033[K{}: {}, {}", makePrintable(title_), round, makePrintable(configuration));
  else if (startsRound)
    fmt::print(stderr, "{}: {}\n", makePrintable(title_), round);
}

double Rounds::runRound(std::span<Series* const> order, const std::string& name) {
  double elapsedMs = 0;
  for (Series* series : order) {
    if (!series->error.empty()) continue;
    showProgress(name, series->configuration.name, elapsedMs == 0);
    if (Expected<Run> result = runOnce(series->configuration)) {
      elapsedMs += result->processMs;
      series->runs.push_back(std::move(*result));
    } else {
      series->error = trim(result.error().message);
      series->runs.clear();
    }
  }
  return elapsedMs;
}

std::vector<Series> Rounds::measure(const std::vector<Configuration>& configurations, size_t runs) {
  ProgramResults program{.isOpenEnded = runs == 0};
  for (const Configuration& each : configurations) program.series.push_back({each, prepared_.commandFor(each).text()});
  std::vector<Series*> order;
  order.reserve(program.series.size());
  for (Series& series : program.series) order.push_back(&series);
  std::minstd_rand shuffler; // NOLINT(bugprone-random-generator-seed): the order is to repeat.
  size_t round = 0;
  const auto runNext = [&](std::string_view remark) {
    const double elapsedMs = runRound(order, fmt::format("round {}{}", ++round, remark));
    // A round and its reverse put each configuration as often before another as after it.
    if (round % 2 != 0)
      std::ranges::reverse(order);
    else
      std::ranges::shuffle(order, shuffler);
    return elapsedMs;
  };

  const size_t planned = runs != 0 ? runs : kFewestRuns;
  double spentMs = 0;
  while (round < planned) spentMs += runNext(fmt::format(" of {}", planned));
  for (double leftMs = runs != 0 ? 0 : allowanceAfter(spentMs); leftMs > 0 && round < kMostRuns;) {
    const std::set<std::string> unsettled = findUnsettled(program);
    std::erase_if(order, [&](const Series* series) { return !unsettled.contains(series->configuration.name); });
    if (order.empty()) break;
    for (int twice = 0; twice < 2; ++twice) leftMs -= runNext(", to narrow the intervals");
  }
  if (showsOnTerminal()) fmt::print(stderr, "\r\033[K");
  return std::move(program.series);
}

} // namespace hunch::lab
