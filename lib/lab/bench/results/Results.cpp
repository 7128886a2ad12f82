#include "lab/bench/results/Results.h"

#include <algorithm>
#include <cmath>

namespace hunch::lab {

namespace {

template <class Measure>
std::vector<double> measureAll(const std::vector<Run>& runs, Measure measure) {
  std::vector<double> values;
  values.reserve(runs.size());
  for (const Run& run : runs) values.push_back(std::invoke(measure, run));
  return values;
}

double warmUpMsOf(const Run& run) {
  double elapsed = 0;
  for (size_t i = run.warmUp.iterations; i-- > 0;) elapsed += run.iterationMs[i] * run.callsIn(i);
  return elapsed;
}

double bytesForEachUnit(const Run& run) {
  double units = 0;
  for (size_t i = 0; i < run.iterationMs.size(); ++i) units += run.callsIn(i);
  return run.counts ? run.counts->bytesAllocated / std::max(units, 1.0) : 0;
}

std::string_view doubtAbout(const Series& series) {
  if (!series.isSteady()) return kNoSteadyState;
  if (std::ranges::any_of(series.runs, [](const Run& run) { return run.iterationMs.size() < kFewestIterations; }))
    return "too few iterations to find a steady state";
  return "";
}

} // namespace

std::vector<double> Series::times() const {
  return measureAll(runs, [](const Run& run) { return run.iterationMs.empty() ? run.processMs : run.warmUp.level; });
}

bool Series::isSteady() const {
  using enum WarmUp::Trend;
  const auto count = [&](WarmUp::Trend trend) {
    return std::ranges::count(runs, trend, [](const Run& run) { return run.warmUp.trend; });
  };
  // A ratio trims a fifth of the runs at each end, and so can bear that many which have not settled.
  if (5 * count(Unsettled) > std::ssize(runs)) return false;
  // The machine's own speed shifts too, but not the same way in most runs.
  return 2 * std::max(count(Faster), count(Slower)) <= std::ssize(runs);
}

Summary summarize(const Series& series) {
  const auto medianOf = [&](auto measure) { return median(measureAll(series.runs, measure)); };
  Summary summary{medianWithInterval(series.times()), medianOf(&Run::peakBytes)};
  if (std::ranges::all_of(series.runs, [](const Run& run) { return run.cpuMs.has_value(); }))
    summary.cpuMs = medianOf([](const Run& run) { return run.cpuMs.value_or(0); });
  for (const std::string_view name : kCounterNames)
    if (std::ranges::all_of(series.runs, [&](const Run& run) { return run.events.contains(name); }))
      summary.events.emplace(name, medianOf([&](const Run& run) { return run.events.find(name)->second; }));
  if (std::ranges::all_of(series.runs, [](const Run& run) { return run.counts.has_value(); }))
    summary.counts = {medianOf(bytesForEachUnit),
                      medianOf([](const Run& run) { return run.counts ? run.counts->traps : 0; }),
                      medianOf([](const Run& run) { return run.counts ? run.counts->compileMs : 0; })};
  if (std::ranges::any_of(series.runs, [](const Run& run) { return run.iterationMs.empty(); })) return summary;
  summary.doubt = doubtAbout(series);
  if (summary.doubt.empty()) summary.warmUpMs = medianOf(warmUpMsOf);
  return summary;
}

const Series* ProgramResults::find(std::string_view configuration) const {
  const auto found =
      std::ranges::find_if(series, [&](const Series& each) { return each.configuration.name == configuration; });
  return found == series.end() || found->runs.empty() ? nullptr : &*found;
}

std::optional<Ratio> ProgramResults::ratioOf(const Series& compared) const {
  const Series* reference = find(compared.configuration.reference);
  if (!reference || compared.runs.empty()) return std::nullopt;
  Ratio ratio = comparePairs(compared.times(), reference->times());
  ratio.isSteady = compared.isSteady() && reference->isSteady();
  return isOpenEnded ? ratio.afterOpenEndedRuns() : ratio;
}

std::vector<Mean> BenchResults::means() const {
  std::vector<Mean> all;
  if (programs.size() < 2) return all;
  // Most configurations share one reference.
  std::map<const Series*, Summary> summaries;
  for (const ProgramResults& program : programs)
    for (const Series& series : program.series)
      if (!series.runs.empty()) summaries.emplace(&series, summarize(series));
  for (const Series& first : programs.front().series) {
    const Configuration& configuration = first.configuration;
    std::vector<Ratio> times;
    std::vector<Ratio> memories;
    std::vector<Ratio> warmUps;
    for (const ProgramResults& program : programs) {
      const Series* series = program.find(configuration.name);
      const std::optional<Ratio> ratio = series ? program.ratioOf(*series) : std::nullopt;
      if (!ratio) break;
      times.push_back(*ratio);
      const Summary& own = summaries.at(series);
      const Summary& reference = summaries.at(program.find(series->configuration.reference));
      memories.push_back({std::log(own.peakBytes / reference.peakBytes)});
      if (own.warmUpMs > 0 && reference.warmUpMs > 0)
        warmUps.push_back({std::log(own.warmUpMs.value_or(1) / reference.warmUpMs.value_or(1))});
    }
    if (times.size() != programs.size()) continue;
    all.push_back({configuration.name, configuration.reference, geometricMean(times), geometricMean(memories).value()});
    all.back().warmUpPrograms = warmUps.size();
    if (!warmUps.empty()) all.back().warmUp = geometricMean(warmUps).value();
  }
  return all;
}

} // namespace hunch::lab
