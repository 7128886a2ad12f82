#include "lab/test/Verdict.h"

#include "lab/Files.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

constexpr size_t kShownErrorLines = 24;
/// Verifying the heap walks all of it, and the JDK starts with tens of thousands of objects there.
constexpr uint64_t kAllocationPeriodOnJdk = 1009;
/// A run with forced traps logs millions of them, and nothing here reads those.
constexpr std::string_view kForcedTrap = R"("reason":"forced")";

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }

template <class T>
const InModes<T>* findFor(const std::vector<InModes<T>>& directives, std::string_view mode) {
  const auto found = std::ranges::find_if(directives, [&](const auto& each) { return each.appliesTo(mode); });
  return found == directives.end() ? nullptr : &*found;
}

struct Run {
  Command command;
  Outcome outcome;

  /// The problem, then what helps to look into it.
  Error explain(std::string_view problem) const {
    return {fmt::format("{}\n{}repeat with: {}", problem,
                        indent(outcome.err + outcome.threadDump, "  | ", kShownErrorLines), command.text())};
  }
};

class Judge {
public:
  Judge(const Program& program, const TestSettings& settings, const Toolchain& toolchain)
      : program_(program), directives_(program.directives), settings_(settings), toolchain_(toolchain) {}

  Verdict judge(std::vector<const Mode*> modes) && {
    for (const Mode* mode : modes)
      if (const auto* skip = findFor(directives_.skips, mode->name)) verdict_.remark = skip->value;
    std::erase_if(modes, [&](const Mode* mode) { return findFor(directives_.skips, mode->name); });
    if (modes.empty()) return {.status = Verdict::Status::Skipped, .remark = verdict_.remark};
    verdict_.remark.clear();

    const Expected<void> ready = program_.error ? *program_.error : findReference();
    if (ready)
      runModes(modes);
    else
      verdict_.failures.push_back({"", ready.error().message});
    allowExpectedFailures(modes);
    if (!verdict_.failures.empty()) verdict_.status = Verdict::Status::Failed;
    return std::move(verdict_);
  }

private:
  Expected<void> findReference() {
    const std::string file = expectedOutputOf(program_);
    if (std::error_code error; fs::exists(file, error)) {
      const Expected<std::string> text = readFile(file);
      if (!text) return text.error();
      expectedOutput_ = normalizeText(*text);
      return {};
    }
    if (usesHotSpot() && !toolchain_.jdk) return toolchain_.jdk.error();
    reference_ = runReference("reference");
    expectedOutput_ = reference_->outcome.out;
    // Without this, a program that dies by mistake on its first line would pass by dying in the same way.
    if (reference_->outcome.exitedWith(directives_.exitStatus)) return {};
    return reference_->explain(fmt::format("{} {}", usesHotSpot() ? "on HotSpot it" : "in the interpreter it",
                                           describeWrongEnd(reference_->outcome)));
  }

  bool usesHotSpot() const { return settings_.comparesWithHotSpot && directives_.command.empty(); }

  Run runReference(const std::string& name) {
    if (!usesHotSpot()) return execute(commandFor(optionsOf(allModes().front()), name), "reference");
    // HotSpot's own sin, exp and so on differ in the last bit from the class library's.
    Command command = commandIn(name);
    command.words = {*toolchain_.jdk + "/bin/java", "-Xint", "-XX:+UnlockDiagnosticVMOptions", "-XX:-UseLibmIntrinsic"};
    for (const InModes<Words>& options : directives_.options)
      if (options.modes.empty()) append(command.words, options.value);
    append(command.words, program_.launchOnHotSpot);
    append(command.words, directives_.arguments);
    return execute(command, "reference");
  }

  void runModes(const std::vector<const Mode*>& modes) {
    std::vector<std::string> failures(modes.size());
    const auto runAt = [&](size_t index) {
      // A program that hangs would otherwise cost its time limit in every mode.
      if (!hasHung_) failures[index] = runMode(*modes[index]);
      if (findFor(directives_.expectedFailures, modes[index]->name)) hasHung_ = false;
    };
    runAt(0);
    parallelFor(modes.size() - 1, settings_.jobs, [&](size_t index) { runAt(index + 1); });
    for (size_t i = 0; i < modes.size(); ++i)
      if (!failures[i].empty()) verdict_.failures.push_back({std::string(modes[i]->name), failures[i]});
    // Agreement with the reference in every mode is evidence enough that the program is deterministic.
    if (hasDiffered_) checkDeterminism();
    if (!verdict_.reachedTier4) verdict_.reachedTier4 = reachedTier4ByForce_;
  }

  void checkDeterminism() {
    if (usesHotSpot() && !toolchain_.jdk) return;
    const Run first = reference_ ? *reference_ : runReference("reference");
    const Run second = runReference("second-reference");
    if (first.outcome.end != Outcome::End::Exited || second.outcome.end != Outcome::End::Exited) return;
    auto difference = describeFirstDifference(first.outcome.out, second.outcome.out, "first", "second");
    if (!difference && reference_ && !usesHotSpot())
      difference =
          describeFirstDifference(first.outcome.out, interpretedOutput_.value_or(first.outcome.out), "first", "second");
    if (!difference) return;
    verdict_.failures = {
        {"", second.explain("is nondeterministic: between two reference runs, its output " + *difference).message}};
  }

  /// Returns what was wrong, or nothing.
  std::string runMode(const Mode& mode) {
    if (!mode.has(Mode::kSweeps)) {
      const Expected<RunRecords> records = runAndCheck(mode, std::string(mode.name), {});
      return records ? "" : records.error().message;
    }
    unsigned count = 0;
    const auto runWith = [&](const Words& sites) -> Expected<std::vector<Event>> {
      const std::string name = fmt::format("{}-{}", mode.name, count++);
      Words options;
      if (sites.size() == 1) options.push_back("-XX:FailGuardsAt=" + sites[0]);
      if (sites.size() > 1) {
        const std::string list = fmt::format("{}/{}.sites", program_.folder, name);
        if (auto written = writeFile(list, fmt::format("{}\n", fmt::join(sites, "\n"))); !written)
          return written.error();
        options.push_back("-XX:FailGuardsAt=@" + list);
      }
      Expected<RunRecords> records = runAndCheck(mode, name, options);
      if (!records) return records.error();
      return std::move(records->events);
    };
    SweepResult result = sweep(runWith, settings_.sweepsEachSite);
    // The coverage is that of the plain sweep, if that runs too.
    if (const std::lock_guard lock(mutex_);
        mode.name == "sweep" || verdict_.guards.emitted + verdict_.calls.emitted == 0) {
      verdict_.guards = std::move(result.guards);
      verdict_.calls = std::move(result.calls);
    }
    return result.failure;
  }

  Expected<RunRecords> runAndCheck(const Mode& mode, const std::string& name, const Words& moreOptions) {
    const std::vector<Expectation> expectations = expectationsOf(mode);
    const bool needsEvents = mode.has(Mode::kSweeps) || std::ranges::any_of(expectations, &Expectation::needsEvents);
    const std::string statistics = fmt::format("{}/{}.json", program_.folder, name);
    const std::string events = statistics + "l";
    Words options = optionsOf(mode);
    append(options, moreOptions);
    if (mode.has(Mode::kUsesCache)) {
      const std::string cache = fmt::format("{}/{}.aot", program_.folder, name);
      Words writing = options;
      writing.push_back("-XX:AOTCacheOutput=" + cache);
      const Run training = execute(commandFor(writing, name + "-training"), mode.name);
      if (const std::optional<std::string> problem = compare(training.outcome))
        return training.explain("while it wrote the cache, " + *problem);
      options.push_back("-XX:AOTCache=" + cache);
    }
    options.push_back("-XX:StatsFile=" + statistics);
    if (needsEvents) options.push_back("-XX:EventLog=" + events);
    const Run run = execute(commandFor(options, name), mode.name);
    if (&mode == &allModes().front() && run.outcome.end == Outcome::End::Exited) interpretedOutput_ = run.outcome.out;
    if (const std::optional<std::string> problem = compare(run.outcome)) return run.explain(*problem);

    RunRecords records;
    Expected<Counters> counters = readStatistics(statistics);
    if (!counters)
      return run.explain("it left no statistics, so it may not have run on Hunch: " + counters.error().message);
    records.statistics = std::move(*counters);
    if (needsEvents) {
      Expected<std::vector<Event>> read = readEvents(events, kForcedTrap);
      if (!read) return run.explain(read.error().message);
      records.events = std::move(*read);
    }
    noteTier4(mode, records.statistics["compilations.by_tier.4"] > 0);
    Words unmet;
    for (const Expectation& expectation : expectations)
      if (const std::optional<std::string> objection = expectation.check(records))
        unmet.push_back(fmt::format("expected '{}', but {}", expectation.text, *objection));
    if (!unmet.empty()) return run.explain(fmt::format("{}", fmt::join(unmet, "\n")));
    return records;
  }

  /// -Xcomp compiles whatever runs, so it counts only where no mode that goes by heat has run.
  void noteTier4(const Mode& mode, bool isReached) {
    const std::lock_guard lock(mutex_);
    if (mode.options.find("-Xcomp") != std::string_view::npos) {
      if (isReached) reachedTier4ByForce_ = true;
    } else if (isReached || mode.options.find("-XX:-TieredCompilation") != std::string_view::npos) {
      verdict_.reachedTier4 = isReached || verdict_.reachedTier4.value_or(false);
    }
  }

  std::optional<std::string> compare(const Outcome& outcome) {
    Words problems;
    if (!outcome.exitedWith(directives_.exitStatus)) problems.push_back(describeWrongEnd(outcome));
    if (outcome.end == Outcome::End::Exited) {
      // A file of expected output may have been saved with other line ends, or without its last one.
      const std::string output = reference_ ? outcome.out : normalizeText(outcome.out);
      if (const auto difference = describeFirstDifference(expectedOutput_, output)) {
        problems.push_back("the output " + *difference);
        hasDiffered_ = true;
      }
    }
    if (problems.empty() && settings_.comparesErrors && reference_)
      if (const auto difference = describeFirstDifference(reference_->outcome.err, outcome.err))
        problems.push_back("the error output " + *difference);
    if (problems.empty()) return std::nullopt;
    return fmt::format("{}", fmt::join(problems, ", and "));
  }

  std::string describeWrongEnd(const Outcome& outcome) const {
    return outcome.describeEnd() +
           (outcome.end == Outcome::End::Exited ? fmt::format(" instead of {}", directives_.exitStatus) : "");
  }

  std::vector<Expectation> expectationsOf(const Mode& mode) const {
    std::vector<Expectation> expectations;
    if (!mode.claim.empty()) expectations.push_back(*parseClaim(mode.claim));
    for (const std::string& claim : settings_.claims) expectations.push_back(*parseClaim(claim));
    for (const InModes<Expectation>& each : directives_.expectations)
      if (each.appliesTo(mode.name)) expectations.push_back(each.value);
    return expectations;
  }

  Words optionsOf(const Mode& mode) const {
    // Mixing in the name gives each program its own schedule, and the same one in every shard.
    ModeSettings fit{.ownMethods = program_.ownMethods, .seed = settings_.seed};
    for (const unsigned char letter : fs::path(program_.path).filename().string()) fit.seed = (fit.seed * 31) + letter;
    if (!program_.isBare) fit.allocationPeriod = kAllocationPeriodOnJdk;
    Words options = optionsFor(mode, fit);
    if (usesHotSpot()) options.emplace_back("-XX:-UseLibmIntrinsic"); // As the reference has it.
    for (const InModes<Words>& each : directives_.options)
      if (each.appliesTo(mode.name)) append(options, each.value);
    append(options, settings_.options);
    return options;
  }

  /// Each run has an empty folder to itself, since the modes run side by side.
  Command commandIn(const std::string& name) const {
    Command command{.directory = fmt::format("{}/{}", program_.folder, name), .inputFile = directives_.input};
    std::error_code ignored; // The command then fails to start, and says why.
    fs::create_directories(command.directory, ignored);
    return command;
  }

  Command commandFor(const Words& options, const std::string& name) const {
    Command command = commandIn(name);
    const Words usual = {"{hunch}", "run", "{options}", "{program}"};
    const Words& pattern = directives_.command.empty() ? usual : directives_.command;
    for (const std::string& word : pattern) {
      if (word == "{options}")
        append(command.words, options);
      else if (word == "{program}")
        append(command.words, program_.launch);
      else
        command.words.push_back(word == "{hunch}" ? toolchain_.hunch : word);
    }
    append(command.words, directives_.arguments);
    if (!std::ranges::count(pattern, "{options}")) steerToHunch(command, options);
    return command;
  }

  /// For a command that starts `java` by itself.
  void steerToHunch(Command& command, const Words& options) const {
    const std::string home(trim(run({{toolchain_.hunch, "java-home"}}).out));
    Words quoted;
    for (const std::string& option : options)
      quoted.push_back(fmt::format("{0}{1}{0}", option.find('"') == std::string::npos ? '"' : '\'', option));
    const char* path = std::getenv("PATH");
    command.environment = {"JAVA_HOME=" + home, fmt::format("PATH={}/bin:{}", home, path ? path : ""),
                           fmt::format("JAVA_TOOL_OPTIONS={}", fmt::join(quoted, " "))};
    // The program is looked for on this process's PATH, not on the command's.
    if (command.words[0] == "java") command.words[0] = home + "/bin/java";
  }

  Run execute(const Command& command, std::string_view mode) {
    const Limits limits{.seconds = directives_.timeout > 0 ? directives_.timeout : settings_.timeout,
                        .residentBytes = settings_.memoryMiB << 20,
                        .asksForThreadDump = !program_.isBare};
    Run result{command, run(command, limits)};
    if (result.outcome.end == Outcome::End::TimedOut) hasHung_ = true;
    const std::lock_guard lock(mutex_);
    verdict_.seconds += result.outcome.seconds;
    verdict_.secondsByMode.emplace_back(mode, result.outcome.processorSeconds);
    return result;
  }

  void allowExpectedFailures(const std::vector<const Mode*>& modes) {
    std::vector<Verdict::Failure> surprises;
    for (const InModes<std::string>& expected : directives_.expectedFailures) {
      if (std::ranges::none_of(modes, [&](const Mode* mode) { return expected.appliesTo(mode->name); })) continue;
      if (std::erase_if(verdict_.failures, [&](const auto& failure) { return expected.appliesTo(failure.mode); }) > 0)
        verdict_.remark = "failed as expected: " + expected.value;
      else if (verdict_.failures.empty())
        surprises.push_back({"", "passed, though XFAIL says that it fails: " + expected.value});
    }
    verdict_.failures.insert(verdict_.failures.end(), surprises.begin(), surprises.end());
  }

  const Program& program_;
  const Directives& directives_;
  const TestSettings& settings_;
  const Toolchain& toolchain_;
  std::optional<Run> reference_; ///< Nothing if a file gives the output.
  std::string expectedOutput_;
  std::optional<std::string> interpretedOutput_;
  std::optional<bool> reachedTier4ByForce_;
  std::atomic<bool> hasHung_ = false;
  std::atomic<bool> hasDiffered_ = false;
  std::mutex mutex_;
  Verdict verdict_;
};

} // namespace

Verdict judge(const Program& program, std::span<const Mode* const> modes, const TestSettings& settings,
              const Toolchain& toolchain) {
  return Judge(program, settings, toolchain).judge({modes.begin(), modes.end()});
}

} // namespace hunch::lab
