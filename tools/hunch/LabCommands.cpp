// The commands that run programs as child processes: their options, and nothing of their work.
#include "Commands.h"
#include "fuzz/Blame.h"
#include "fuzz/Fuzzer.h"
#include "fuzz/generator/Generator.h"
#include "fuzz/reducer/Reducer.h"
#include "jdk/boot/Installation.h"
#include "lab/Modes.h"
#include "lab/RunArguments.h"
#include "lab/bench/Bench.h"
#include "lab/report/MakeReport.h"
#include "lab/test/Suite.h"
#include "support/Log.h"

#include <CLI/CLI.hpp>

#include "lab/Text.h"
#include "support/files/FileNames.h"
#include <filesystem>

namespace hunch::tool {
namespace {

/// As in `hunch bench`, a program in Lox or Scheme needs no --vm.
lab::Toolchain findToolchainFor(const CLI::Option& vm, std::string_view program) {
  lab::Toolchain toolchain = findToolchain();
  if (vm)
    toolchain.vm = lab::splitWords(vm.as<std::string>());
  else if (const std::optional<std::string> launcher = toolchain.launcherFor(program))
    toolchain.vm = {*launcher};
  return toolchain;
}

const CLI::Option* addVmOption(CLI::App& command) {
  return command.add_option("--vm")
      ->description("A program that embeds Hunch, to run in place of `hunch run`")
      ->type_name("CMD");
}

int statusOf(const Expected<bool>& succeeded) {
  if (!succeeded) error(succeeded.error().message);
  return succeeded ? !*succeeded : kWrongCall;
}

CLI::Option* addRepeatable(CLI::App& command, const char* names, lab::Words& values, const char* type,
                           const std::string& help) {
  return command.add_option(names, values, help)->allow_extra_args(false)->type_name(type);
}

void addFuzzCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<fuzz::FuzzSettings>();
  CLI::App& command = *app.add_subcommand("fuzz", "Generate programs, and compare the modes on them");
  command.add_option("--seed", settings->seed, "That of the first program; the others count up (default: 1)")
      ->check(CLI::NonNegativeNumber);
  command.add_option("--count", settings->count, "Programs to run (default: 100)")->check(CLI::PositiveNumber);
  command.add_option("--seconds", settings->seconds, "Start no program after this long")->check(CLI::PositiveNumber);
  command.add_option("-m,--mode", settings->modes, "Only this mode: " + lab::listModeNames())->delimiter(',');
  command.add_option("-J,--option", settings->options, "An option for every mode, as in -J-XX:-Inline");
  command.add_flag("--hotspot", settings->comparesWithHotSpot,
                   "Run on the JDK, and compare with HotSpot's interpreter");
  command.add_option("--save", settings->failureFolder, "The folder for programs that fail")->capture_default_str();
  command.add_option("-j,--jobs", settings->jobs, "Programs at a time (default: one for each processor)");
  command.add_option("--timeout", settings->timeout, "Seconds for each run (default: 60)")->check(CLI::PositiveNumber);
  const CLI::Option* prints = command.add_flag("--print")->description("Print the seed's program, and run nothing");
  command.callback([settings, prints, &status] {
    status =
        *prints ? print(fuzz::generateProgram(settings->seed)) : statusOf(fuzz::runFuzzer(*settings, findToolchain()));
  });
}

void addBlameCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<fuzz::BlameSettings>();
  CLI::App& command = *app.add_subcommand("blame", "Find the method, pass and speculation behind a wrong result");
  command.add_option("run-args", settings->options, "After --, the words of a `hunch run` that goes wrong")->required();
  command.add_option("--timeout", settings->timeout, "Seconds for each run (default: 60)")->check(CLI::PositiveNumber);
  command.callback([settings, vm = addVmOption(command), &status] {
    const size_t options = lab::countOptions(settings->options);
    settings->program.assign(settings->options.begin() + options, settings->options.end());
    settings->options.resize(options);
    status =
        statusOf(fuzz::blame(*settings, findToolchainFor(*vm, settings->program.empty() ? "" : settings->program[0])));
  });
}

void addReduceCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<fuzz::ReduceSettings>();
  CLI::App& command = *app.add_subcommand("reduce", "Shrink a program that goes wrong to a small test");
  command.add_option("file", settings->file, "A .hasm, .java, .lox or .scm program, or any for --vm")
      ->required()
      ->check(CLI::ExistingFile);
  command.add_option("options", settings->options, "After --, the options that it fails with (default: search)");
  command.add_option("-o,--output", settings->output, "Where to write the result (default: NAME.reduced.hasm)");
  command.add_flag("--hotspot", settings->comparesWithHotSpot, "Compare with HotSpot's interpreter, not with Hunch's");
  command.add_option("-j,--jobs", settings->jobs, "Trials at a time (default: one for each processor)");
  command.add_option("--timeout", settings->timeout, "Seconds for each run (default: 60)")->check(CLI::PositiveNumber);
  command.callback([settings, vm = addVmOption(command), &status] {
    status = statusOf(fuzz::reduce(*settings, findToolchainFor(*vm, settings->file)));
  });
}

void addTestCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<lab::TestSettings>();
  CLI::App& test = *app.add_subcommand("test", "Run programs in every mode, and compare the results");
  test.add_option("paths", settings->paths, ".java, .hasm and .hunchtest files, or folders of them")->required();
  addRepeatable(test, "-f,--filter", settings->filters, "TEXT", "Only the programs whose path holds this");
  addRepeatable(test, "-m,--mode", settings->modes, "MODE", "Only this mode: " + lab::listModeNames())->delimiter(',');
  addRepeatable(test, "--skip-mode", settings->skippedModes, "MODE", "Every mode but this")->delimiter(',');
  addRepeatable(test, "-J,--option", settings->options, "OPTION", "An option for every run, as in -J-XX:-Inline");
  addRepeatable(test, "--stats", settings->claims, "CLAIM",
                "A claim about every run, as in 'compilations.bailouts == 0'");
  test.add_option("--shard", settings->shard, "Only the Ith of each N programs, counting from 1")->type_name("I/N");
  test.add_option("--junit", settings->junitFile, "Write the results as JUnit XML")->type_name("FILE");
  test.add_option("-j,--jobs", settings->jobs, "Runs at a time (default: one for each processor)");
  test.add_option("--timeout", settings->timeout, "Seconds for each run (default: 60)")->check(CLI::PositiveNumber);
  test.add_option("--memory", settings->memoryMiB, "MiB that a run may have resident (default: no limit)");
  test.add_option("--seed", settings->seed, "Chooses the thresholds of the mode 'random' (default: 1)");
  test.add_flag("--hotspot", settings->comparesWithHotSpot, "Take expected output from HotSpot's interpreter");
  test.add_flag("--stderr", settings->comparesErrors, "Compare the error output with the reference run's too");
  test.add_flag("--sweep-each", settings->sweepsEachSite, "Give each guard and call of the sweep a run of its own");
  test.add_option("--min-guard-coverage", settings->leastGuardCoverage, "The percentage of reached guards to fail")
      ->check(CLI::Range(0.0, 100.0));
  test.add_option("--work", settings->workFolder, "Where to keep the files of failed runs")->type_name("DIR");
  test.add_option("--vm", settings->vm, "Test another build's hunch")->check(CLI::ExistingFile);
  test.add_flag("--list", settings->onlyLists, "Print the programs, and run none");
  test.add_flag("-v,--verbose", settings->isVerbose, "Print times and coverage for each program");
  test.callback([settings, &status] { status = statusOf(lab::runTestSuite(*settings, findToolchain())); });
}

void addBenchCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<lab::BenchSettings>();
  settings->version = HUNCH_VERSION;
  CLI::App& bench = *app.add_subcommand("bench", "Measure a program or a suite, and what each optimization buys it");
  constexpr size_t kMostCount = 1'000'000;
  lab::Timing& timing = settings->timing;
  bench.add_option("run-args", settings->arguments, "After --, the words of a `hunch run`, or a .lox or .scm file");
  bench.add_option("--suite", settings->suiteFile, "Run the programs and configurations of this file")
      ->type_name("FILE");
  addRepeatable(bench, "-f,--filter", settings->filters, "TEXT", "Only the suite's programs whose names hold this");
  bench.add_option("--method", timing.method, "Time calls of this static method, not the whole process")
      ->type_name("CLASS::NAME");
  bench.add_option("--setup", timing.setup, "Call this static method once before those calls")
      ->type_name("CLASS::NAME");
  addRepeatable(bench, "--param", settings->parameters, "FIELD=A,B",
                "Time the method with each value in this static field");
  bench.add_option("--seconds", timing.seconds, "How long each run calls it once it is steady (default: 1)")
      ->check(CLI::Range(0.0, lab::kMostSeconds));
  bench.add_option("--max-warm-up", timing.maxWarmUp, "Further seconds that a run may wait for that (default: 30)")
      ->check(CLI::Range(0.0, lab::kMostSeconds));
  bench.add_option("--iterations", timing.iterations, "The least batches of calls in the steady state (default: 10)")
      ->check(CLI::Range(size_t{2}, kMostCount));
  bench.add_option("--pattern", timing.pattern, "Read iteration times from the output: this pattern's first group")
      ->type_name("REGEX");
  bench.add_option("--unit", timing.unit, "Of those times: ns, us, ms (the default) or s");
  bench.add_option("--ignore", timing.ignored, "Lines of output that may differ between runs")->type_name("REGEX");
  bench
      .add_option("-n,--runs", settings->runs,
                  "Processes for each configuration (default: 10, and more if it is noisy)")
      ->check(CLI::Range(size_t{1}, kMostCount));
  bench.add_option("--timeout", settings->timeout, "Seconds for each run (default: 600)")->check(CLI::PositiveNumber);
  bench.add_flag("--ablate", settings->ablates, "Turn each optimization off in turn");
  bench.add_option("--price", settings->pricedBets, "Drop each of the N hottest bets in turn")
      ->type_name("N")
      ->check(CLI::Range(size_t{0}, lab::kMostConfigurations));
  addRepeatable(bench, "--against", settings->peers, "CMD", "Add another VM, as in --against 'java -XX:+UseSerialGC'");
  addRepeatable(bench, "--config", settings->configurations, "NAME=OPTIONS",
                "Add a configuration; two or more replace the default");
  addRepeatable(bench, "--sweep", settings->sweeps, "FLAG=A,B", "One configuration for each value");
  addRepeatable(bench, "--only", settings->only, "NAME", "Only this configuration or ablation")->delimiter(',');
  addRepeatable(bench, "-J,--option", settings->options, "OPTION", "An option for every configuration of Hunch");
  bench.add_option("--vm", settings->vm, "A program that embeds Hunch, to run in place of `hunch run`")
      ->type_name("CMD");
  bench.add_option("--json", settings->jsonFile, "Write every sample here; - for the standard output")
      ->type_name("FILE");
  bench.add_option("--csv", settings->csvFile, "Write the table here; - for the standard output")->type_name("FILE");
  bench.add_option("--markdown", settings->markdownFile, "Write one table of all results as Markdown")
      ->type_name("FILE");
  bench.add_option("--latex", settings->latexFile, "Write it for LaTeX")->type_name("FILE");
  bench.add_option("--baseline", settings->baselineFile, "Exit with 1 on a slowdown from this earlier --json")
      ->type_name("FILE");
  bench.add_option("--tolerance", settings->tolerance, "The percentage of slowdown to allow (default: 10)")
      ->check(CLI::NonNegativeNumber);
  bench.callback([settings, &status] { status = statusOf(lab::runBench(*settings, findToolchain())); });
}

void addReportCommand(CLI::App& app, int& status) {
  const auto settings = std::make_shared<lab::ReportSettings>();
  CLI::App& report = *app.add_subcommand("report", "Explain an event log: as text, a page or a Perfetto trace");
  report.add_option("events", settings->inputs, "The file of -XX:EventLog, one of `hunch bench --json`, or both")
      ->required();
  report.add_option("-o,--output", settings->pageFile, "Write a page that works offline")->type_name("F.html");
  report.add_option("--trace", settings->traceFile, "Write a trace for Perfetto")->type_name("F.json");
  report.add_option("--collapsed", settings->collapsedFile, "Write the stacks for other flame graph tools")
      ->type_name("FILE");
  report.add_option("--markdown", settings->markdownFile, "Write a bench result's tables as Markdown")
      ->type_name("FILE");
  report.add_option("--latex", settings->latexFile, "Write them for LaTeX")->type_name("FILE");
  report.add_flag("--diff", settings->compares, "Say what has changed from the first event log to the second");
  addRepeatable(report, "--program", settings->libraries.program, "NAME",
                "A package, class, jar or folder that is the program's own");
  addRepeatable(report, "--library", settings->libraries.libraries, "NAME",
                "One whose time goes to the lines that call it");
  report.add_option("--source-path", settings->sourcePath, "Folders with the sources, for the page")
      ->delimiter(':')
      ->allow_extra_args(false)
      ->type_name("P");
  report.add_option("--top", settings->most, "Entries in each section (default: 5)")->check(CLI::PositiveNumber);
  report.add_flag("--ledger", settings->printsLedger, "Print every bet, call and allocation too");
  report.callback([settings, &status] {
    const Expected<void> made = lab::makeReport(*settings, findToolchain());
    status = statusOf(made ? Expected<bool>(true) : made.error());
  });
}

} // namespace

lab::Toolchain findToolchain() {
  std::error_code ignored;
  const Expected<std::string> home = jdk::findJdk();
  return {std::filesystem::canonical("/proc/self/exe", ignored), home, home ? jdk::versionOfJdk(*home) : ""};
}

void addLabCommands(CLI::App& app, int& status) {
  addFuzzCommand(app, status);
  addBlameCommand(app, status);
  addReduceCommand(app, status);
  addTestCommand(app, status);
  addBenchCommand(app, status);
  addReportCommand(app, status);
}

} // namespace hunch::tool
