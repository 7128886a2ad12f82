#include "lab/bench/results/PaperTables.h"

#include "lab/Text.h"
#include "lab/bench/results/Tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hunch::lab {

namespace {

constexpr std::string_view kAlignment = "llrrrlrr";

/// The headings, and then a group of rows for each program and one for the means.
using Groups = std::vector<std::vector<Words>>;

Words describe(const ProgramResults& program, const Series& series) {
  const std::string& name = &series == program.series.data() ? program.name : "";
  if (series.runs.empty()) return {name, series.configuration.name, "", "", "", "error", "", ""};
  const Summary summary = summarize(series);
  const std::optional<Ratio> ratio = program.ratioOf(series);
  return {name,
          series.configuration.name,
          formatTime(summary.time.middle),
          ratio ? formatRatio(*ratio) : "",
          ratio ? formatInterval(*ratio) : "",
          std::string(ratio               ? verdictOn(*ratio)
                      : series.isSteady() ? ""
                                          : kNoSteadyState),
          summary.cpuMs ? formatTime(*summary.cpuMs) : "",
          formatBytes(summary.peakBytes)};
}

Groups gather(const BenchResults& results) {
  Groups groups(1);
  groups[0].push_back({"Program", "Configuration", "Median", "Ratio", "99% interval", "Verdict", "CPU", "Memory"});
  for (const ProgramResults& program : results.programs) {
    std::vector<Words>& rows = groups.emplace_back();
    for (const Series& series : program.series) rows.push_back(describe(program, series));
  }
  std::vector<Words> means;
  for (const Mean& mean : results.means())
    means.push_back({means.empty() ? "geometric mean" : "", mean.configuration, "", formatRatio(mean.time),
                     formatInterval(mean.time), std::string(verdictOn(mean.time)), "",
                     fmt::format("{:.2f}", mean.memory)});
  if (!means.empty()) groups.push_back(std::move(means));
  return groups;
}

std::string asOneLine(std::string_view text) {
  return replaceAll(replaceAll(makePrintable(text), "\n", " "), "\t", " ");
}

std::string quoteForMarkdown(std::string_view text) {
  std::string quoted;
  for (const char letter : asOneLine(text)) {
    if (std::string_view("\\`*_[]<>|&$~#!").find(letter) != std::string_view::npos) quoted += '\\';
    quoted += letter;
  }
  return quoted;
}

std::string quoteForLatex(std::string_view text) {
  constexpr std::pair<char, std::string_view> kCommands[] = {{'\\', "\\textbackslash{}"},  {'~', "\\textasciitilde{}"},
                                                             {'^', "\\textasciicircum{}"}, {'<', "\\textless{}"},
                                                             {'>', "\\textgreater{}"},     {'|', "\\textbar{}"}};
  std::string quoted;
  for (const char letter : asOneLine(text)) {
    const auto* command = std::ranges::find(kCommands, letter, &std::pair<char, std::string_view>::first);
    // Two hyphens would become a dash, and a bracket or a star would continue the line break before it.
    const bool joins = (letter == '-' && quoted.ends_with('-')) || (quoted.empty() && (letter == '[' || letter == '*'));
    if (joins) quoted += "{}";
    if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos) quoted += '\\';
    quoted += command == std::end(kCommands) ? std::string_view(&letter, 1) : command->second;
  }
  return quoted;
}

std::string joinCells(Words cells, std::string (*quote)(std::string_view), std::string_view separator) {
  for (std::string& cell : cells) cell = quote(cell);
  return fmt::to_string(fmt::join(cells, separator));
}

} // namespace

std::string formatMarkdown(const BenchResults& results) {
  std::string text;
  for (const std::vector<Words>& rows : gather(results)) {
    const bool isHeading = text.empty();
    for (const Words& row : rows) text += "| " + joinCells(row, quoteForMarkdown, " | ") + " |\n";
    if (!isHeading) continue;
    for (const char side : kAlignment) text += side == 'l' ? "| --- " : "| ---: ";
    text += "|\n";
  }
  return text + '\n' + quoteForMarkdown(results.setting.describe()) + '\n';
}

std::string formatLatex(const BenchResults& results) {
  std::string text = fmt::format("% {}\n\\begin{{tabular}}{{{}}}\n", asOneLine(results.setting.describe()), kAlignment);
  const char* rule = "\\toprule\n";
  for (const std::vector<Words>& rows : gather(results)) {
    text += std::exchange(rule, "\\midrule\n");
    for (const Words& row : rows) text += joinCells(row, quoteForLatex, " & ") + " \\\\\n";
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

} // namespace hunch::lab
