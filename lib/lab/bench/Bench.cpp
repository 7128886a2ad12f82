#include "lab/bench/Bench.h"

#include "lab/Files.h"
#include "lab/Text.h"
#include "lab/bench/Ablation.h"
#include "lab/bench/MakePlan.h"
#include "lab/bench/Rounds.h"
#include "lab/bench/results/Baseline.h"
#include "lab/bench/results/ResultsFile.h"
#include "lab/bench/results/ResultsSaver.h"
#include "lab/bench/results/Tables.h"
#include "support/Log.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/ScopeExit.h>

namespace hunch::lab {

namespace {

class Bench {
public:
  Bench(const BenchSettings& settings, const Toolchain& toolchain, const Plan& plan, std::string work)
      : settings_(settings), toolchain_(toolchain), plan_(plan), work_(std::move(work)),
        results_{Setting::ofThisMachine(settings.version, toolchain)} {}

  Expected<bool> run(const std::optional<BenchResults>& baseline, const ResultsSaver& saver) {
    std::vector<OutputReader> readers;
    for (const Workload& workload : plan_.workloads) {
      Expected<OutputReader> reader = OutputReader::create(workload.timing);
      if (!reader) return reader.error();
      readers.push_back(std::move(*reader));
    }
    for (const Command& command : plan_.setup)
      if (const Outcome outcome = lab::run(command, {.seconds = settings_.timeout}); !outcome.exitedWith(0))
        return Error{fmt::format("The setup {}: {}\n{}", outcome.describeEnd(), command.words.back(),
                                 indent(outcome.out + outcome.err, "| "))};

    for (size_t i = 0; i < plan_.workloads.size(); ++i) {
      Expected<std::vector<Series>> series = measure(i, std::move(readers[i]));
      if (!series) return series.error();
      const Workload& workload = plan_.workloads[i];
      results_.programs.push_back(
          {workload.name, std::string(workload.timing.mode()), std::move(*series), plan_.runs == 0});
      show(results_.programs.back());
      if (const Expected<void> saved = saver.saveProgress(results_); !saved) return saved.error();
    }
    print(formatMeans(results_));
    const Expected<BaselineVerdict> verdict = baseline && !hasErrors_ ? compareWith(*baseline) : BaselineVerdict();
    const bool hasPassed = !hasErrors_ && verdict && !verdict->hasSlowdown;
    if (const Expected<void> saved = saver.saveFinal(results_, hasPassed && !verdict->hasUnsteadyRow); !saved)
      return saved.error();
    if (!verdict) return verdict.error();
    return hasPassed;
  }

private:
  Expected<BaselineVerdict> compareWith(const BenchResults& baseline) {
    if (baseline.setting.processor != results_.setting.processor)
      warn("the baseline is from another processor: " + baseline.setting.processor);
    Expected<BaselineVerdict> verdict = compareWithBaseline(results_, baseline, settings_.tolerance);
    if (verdict) print(verdict->table);
    return verdict;
  }

  Expected<std::vector<Series>> measure(size_t index, OutputReader reader) const {
    const Workload& workload = plan_.workloads[index];
    const std::string folder = fmt::format("{}/.program-{}", work_, index);
    std::filesystem::create_directories(folder);
    const Expected<PreparedWorkload> prepared =
        prepare(workload, folder, toolchain_, longestWarmUp(workload.timing, settings_.timeout));
    if (!prepared) return std::vector<Series>{{plan_.configurations.front(), "", {}, prepared.error().message}};
    const size_t programs = plan_.workloads.size();
    Rounds rounds(*prepared, toolchain_, std::move(reader), folder, settings_.timeout,
                  programs == 1 ? workload.name : fmt::format("[{}/{}] {}", index + 1, programs, workload.name));

    std::vector<Configuration> configurations = plan_.configurations;
    if (settings_.ablates || settings_.pricedBets != 0) {
      const Configuration& base = *std::ranges::find(plan_.configurations, false, &Configuration::isPeer);
      const Expected<RunLog> log = rounds.observe(base);
      if (!log) return std::vector<Series>{{base, prepared->commandFor(base).text(), {}, log.error().message}};
      if (settings_.ablates) llvm::append_range(configurations, makeAblations(base, *log));
      if (settings_.pricedBets != 0) llvm::append_range(configurations, makePricings(base, *log, settings_.pricedBets));
    }
    if (const Expected<void> chosen = keepChosen(configurations); !chosen) return chosen.error();
    return rounds.measure(configurations, plan_.runs);
  }

  /// With --only: those that it and --against name, and what they are compared with.
  Expected<void> keepChosen(std::vector<Configuration>& configurations) const {
    if (settings_.only.empty()) return {};
    Words kept;
    for (const std::string& name : llvm::concat<const std::string>(settings_.only, settings_.peers)) {
      const auto found =
          llvm::find_if(configurations, [&](const auto& each) { return each.name == name || each.name == "-" + name; });
      if (found == configurations.end())
        return Error{fmt::format("No configuration or optimization is named '{}'", name)};
      kept.insert(kept.end(), {found->name, found->reference});
    }
    std::erase_if(configurations, [&](const Configuration& each) {
      return each.role != Configuration::Role::Price && !llvm::is_contained(kept, each.name);
    });
    return {};
  }

  void show(const ProgramResults& program) {
    for (const Series& series : program.series) {
      if (series.error.empty()) continue;
      hasErrors_ = true;
      error(fmt::format("{} [{}]: {}{}", program.name, series.configuration.name, series.error,
                        series.command.empty() ? "" : "\nThe command was: " + series.command));
    }
    print(formatTable(program));
  }

  void print(const std::string& table) {
    if (table.empty() ||
        llvm::is_contained({settings_.jsonFile, settings_.csvFile, settings_.markdownFile, settings_.latexFile}, "-"))
      return;
    printLine(fmt::format("{}{}", std::exchange(hasPrinted_, true) ? "\n" : "", trim(table)));
  }

  const BenchSettings& settings_;
  const Toolchain& toolchain_;
  const Plan& plan_;
  const std::string work_;
  BenchResults results_;
  bool hasErrors_ = false;
  bool hasPrinted_ = false;
};

} // namespace

Expected<bool> runBench(const BenchSettings& settings, const Toolchain& toolchain) {
  std::optional<BenchResults> baseline;
  if (!settings.baselineFile.empty()) {
    Expected<BenchResults> read = readBenchResults(settings.baselineFile);
    if (!read) return read.error();
    baseline = std::move(*read);
  }
  const Expected<std::string> work = makeTemporaryFolder("hunch-bench");
  if (!work) return work.error();
  const llvm::scope_exit cleanUp([&] { removeFolder(*work); });
  const Expected<Plan> plan = makePlan(settings, *work, toolchain);
  if (!plan) return plan.error();
  const Expected<ResultsSaver> saver = ResultsSaver::open(settings, *plan);
  if (!saver) return saver.error();
  killCommandsOnInterrupt();
  return Bench(settings, toolchain, *plan, *work).run(baseline, *saver);
}

} // namespace hunch::lab
