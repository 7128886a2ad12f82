#include "lab/bench/Output.h"

#include "lab/Text.h"
#include "lab/bench/Drivers.h"
#include "lab/bench/LinePattern.h"

#include <fmt/core.h>

namespace hunch::lab {

namespace {

using Match = LinePattern::Match;

/// All that must be alike in every run.
struct Result {
  std::string text;
  /// What is left of each timed line. Runs may have different numbers of them.
  std::vector<std::string> timedLines;
  /// With a method: what its second call and its last have printed.
  std::string second;
  std::string last;
};

} // namespace

struct OutputReader::State {
  bool callsMethod;
  double msOfUnit;
  std::optional<LinePattern> pattern;
  std::optional<LinePattern> ignored;
  std::optional<Result> expected;
  std::string expectedLabel;
  std::optional<Error> failedSearch; ///< In the run that is being read. No pattern matches after it.

  std::optional<Match> search(std::string_view line, const std::optional<LinePattern>& wanted) {
    if (!wanted || failedSearch) return std::nullopt;
    const Expected<std::optional<Match>> match = wanted->search(line);
    if (!match) failedSearch = match.error();
    return match ? *match : std::nullopt;
  }

  std::string withoutIgnored(std::string_view text) {
    std::string kept;
    for (const std::string_view line : splitLines(text))
      if (!search(line, ignored)) kept += line;
    return kept;
  }

  Expected<void> readTimedLines(const Outcome& outcome, Run& run, Result& result) {
    for (const std::string* stream : {&outcome.out, &outcome.err}) {
      for (const std::string_view line : splitLines(*stream)) {
        const std::optional<Match> match = search(line, pattern);
        if (!match) {
          if (stream == &outcome.out) result.text += withoutIgnored(line);
          continue;
        }
        const Expected<double> time = parseTime(match->firstGroup);
        if (!time) return time.error();
        run.iterationMs.push_back(std::max(*time * msOfUnit, kShortestMs));
        result.timedLines.push_back(withoutIgnored(line).empty() ? ""
                                                                 : fmt::format("{}...{}", match->before, match->after));
      }
    }
    if (!pattern) return {};
    if (run.iterationMs.empty()) return Error{"printed no line that matches the pattern"};
    run.warmUp = findWarmUp(run.iterationMs);
    return {};
  }

  Expected<void> readBatches(std::string_view rest, Run& run, Result& result) {
    while (true) {
      const Expected<std::optional<Batch>> found = findBatch(rest);
      if (!found) return found.error();
      const std::optional<Batch>& batch = *found;
      if (!batch) break;
      if (run.calls.size() < 2)
        (run.calls.empty() ? result.text : result.second) = withoutIgnored(rest.substr(0, batch->begin));
      run.calls.push_back(batch->calls);
      run.iterationMs.push_back(batch->msForEachCall);
      rest.remove_prefix(batch->end);
    }
    result.last = withoutIgnored(rest);
    if (run.calls.size() < 2)
      return Error{"ended before the method had returned twice; a language behind --vm must answer a BenchRequest"};
    return {};
  }

  std::optional<std::string> compare(const Result& first, const Result& actual, const std::string& label) const {
    const std::string own = label == expectedLabel ? "this run" : label;
    const auto describe = [&](std::string_view wanted, std::string_view got) {
      return describeFirstDifference(wanted, got, expectedLabel, own);
    };
    if (auto difference = describe(first.text, actual.text)) return difference;
    for (size_t i = 0; i < std::min(first.timedLines.size(), actual.timedLines.size()); ++i)
      if (auto difference = describe(first.timedLines[i], actual.timedLines[i]))
        return "in a timed line " + *difference;
    if (auto difference = describe(first.second, actual.second)) return "of the second call " + *difference;
    // The number of calls varies, so the last can be checked only if the method gives the same every time.
    if (first.last != first.second || !first.text.ends_with(first.second)) return std::nullopt;
    const auto difference = describe(first.last, actual.last);
    return difference ? "of the last call " + *difference : difference;
  }
};

OutputReader::OutputReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
OutputReader::OutputReader(OutputReader&&) noexcept = default;
OutputReader::~OutputReader() = default;

Expected<OutputReader> OutputReader::create(const Timing& timing) {
  const std::map<std::string, double> units = {{"ns", 1e-6}, {"us", 1e-3}, {"ms", 1}, {"s", 1e3}};
  if (!units.contains(timing.unit)) return Error{fmt::format("The unit {:?} is none of ns, us, ms and s", timing.unit)};
  if (!timing.method.empty() && !timing.pattern.empty()) return Error{"Give a method or a pattern, not both"};
  auto state = std::make_unique<State>(!timing.method.empty(), units.at(timing.unit));
  for (const auto& [text, compiled] : {std::pair(timing.pattern, &state->pattern), {timing.ignored, &state->ignored}}) {
    if (text.empty()) continue;
    const Expected<LinePattern> made = LinePattern::compile(text);
    if (!made) return made.error();
    *compiled = *made;
  }
  return OutputReader(std::move(state));
}

Expected<Run> OutputReader::read(const Outcome& outcome, const std::string& label) {
  constexpr size_t kLinesShown = 12;
  if (!outcome.exitedWith(0))
    return Error{fmt::format("{}\n{}", outcome.describeEnd(),
                             trim(indent(outcome.err.empty() ? outcome.out : outcome.err, "| ", kLinesShown)))};
  Run run{outcome.seconds * 1000, static_cast<double>(outcome.peakResidentBytes), outcome.processorSeconds * 1000};
  Result result;
  const Expected<void> read = state_->callsMethod ? state_->readBatches(outcome.out, run, result)
                                                  : state_->readTimedLines(outcome, run, result);
  if (const std::optional<Error> failure = std::exchange(state_->failedSearch, {})) return *failure;
  if (!read) return read.error();
  if (!state_->expected) {
    state_->expected = std::move(result);
    state_->expectedLabel = label;
  } else if (const auto difference = state_->compare(*state_->expected, result, label)) {
    return Error{
        fmt::format("its output {}{}", *difference,
                    label == state_->expectedLabel ? "\nIf such lines may differ, match them with --ignore." : "")};
  }
  return run;
}

} // namespace hunch::lab
