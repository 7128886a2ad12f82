#include "lab/report/MakeReport.h"

#include "lab/Files.h"
#include "lab/bench/ResultsFile.h"
#include "lab/bench/Tables.h"
#include "lab/report/Diagnosis.h"
#include "lab/report/Page.h"
#include "lab/report/Trace.h"
#include "support/Log.h"
#include "support/files/FileNames.h"

#include <fmt/core.h>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

struct Inputs {
  std::optional<RunLog> log;
  std::optional<BenchResults> bench;
};

Expected<Inputs> readInputs(const std::vector<std::string>& paths) {
  Inputs inputs;
  for (const std::string& path : paths) {
    const bool isBench = holdsBenchResults(path);
    if (isBench ? inputs.bench.has_value() : inputs.log.has_value())
      return Error{"A report takes one event log, one bench result, or one of each"};
    if (isBench) {
      Expected<BenchResults> results = readBenchResults(path);
      if (!results) return results.error();
      inputs.bench = std::move(*results);
      continue;
    }
    Expected<RunLog> log = readRunLog(path);
    // A damaged bench result is not recognized as one, and its own reader can say where the damage is.
    if (!log && hasExtension(path, ".json"))
      if (const Expected<BenchResults> results = readBenchResults(path); !results) return results.error();
    if (!log) return log.error();
    if (!log->faultyLines.empty())
      warn(fmt::format("{}:{}: this line is cut short or damaged; {} left out", path, log->faultyLines.front(),
                       log->faultyLines.size() == 1 ? "it is" : fmt::format("{} are", log->faultyLines.size())));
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

Expected<void> checkOutputs(const ReportSettings& settings) {
  if (isSameFile(settings.pageFile, settings.traceFile)) return Error{"--output and --trace name the same file"};
  std::vector<std::string> inputs = settings.inputs;
  inputs.insert(inputs.end(), settings.sourcePath.begin(), settings.sourcePath.end());
  const Expected<void> checked = checkOutput(settings.pageFile, "--output", inputs);
  return checked ? checkOutput(settings.traceFile, "--trace", inputs) : checked;
}

} // namespace

Expected<void> makeReport(const ReportSettings& settings, const Toolchain& toolchain) {
  if (Expected<void> checked = checkOutputs(settings); !checked) return checked;
  Expected<Sources> sources = openSources(settings);
  if (!sources) return sources.error();
  const Expected<Inputs> inputs = readInputs(settings.inputs);
  if (!inputs) return inputs.error();
  if (!inputs->log && !settings.traceFile.empty()) return Error{"A trace needs an event log"};

  const RunLog none;
  const RunLog& log = inputs->log ? *inputs->log : none;
  const Ledger ledger = makeLedger(log);
  std::string diagnosis = inputs->log ? diagnose(log, ledger, settings.most) : "";
  if (inputs->bench) diagnosis += (inputs->log ? "\n" : "") + formatTables(*inputs->bench);
  if (!settings.traceFile.empty())
    if (Expected<void> written = writeResult(settings.traceFile, formatTrace(log)); !written) return written;
  if (!settings.pageFile.empty()) {
    const Expected<std::string> page = formatPage({fs::path(settings.inputs.front()).filename(), diagnosis, log, ledger,
                                                   *sources, inputs->bench ? formatJson(*inputs->bench) : ""},
                                                  toolchain.installed("share/hunch/report"));
    if (Expected<void> written = page ? writeResult(settings.pageFile, *page) : page.error(); !written) return written;
  }
  if (settings.pageFile == "-" || settings.traceFile == "-") return {};
  return writeResult("-", settings.printsLedger ? diagnosis + describeLedger(ledger) : diagnosis);
}

} // namespace hunch::lab
