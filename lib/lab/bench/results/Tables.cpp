#include "lab/bench/results/Tables.h"

#include "lab/Text.h"
#include "lab/bench/Ablation.h"

#include <fmt/format.h>

#include <cmath>

namespace hunch::lab {

namespace {

/// So few runs that their range is not as sure as the heading says get their own confidence.
std::string describeInterval(const Interval& time, size_t runs) {
  if (runs < 2) return "";
  const double confidence = confidenceOfRange(runs);
  return fmt::format("{} to {}{}", formatTime(time.low), formatTime(time.high),
                     confidence >= 0.99 ? "" : fmt::format(" ({:.0f}%)", std::floor(confidence * 100)));
}

std::string formatEvents(const EventCounts& events, std::string_view name) {
  const auto found = events.find(name);
  return found == events.end() ? "" : fmt::format("{:.3g}", found->second);
}

/// The columns after the remark, each with the comma before it.
std::string usageCells(const Summary& summary) {
  std::string cells = summary.cpuMs ? fmt::format(",{:.6g}", *summary.cpuMs) : ",";
  for (const std::string_view name : kCounterNames) {
    const auto found = summary.events.find(name);
    cells += found == summary.events.end() ? "," : fmt::format(",{:.0f}", found->second);
  }
  return cells;
}

Words describe(const ProgramResults& program, const Series& series) {
  if (series.runs.empty()) return {series.configuration.name, "", "error"};
  const Summary summary = summarize(series);
  const std::optional<Ratio> ratio = program.ratioOf(series);
  const std::optional<VmCounts>& counts = summary.counts;
  return {series.configuration.name,
          std::to_string(series.runs.size()),
          formatTime(summary.time.middle),
          describeInterval(summary.time, series.runs.size()),
          ratio ? formatRatio(*ratio) : "",
          ratio ? formatInterval(*ratio) : "",
          std::string(ratio ? verdictOn(*ratio) : ""),
          counts ? formatBytes(counts->bytesAllocated) : "",
          counts ? fmt::format("{:.0f}", counts->traps) : "",
          counts ? formatTime(counts->compileMs) : "",
          formatBytes(summary.peakBytes),
          summary.cpuMs ? formatTime(*summary.cpuMs) : "",
          formatEvents(summary.events, "instructions"),
          formatEvents(summary.events, "cycles"),
          summary.warmUpMs ? formatTime(*summary.warmUpMs) : std::string(summary.doubt)};
}

/// A spreadsheet would run a cell that begins like a formula, so that gets an apostrophe.
std::string quoteForCsv(std::string_view text) {
  const std::string_view start = trim(text).substr(0, 1);
  const bool mayBeFormula = !text.empty() && (start.find_first_of("=+-@") == 0 || text[0] == '\t' || text[0] == '\r');
  std::string quoted = mayBeFormula ? "\"'" : "\"";
  for (const char letter : makePrintable(text)) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

std::string formatNumber(double number) { return fmt::format("{:.6g}", number); }

/// The four columns from the ratio to its verdict.
std::string ratioCells(const std::optional<Ratio>& ratio) {
  if (!ratio) return ",,,";
  const std::optional<Interval> interval = ratio->interval();
  return fmt::format("{:.6g},{},{},{}", ratio->value(), interval ? formatNumber(interval->low) : "",
                     interval ? formatNumber(interval->high) : "", verdictOn(*ratio));
}

std::string csvRow(const ProgramResults& program, const Series& series) {
  const Configuration& configuration = series.configuration;
  const std::string names = fmt::format("{},{},{},{}", quoteForCsv(program.name), quoteForCsv(configuration.name),
                                        quoteForCsv(configuration.reference), series.runs.size());
  if (series.runs.empty())
    return fmt::format("{},,,,,,,error,,,,,,{}{}\n", names, quoteForCsv(series.error), usageCells({}));
  const Summary summary = summarize(series);
  const std::optional<VmCounts>& counts = summary.counts;
  return fmt::format(
      "{},{:.6g},{:.6g},{:.6g},{},{},{:.0f},{},{}{}\n", names, summary.time.middle, summary.time.low, summary.time.high,
      ratioCells(program.ratioOf(series)),
      counts ? fmt::format("{:.1f},{:.0f},{:.1f}", counts->bytesAllocated, counts->traps, counts->compileMs) : ",,",
      summary.peakBytes, summary.warmUpMs ? formatNumber(*summary.warmUpMs) : "", summary.doubt, usageCells(summary));
}

} // namespace

std::string_view verdictOn(const Ratio& ratio) {
  if (!ratio.isSteady) return kNoSteadyState;
  return !ratio.interval()  ? "too few runs"
         : ratio.isSlower() ? "slower"
         : ratio.isFaster() ? "faster"
                            : "no difference";
}

std::string formatRatio(const Ratio& ratio) { return fmt::format("{:.2f}", ratio.value()); }

std::string formatInterval(const Ratio& ratio) {
  const std::optional<Interval> interval = ratio.interval();
  constexpr double kUnbounded = 1000;
  if (!interval) return "";
  return interval->high > kUnbounded * interval->middle ? "unbounded"
                                                        : fmt::format("{:.2f}-{:.2f}", interval->low, interval->high);
}

std::string formatTable(const ProgramResults& program) {
  std::vector<Words> rows = {{"configuration", "runs", "median", "99% interval", "ratio", "99% interval", "verdict",
                              "allocated", "traps", "compiling", "memory", "CPU", "instructions", "cycles", "warm-up"}};
  for (const Series& series : program.series) rows.push_back(describe(program, series));
  const std::string_view unit = program.mode == "method"    ? "one call"
                                : program.mode == "pattern" ? "one iteration"
                                                            : "the whole process";
  std::string text =
      fmt::format("{}: the time of {}\n{}", makePrintable(program.name), unit, formatTable(rows, "lrrrrrlrrrrrrrr"));
  if (!std::ranges::all_of(program.series, &Series::isSteady))
    text += fmt::format("A row with no steady state shows only where its runs had got to. {}\n",
                        program.mode == "method" ? "--max-warm-up lets them wait longer."
                                                 : "More iterations may reach one.");
  if (const std::string judgement = judgeAblations(program); !judgement.empty())
    text += makePrintable(judgement) + '\n';
  return text;
}

std::string formatMeans(const BenchResults& results) {
  std::vector<Words> rows = {{"configuration", "over", "ratio", "99% interval", "verdict", "memory", "warm-up"}};
  for (const Mean& mean : results.means())
    rows.push_back({mean.configuration, mean.reference, formatRatio(mean.time), formatInterval(mean.time),
                    std::string(verdictOn(mean.time)), fmt::format("{:.2f}", mean.memory),
                    mean.warmUpPrograms == 0 ? "" : fmt::format("{:.2f} over {}", mean.warmUp, mean.warmUpPrograms)});
  if (rows.size() == 1) return "";
  return fmt::format("Geometric means of the ratios, over {} programs\n{}", results.programs.size(),
                     formatTable(rows, "llrrlrr"));
}

std::string formatTables(const BenchResults& results) {
  Words tables;
  for (const ProgramResults& program : results.programs) tables.push_back(formatTable(program));
  if (std::string means = formatMeans(results); !means.empty()) tables.push_back(std::move(means));
  return fmt::format("{}", fmt::join(tables, "\n"));
}

std::string formatCsv(const BenchResults& results) {
  std::string text = "program,configuration,reference,runs,median_ms,low_ms,high_ms,ratio,ratio_low,ratio_high,verdict,"
                     "bytes_allocated,traps,compile_ms,peak_bytes,warm_up_ms,remark,cpu_ms";
  text += fmt::format(",{}\n", fmt::join(kCounterNames, ","));
  for (const ProgramResults& program : results.programs)
    for (const Series& series : program.series) text += csvRow(program, series);
  for (const Mean& mean : results.means())
    text += fmt::format("\"geometric mean\",{},{},,,,,{},,,,,,{}\n", quoteForCsv(mean.configuration),
                        quoteForCsv(mean.reference), ratioCells(mean.time), usageCells({}));
  return text;
}

} // namespace hunch::lab
