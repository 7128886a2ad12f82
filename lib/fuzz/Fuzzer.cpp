#include "fuzz/Fuzzer.h"

#include "fuzz/generator/Generator.h"
#include "lab/Files.h"
#include "lab/Modes.h"
#include "lab/Parallel.h"
#include "lab/Records.h"
#include "support/Log.h"

#include <fmt/format.h>

#include <chrono>
#include <mutex>
#include <unistd.h>

namespace hunch::fuzz {

namespace {

constexpr std::string_view kCacheName = "code.aot";

/// What became of one program.
struct Verdict {
  std::optional<Fault> fault;
  std::string_view mode; ///< Where the fault showed.
  Words options;
  bool reachedTier4 = false;
  bool ranCachedCode = false;
  /// These two leave out the modes that force traps.
  bool trapped = false;
  bool rebuiltObject = false;
};

/// The periods vary, so that different guards fail and different allocations collect.
lab::ModeSettings modeSettingsFor(uint64_t seed) {
  constexpr uint64_t kPrimes[] = {3, 7, 13, 29, 61, 127, 251};
  constexpr uint64_t kAllocationsBetweenCollections = 100;
  return {.ownMethods = {"Main::*", "Node::*", "Right::*", "L*::*"},
          .guardPeriod = kPrimes[seed % std::size(kPrimes)],
          .allocationPeriod = kAllocationsBetweenCollections + (seed % 101),
          .seed = seed};
}

class Fuzzer {
public:
  Fuzzer(const FuzzSettings& settings, const lab::Toolchain& toolchain, std::vector<const lab::Mode*> modes,
         std::string folder)
      : settings_(settings), toolchain_(toolchain), modes_(std::move(modes)), scratch_(std::move(folder)) {}

  Expected<bool> run() {
    const auto start = std::chrono::steady_clock::now();
    lab::parallelFor(settings_.count, settings_.jobs ? settings_.jobs : lab::availableProcessors(), [&](size_t index) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      if (settings_.seconds > 0 && elapsed.count() > settings_.seconds) return;
      if (const std::scoped_lock lock(mutex_); error_) return;
      const Expected<void> tried = tryProgram(settings_.seed + index);
      if (const std::scoped_lock lock(mutex_); !tried) error_ = tried.error();
    });
    showProgress("");
    if (error_) return *error_;
    printLine(fmt::format("{} reached tier 4, {} trapped, {} rebuilt an object, {} ran cached code", reachedTier4_,
                          trapped_, rebuiltObject_, ranCachedCode_));
    printLine(fmt::format("{} passed, {} failed", passed_, failed_));
    return failed_ == 0;
  }

private:
  static void showProgress(const std::string& text) {
    if (isatty(STDERR_FILENO)) fmt::print(stderr, "\r\033[K{}", text);
  }

  Expected<void> tryProgram(uint64_t seed) {
    const std::string text = fmt::format(".version 1\n.platform {}\n\n{}",
                                         settings_.comparesWithHotSpot ? "jdk" : "bare", generateProgram(seed));
    const ScratchFolder folder(scratch_ / std::to_string(seed));
    const Expected<Verdict> verdict = judge(text, seed, folder);
    if (!verdict) return verdict.error();

    const std::scoped_lock lock(mutex_);
    reachedTier4_ += verdict->reachedTier4;
    ranCachedCode_ += verdict->ranCachedCode;
    trapped_ += verdict->trapped;
    rebuiltObject_ += verdict->rebuiltObject;
    ++(verdict->fault ? failed_ : passed_);
    if (verdict->fault) return save(text, seed, *verdict);
    showProgress(fmt::format("{} of {}", passed_ + failed_, settings_.count));
    return {};
  }

  Expected<lab::Command> referenceCommand(const std::string& text, const std::string& file,
                                          const ScratchFolder& folder) {
    if (!settings_.comparesWithHotSpot) return hunchRun(toolchain_, {"-Xint", file});
    const Expected<bytecode::Assembly> program = bytecode::assemble(text, file);
    return program ? prepareHotSpotRun(toolchain_, *program, folder / "classes") : program.error();
  }

  Expected<Verdict> judge(const std::string& text, uint64_t seed, const ScratchFolder& folder) {
    const std::string file = folder / "Main.hasm";
    const std::string statistics = folder / "stats.json";
    if (const Expected<void> written = lab::writeFile(file, text); !written) return written.error();
    const Expected<lab::Command> command = referenceCommand(text, file, folder);
    if (!command) return command.error();
    const lab::Limits limits{.seconds = settings_.timeout};
    const lab::Outcome reference = lab::run(*command, limits);

    Verdict verdict{.mode = "reference", .options = {"-Xint"}};
    // Every generated program ends well, so if not, the generator or the reference is at fault.
    verdict.fault = findFault({.code = 0, .out = reference.out}, reference);
    for (const lab::Mode* mode : modes_) {
      if (verdict.fault) break;
      if (mode == lab::allModes().data() && !settings_.comparesWithHotSpot) continue;
      verdict.mode = mode->name;
      verdict.options = lab::optionsFor(*mode, modeSettingsFor(seed)) + memoryOptionsFor(seed) + settings_.options;
      if (mode->has(lab::Mode::kUsesCache)) {
        // One file serves both ways, so these options fail again when they are run twice.
        const std::string cache = folder / kCacheName;
        verdict.options =
            verdict.options + Words{"-XX:FailGuardsAt=*", "-XX:AOTCache=" + cache, "-XX:AOTCacheOutput=" + cache};
        verdict.fault = findFault(reference, lab::run(hunchRun(toolchain_, verdict.options + Words{file}), limits));
        if (verdict.fault) break;
      }
      const Words arguments = verdict.options + Words{"-XX:StatsFile=" + statistics, file};
      verdict.fault = findFault(reference, lab::run(hunchRun(toolchain_, arguments), limits));
      if (verdict.fault) break;

      Expected<lab::Counters> counters = lab::readStatistics(statistics);
      if (!counters) return counters.error();
      if ((*counters)["compilations.bailouts"] > 0) verdict.fault = {false, "could not compile a method"};
      verdict.reachedTier4 |= (*counters)["compilations.by_tier.4"] > 0;
      verdict.ranCachedCode |= (*counters)["compilations.from_cache"] > 0;
      // Code that was compiled with no profile traps whatever the program does.
      if (mode->has(lab::Mode::kForcesTraps) || mode->options.find("-Xcomp") != std::string_view::npos) continue;
      verdict.trapped |= (*counters)["deoptimizations.total"] > 0;
      verdict.rebuiltObject |= (*counters)["deoptimizations.objects_rebuilt"] > 0;
    }
    return verdict;
  }

  Expected<void> save(const std::string& text, uint64_t seed, Verdict verdict) {
    const std::string path = fmt::format("{}/Seed{}.hasm", settings_.failureFolder, seed);
    // The scratch folder goes, and the cache with it.
    for (std::string& option : verdict.options)
      if (option.ends_with(kCacheName)) option = fmt::format("{}={}.aot", option.substr(0, option.find('=')), path);
    const std::string header =
        fmt::format("; Generated from the seed {}.\n{}{}\n", seed, kFailsWith, fmt::join(verdict.options, " "));
    showProgress("");
    printLine(fmt::format("FAIL seed {}: the mode {} {}\n  saved as {}\n  repeat: {}", seed, verdict.mode,
                          verdict.fault->description, path,
                          hunchRun(toolchain_, verdict.options + Words{path}).text()));
    return lab::writeFile(path, header + text);
  }

  const FuzzSettings& settings_;
  const lab::Toolchain& toolchain_;
  const std::vector<const lab::Mode*> modes_;
  const ScratchFolder scratch_;

  std::mutex mutex_;
  std::optional<Error> error_;
  size_t passed_ = 0;
  size_t failed_ = 0;
  size_t reachedTier4_ = 0;
  size_t ranCachedCode_ = 0;
  size_t trapped_ = 0;
  size_t rebuiltObject_ = 0;
};

} // namespace

Expected<bool> runFuzzer(const FuzzSettings& settings, const lab::Toolchain& toolchain) {
  std::vector<const lab::Mode*> modes;
  for (const std::string& name : settings.modes) {
    modes.push_back(lab::findMode(name));
    if (!modes.back()) return Error{fmt::format("'{}' is none of the modes {}", name, lab::listModeNames())};
  }
  for (const lab::Mode& mode : lab::allModes())
    if (settings.modes.empty() && (!mode.has(lab::Mode::kSweeps) || mode.has(lab::Mode::kUsesCache)))
      modes.push_back(&mode);
  Expected<std::string> folder = lab::makeTemporaryFolder("hunch-fuzz");
  if (!folder) return folder.error();
  lab::killCommandsOnInterrupt();
  return Fuzzer(settings, toolchain, std::move(modes), *std::move(folder)).run();
}

} // namespace hunch::fuzz
