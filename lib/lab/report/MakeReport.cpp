#include "lab/report/MakeReport.h"

#include "lab/Files.h"
#include "lab/bench/results/ResultsFile.h"
#include "lab/bench/results/Tables.h"
#include "lab/report/Diagnosis.h"
#include "lab/report/Page.h"
#include "lab/report/Trace.h"
#include "support/Log.h"
#include "support/files/FileNames.h"

#include "lab/bench/results/PaperTables.h"
#include "lab/report/CallTree.h"
#include "lab/report/Diff.h"
#include <array>
#include <fmt/core.h>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

struct Inputs {
  std::optional<RunLog> log;
  std::optional<BenchResults> bench;
};

Expected<RunLog> readLog(const std::string& path, const ReportSettings& settings) {
  Expected<RunLog> log = readRunLog(path, settings.libraries);
  if (log && !log->faultyLines.empty())
    warn(fmt::format("{}:{}: this line is cut short or damaged; {} left out", path, log->faultyLines.front(),
                     log->faultyLines.size() == 1 ? "it is" : fmt::format("{} are", log->faultyLines.size())));
  return log;
}

Expected<Inputs> readInputs(const ReportSettings& settings) {
  Inputs inputs;
  for (const std::string& path : settings.inputs) {
    const bool isBench = holdsBenchResults(path);
    if (isBench ? inputs.bench.has_value() : inputs.log.has_value())
      return Error{"A report takes one event log, one bench result, or one of each; --diff compares two logs"};
    if (isBench) {
      Expected<BenchResults> results = readBenchResults(path);
      if (!results) return results.error();
      inputs.bench = std::move(*results);
      continue;
    }
    Expected<RunLog> log = readLog(path, settings);
    // A damaged bench result is not recognized as one, and its own reader can say where the damage is.
    if (!log && hasExtension(path, ".json"))
      if (const Expected<BenchResults> results = readBenchResults(path); !results) return results.error();
    if (!log) return log.error();
    inputs.log = std::move(*log);
  }
  return inputs;
}

Expected<Sources> openSources(const ReportSettings& settings) {
  Sources sources;
  for (const std::string& root : settings.sourcePath)
    if (const Expected<void> added = sources.addTree(root); !added) return added.error();
  sources.addFolder(".");
  for (const std::string& input : settings.inputs) sources.addFolder(fs::absolute(input).parent_path());
  return sources;
}

/// A file that a report may write.
struct Output {
  std::string_view option;
  const std::string& path;
  bool needsLog;
  bool needsBench;
};

std::array<Output, 5> outputsOf(const ReportSettings& settings) {
  return {{{"--output", settings.pageFile, false, false},
           {"--trace", settings.traceFile, true, false},
           {"--collapsed", settings.collapsedFile, true, false},
           {"--markdown", settings.markdownFile, false, true},
           {"--latex", settings.latexFile, false, true}}};
}

Expected<void> checkOutputs(const ReportSettings& settings) {
  std::vector<std::string> inputs = settings.inputs;
  inputs.insert(inputs.end(), settings.sourcePath.begin(), settings.sourcePath.end());
  const auto outputs = outputsOf(settings);
  for (const Output& output : outputs) {
    if (output.path.empty()) continue;
    if (settings.compares) return Error{fmt::format("--diff prints text, and does not go with {}", output.option)};
    for (const Output& other : std::span(outputs.data(), &output))
      if (other.path == output.path || isSameFile(other.path, output.path))
        return Error{fmt::format("{} and {} name the same file", other.option, output.option)};
    if (Expected<void> checked = checkOutput(output.path, output.option, inputs); !checked) return checked;
  }
  return {};
}

Expected<void> printDifference(const ReportSettings& settings) {
  if (settings.inputs.size() != 2) return Error{"--diff takes two event logs: the earlier run's, and the later's"};
  const Expected<RunLog> before = readLog(settings.inputs[0], settings);
  if (!before) return before.error();
  const Expected<RunLog> after = readLog(settings.inputs[1], settings);
  return after ? writeResult("-", describeDifference(*before, *after, settings.most)) : after.error();
}

} // namespace

Expected<void> makeReport(const ReportSettings& settings, const Toolchain& toolchain) {
  if (Expected<void> checked = checkOutputs(settings); !checked) return checked;
  if (settings.compares) return printDifference(settings);
  Expected<Sources> sources = openSources(settings);
  if (!sources) return sources.error();
  const Expected<Inputs> inputs = readInputs(settings);
  if (!inputs) return inputs.error();
  for (const Output& output : outputsOf(settings))
    if (!output.path.empty() && ((output.needsLog && !inputs->log) || (output.needsBench && !inputs->bench)))
      return Error{fmt::format("{} needs {}", output.option, output.needsLog ? "an event log" : "a bench result")};

  const RunLog noLog;
  const RunLog& log = inputs->log ? *inputs->log : noLog;
  const BenchResults bench = inputs->bench.value_or(BenchResults());
  const Ledger ledger = makeLedger(log);
  std::string diagnosis = inputs->log ? diagnose(log, ledger, settings.most) : "";
  if (inputs->bench) diagnosis += (inputs->log ? "\n" : "") + formatTables(bench);

  const auto formatThePage = [&] {
    return formatPage({fs::path(settings.inputs.front()).filename(), diagnosis, log, ledger, *sources,
                       inputs->bench ? formatJson(bench) : ""},
                      toolchain.installed("share/hunch/report"));
  };
  const std::pair<const std::string&, std::function<Expected<std::string>()>> files[] = {
      {settings.traceFile, [&] { return formatTrace(log); }},
      {settings.collapsedFile, [&] { return formatCollapsed(makeCallTree(log)); }},
      {settings.markdownFile, [&] { return formatMarkdown(bench); }},
      {settings.latexFile, [&] { return formatLatex(bench); }},
      {settings.pageFile, formatThePage}};
  for (const auto& [path, format] : files) {
    if (path.empty()) continue;
    const Expected<std::string> text = format();
    if (Expected<void> written = text ? writeResult(path, *text) : text.error(); !written) return written;
  }

  if (std::ranges::any_of(outputsOf(settings), [](const Output& output) { return output.path == "-"; })) return {};
  return writeResult("-", settings.printsLedger ? diagnosis + describeLedger(log, ledger) : diagnosis);
}

} // namespace hunch::lab
