#include "lab/bench/results/ResultsSaver.h"

#include "lab/Files.h"
#include "lab/RunArguments.h"
#include "lab/bench/results/ResultsFile.h"
#include "lab/bench/results/Tables.h"
#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/ReplaceFile.h"

#include <fmt/core.h>

#include "lab/bench/results/PaperTables.h"
#include <filesystem>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

/// All but the baseline. Any argument of a program may be a file that it reads.
Words inputsOf(const BenchSettings& settings, const Plan& plan) {
  constexpr std::string_view kLoadProfile = "-XX:LoadProfile=";
  Words inputs = {settings.suiteFile};
  const auto add = [&](const std::string& directory, const Words& words) {
    for (const std::string& word : words)
      inputs.push_back(fs::path(directory) / word.substr(word.starts_with(kLoadProfile) ? kLoadProfile.size() : 0));
  };
  for (const Workload& workload : plan.workloads) {
    add(workload.directory, workload.arguments);
    add(workload.directory, inputsOfRun(workload.arguments));
    for (const auto& [name, words] : workload.argumentsFor) add(workload.directory, words);
  }
  for (const Configuration& configuration : plan.configurations) {
    add("", configuration.command);
    add("", configuration.options);
  }
  return inputs;
}

std::string progressPathFor(const std::string& path) {
  if (path == "-" || isStream(path)) return "";
  std::error_code ignored;
  return fs::exists(path, ignored) ? path + ".partial" : path;
}

} // namespace

Expected<ResultsSaver> ResultsSaver::open(const BenchSettings& settings, const Plan& plan) {
  const std::tuple<std::string_view, const std::string&, std::string (*)(const BenchResults&)> wanted[] = {
      {"--json", settings.jsonFile, formatJson},
      {"--csv", settings.csvFile, formatCsv},
      {"--markdown", settings.markdownFile, formatMarkdown},
      {"--latex", settings.latexFile, formatLatex}};
  Words inputs = inputsOf(settings, plan);
  ResultsSaver saver;
  for (size_t i = 0; i < std::size(wanted); ++i) {
    const auto& [option, path, format] = wanted[i];
    // Only the first may replace the baseline.
    if (i == 1) inputs.push_back(settings.baselineFile);
    if (path.empty()) continue;
    for (const auto& [earlierOption, earlierPath, unused] : std::span(wanted, i))
      if (earlierPath == path || isSameFile(earlierPath, path))
        return Error{fmt::format("{} and {} name the same file", earlierOption, option)};
    if (const Expected<void> checked = checkOutput(path, option, inputs); !checked) return checked.error();
    saver.outputs_.push_back({path, progressPathFor(path), isSameFile(path, settings.baselineFile), format});
  }
  for (Output& output : saver.outputs_)
    if (plan.workloads.size() == 1 || !checkIsNoInput(output.progressPath, "", inputs)) output.progressPath.clear();
  return saver;
}

Expected<void> ResultsSaver::saveProgress(const BenchResults& results) const {
  for (const Output& output : outputs_) {
    if (output.progressPath.empty()) continue;
    if (Expected<void> written = writeFile(output.progressPath, output.format(results)); !written) return written;
  }
  return {};
}

Expected<void> ResultsSaver::saveFinal(const BenchResults& results, bool hasPassed) const {
  for (const Output& output : outputs_) {
    if (output.isBaseline && !hasPassed)
      warn(fmt::format("'{}' is left as it was, since this run has not passed against it", output.path));
    else if (Expected<void> written = writeResult(output.path, output.format(results)); !written)
      return written;
    if (output.progressPath != output.path) std::remove(output.progressPath.c_str());
  }
  return {};
}

} // namespace hunch::lab
