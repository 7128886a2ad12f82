#include "lab/bench/Output.h"

#include "lab/Text.h"
#include "lab/bench/Drivers.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>

#include <regex>

namespace hunch::lab {

namespace {

/// std::regex recurses for each character that it matches.
constexpr size_t kLongestMatchedLine = 2000;
/// What stands for a time of 0, which a coarse clock can give and a ratio cannot take.
constexpr double kShortestMs = 1e-9;

using Match = std::match_results<std::string_view::const_iterator>;

bool search(std::string_view line, const std::optional<std::regex>& pattern, Match& match) {
  line = llvm::StringRef(line).rtrim("\r\n");
  return pattern && line.size() <= kLongestMatchedLine && std::regex_search(line.begin(), line.end(), match, *pattern);
}

Expected<double> parseNumber(llvm::StringRef text) {
  double number = 0;
  if (text.trim().getAsDouble(number) || !std::isfinite(number) || number < 0)
    return Error{fmt::format("printed {:?} where a time should be", text.str())};
  return number;
}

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
  std::optional<std::regex> pattern;
  std::optional<std::regex> ignored;
  std::optional<Result> expected;
  std::string expectedLabel;

  std::string withoutIgnored(std::string_view text) const {
    std::string kept;
    Match match;
    for (const std::string_view line : splitLines(text))
      if (!search(line, ignored, match)) kept += line;
    return kept;
  }

  Expected<void> readTimedLines(const Outcome& outcome, Run& run, Result& result) const {
    for (const std::string* stream : {&outcome.out, &outcome.err}) {
      for (const std::string_view line : splitLines(*stream)) {
        Match match;
        if (!search(line, pattern, match)) {
          if (stream == &outcome.out) result.text += withoutIgnored(line);
          continue;
        }
        const Expected<double> time = parseNumber(match.str(match.size() > 1 ? 1 : 0));
        if (!time) return time.error();
        run.iterationMs.push_back(std::max(*time * msOfUnit, kShortestMs));
        result.timedLines.push_back(withoutIgnored(line).empty() ? ""
                                                                 : match.prefix().str() + "..." + match.suffix().str());
      }
    }
    if (pattern && run.iterationMs.empty()) return Error{"printed no line that matches the pattern"};
    return {};
  }

  Expected<void> readBatches(llvm::StringRef rest, Run& run, Result& result) const {
    const std::string marker = std::string(kIterationMarker) + '\n';
    for (size_t at = rest.find(marker); at != llvm::StringRef::npos; at = rest.find(marker)) {
      if (run.calls.size() < 2) (run.calls.empty() ? result.text : result.second) = withoutIgnored(rest.take_front(at));
      const auto [timeLine, after] = rest.drop_front(at + marker.size()).split('\n');
      const Expected<double> nanoseconds = parseNumber(timeLine);
      const Expected<double> calls = nanoseconds ? parseNumber(after.split('\n').first) : nanoseconds;
      if (!calls) return calls.error();
      run.calls.push_back(std::max(*calls, 1.0));
      run.iterationMs.push_back(std::max(*nanoseconds / 1e6 / run.calls.back(), kShortestMs));
      rest = after.split('\n').second;
    }
    result.last = withoutIgnored(rest);
    if (run.calls.size() < 2) return Error{"ended before the method had returned twice"};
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
    try {
      if (!text.empty()) compiled->emplace(text);
    } catch (const std::regex_error& mistake) {
      return Error{fmt::format("{:?} is no regular expression: {}", text, mistake.what())};
    }
  }
  return OutputReader(std::move(state));
}

Expected<Run> OutputReader::read(const Outcome& outcome, const std::string& label) {
  constexpr size_t kLinesShown = 12;
  if (!outcome.exitedWith(0))
    return Error{fmt::format("{}\n{}", outcome.describeEnd(),
                             trim(indent(outcome.err.empty() ? outcome.out : outcome.err, "| ", kLinesShown)))};
  Run run{outcome.seconds * 1000, static_cast<double>(outcome.peakResidentBytes)};
  Result result;
  const Expected<void> read = state_->callsMethod ? state_->readBatches(outcome.out, run, result)
                                                  : state_->readTimedLines(outcome, run, result);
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
