#include "fuzz/reducer/Reducer.h"

#include "fuzz/reducer/Edits.h"
#include "lab/Files.h"
#include "lab/Modes.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "lab/test/Javac.h"
#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <unistd.h>
#include <unordered_set>

namespace hunch::fuzz {

namespace {

namespace fs = std::filesystem;

/// An edit often makes a loop endless, so a run gets only a few times as long as the original took.
lab::Limits limitsLike(const lab::Outcome& original, double timeout) {
  return {.seconds = std::min(timeout, (4 * original.seconds) + 0.25),
          .outputBytes = (4 * original.out.size()) + (1 << 20)};
}

Expected<bytecode::Assembly> compileJava(const std::string& file, const lab::Toolchain& toolchain,
                                         const std::string& folder) {
  if (!toolchain.jdk) return toolchain.jdk.error();
  const lab::Outcome compiled = lab::run({{*toolchain.jdk + "/bin/javac", "-XDstringConcat=inline", "-d",
                                           folder + "/classes", lab::sourceForJavac(file, folder)}});
  if (!compiled.exitedWith(0)) return Error{fmt::format("javac {}\n{}", compiled.describeEnd(), compiled.err)};
  std::vector<fs::path> classes;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder + "/classes", ignored))
    if (entry.is_regular_file()) classes.push_back(entry.path());
  // The first class with a main method is the one that runs.
  std::ranges::sort(classes, {},
                    [&](const fs::path& path) { return std::pair(path.stem() != fs::path(file).stem(), path); });
  bytecode::Assembly program{.platform = bytecode::Assembly::Platform::Jdk};
  for (const fs::path& path : classes) {
    const Expected<std::string> bytes = readFile(path);
    if (!bytes) return bytes.error();
    program.classes.push_back({.bytes = {bytes->begin(), bytes->end()}});
  }
  return program;
}

Words optionsInComment(std::string_view text) {
  const size_t at = text.find(kFailsWith);
  if (at == std::string_view::npos) return {};
  text.remove_prefix(at + kFailsWith.size());
  text = text.substr(0, text.find_first_of("\r\n"));
  Words options;
  for (text = lab::trim(text); !text.empty(); text = lab::trim(text.substr(options.back().size())))
    options.emplace_back(text.substr(0, text.find_first_of(" \t")));
  return options;
}

class Reducer {
public:
  Reducer(const ReduceSettings& settings, const lab::Toolchain& toolchain, std::string folder)
      : settings_(settings), toolchain_(toolchain), scratch_(std::move(folder)), options_(settings.options),
        jobs_(settings.jobs ? settings.jobs : lab::availableProcessors()),
        output_(settings.output.empty() ? fs::path(settings.file).replace_extension(".reduced.hasm").string()
                                        : settings.output) {}

  Expected<bool> run() {
    if (const Expected<void> checked = checkIsNoInput(output_, "--output", {&settings_.file, 1}); !checked)
      return checked.error();
    if (const Expected<void> loaded = load(); !loaded) return loaded.error();
    if (const Expected<bool> fails = findFailingOptions(); !fails || !*fails) return fails;
    const size_t original = program_.countInstructions();
    if (const Expected<void> saved = save(); !saved) return saved.error();
    for (size_t weight = SIZE_MAX; program_.weight() < weight || sharpenOptions();) {
      weight = program_.weight();
      for (const Edit edit : allEdits())
        if (const Expected<void> applied = applyEverywhere(edit); !applied) return applied.error();
    }
    if (isatty(STDERR_FILENO)) fmt::print(stderr, "\r\033[K");
    printLine(fmt::format("reduced from {} to {} instructions in {} trials: {}\nrepeat: {}", original,
                          program_.countInstructions(), trials_, output_,
                          hunchRun(toolchain_, options_ + Words{output_}).text()));
    return true;
  }

private:
  Expected<void> load() {
    const std::string& file = settings_.file;
    if (!hasExtension(file, ".hasm") && !hasExtension(file, ".java"))
      return Error{fmt::format("'{}' is neither a .hasm nor a .java file", file)};
    const Expected<std::string> text = readFile(file);
    if (!text) return text.error();
    const Expected<bytecode::Assembly> program = hasExtension(file, ".java")
                                                     ? compileJava(file, toolchain_, scratch_ / "javac")
                                                     : bytecode::assemble(*text, file);
    if (!program) return program.error();
    Expected<Listing> listing = Listing::of(*program);
    if (!listing) return Error{fmt::format("{}: {}", file, listing.error().message)};
    program_ = *std::move(listing);
    if (options_.empty()) options_ = optionsInComment(*text);
    return {};
  }

  std::string fileOf(size_t slot) const { return scratch_ / fmt::format("{}/Reduced.hasm", slot); }

  /// Also leaves the program in the slot's file.
  Expected<lab::Outcome> runReference(const Listing& program, size_t slot) const {
    const std::string text = program.text();
    if (const Expected<void> written = lab::writeFile(fileOf(slot), text); !written) return written.error();
    if (!settings_.comparesWithHotSpot)
      return lab::run(hunchRun(toolchain_, {"-Xint", fileOf(slot)}), referenceLimits_);
    const Expected<bytecode::Assembly> assembly = bytecode::assemble(text, fileOf(slot));
    if (!assembly) return assembly.error();
    const Expected<lab::Command> command =
        prepareHotSpotRun(toolchain_, *assembly, scratch_ / fmt::format("{}/classes", slot));
    if (!command) return command.error();
    return lab::run(*command, referenceLimits_);
  }

  lab::Outcome runSuspect(size_t slot) const {
    return lab::run(hunchRun(toolchain_, options_ + Words{fileOf(slot)}), suspectLimits_);
  }

  /// The options to try, if none were given.
  std::vector<Words> candidateOptions() const {
    if (!options_.empty()) return {options_};
    lab::ModeSettings fit;
    for (const Line& line : program_.lines)
      if (line.startsClass()) fit.ownMethods.push_back(fmt::format("{}::*", line.words().back()));
    std::vector<Words> candidates;
    for (const lab::Mode& mode : lab::allModes())
      if (!mode.options.empty()) candidates.push_back(lab::optionsFor(mode, fit));
    // No options come last: a run that compiles in the background may fail one time and not the next.
    candidates.emplace_back();
    return candidates;
  }

  Expected<bool> findFailingOptions() {
    referenceLimits_ = suspectLimits_ = {.seconds = settings_.timeout};
    const Expected<lab::Outcome> reference = runReference(program_, 0);
    const Expected<lab::Outcome> again = runReference(program_, 0);
    if (!reference || !again) return (reference ? again : reference).error();
    if (const std::optional<Fault> fault = findFault({.code = 0, .out = reference->out}, *again)) {
      printLine("Nothing to reduce: the reference must end with status 0 and the same output each time, but it " +
                fault->description);
      return false;
    }
    for (const Words& options : candidateOptions()) {
      options_ = options;
      const lab::Outcome suspect = runSuspect(0);
      const std::optional<Fault> fault = findFault(*reference, suspect);
      if (!fault) continue;
      if (suspect.exitedWith(1) && suspect.out.empty() &&
          !lab::run(hunchRun(toolchain_, options_ + Words{"-Xint", fileOf(0)})).exitedWith(0) &&
          !settings_.comparesWithHotSpot)
        return Error{"the options fail even in the interpreter: " + std::string(lab::trim(suspect.err))};
      printLine("fault: the run " + fault->description);
      isHang_ = fault->isHang;
      referenceLimits_ = limitsLike(*reference, settings_.timeout);
      suspectLimits_ = limitsLike(suspect, settings_.timeout);
      suspectLimits_.outputBytes = referenceLimits_.outputBytes;
      return true;
    }
    printLine("Nothing to reduce: the program agrees with the reference.");
    return false;
  }

  bool stillFails(const Listing& program, size_t slot) const {
    const Expected<lab::Outcome> reference = runReference(program, slot);
    if (!reference || !reference->exitedWith(0)) return false;
    const std::optional<Fault> fault = findFault(*reference, runSuspect(slot));
    if (!fault || fault->isHang != isHang_) return false;
    // An edit may have made the program print what differs from run to run, such as the time.
    const Expected<lab::Outcome> again = runReference(program, slot);
    return again && !findFault(*reference, *again);
  }

  /// Code may be left only because it keeps a method too large to inline, or times a collection or a forced trap.
  /// Returns whether the fault also shows with an option that makes such code needless.
  bool sharpenOptions() {
    // Each goes with the start of an option that must be there already.
    constexpr std::pair<std::string_view, const char*> kSharper[] = {{"", "-XX:-Inline"},
                                                                     {"-XX:CollectEvery=", "-XX:CollectEvery=1"},
                                                                     {"-XX:FailGuardsEvery=", "-XX:FailGuardsAt=*"}};
    for (const auto& [needed, option] : kSharper) {
      const auto isNeeded = [&](const std::string& word) { return word.starts_with(needed); };
      if (std::ranges::count(options_, option) != 0 || std::ranges::none_of(options_, isNeeded)) continue;
      options_.emplace_back(option);
      if (stillFails(program_, 0)) {
        rejected_.clear();
        return true;
      }
      options_.pop_back();
    }
    return false;
  }

  /// Walks the program, with as many edits on trial at a time as there are jobs, and keeps the first that works.
  Expected<void> applyEverywhere(Edit edit) {
    for (size_t line = 0; line < program_.lines.size();) {
      std::vector<std::pair<size_t, Listing>> candidates;
      for (; line < program_.lines.size() && candidates.size() < jobs_; ++line)
        for (Listing& candidate : edit(program_, line)) candidates.emplace_back(line, std::move(candidate));
      const std::optional<size_t> winner = findFirstFailing(candidates);
      if (!winner) continue;
      std::tie(line, program_) = std::move(candidates[*winner]);
      if (const Expected<void> saved = save(); !saved) return saved;
    }
    return {};
  }

  std::optional<size_t> findFirstFailing(std::vector<std::pair<size_t, Listing>>& candidates) {
    const size_t weight = program_.weight();
    std::mutex mutex;
    std::optional<size_t> winner;
    lab::parallelFor(candidates.size(), jobs_, [&](size_t index) {
      Listing& candidate = candidates[index].second;
      if (const std::scoped_lock lock(mutex); winner && *winner < index) return;
      if (!candidate.analyze() || candidate.weight() >= weight) return;
      const size_t hash = std::hash<std::string>()(candidate.text());
      if (const std::scoped_lock lock(mutex); rejected_.contains(hash)) return;
      const bool fails = stillFails(candidate, index);
      const std::scoped_lock lock(mutex);
      ++trials_;
      if (fails)
        winner = std::min(index, winner.value_or(index));
      else
        rejected_.insert(hash);
    });
    return winner;
  }

  Expected<void> save() const {
    if (isatty(STDERR_FILENO)) fmt::print(stderr, "\r\033[K{} instructions", program_.countInstructions());
    return lab::writeFile(output_, fmt::format("{}{}\n{}", kFailsWith, fmt::join(options_, " "), program_.text()));
  }

  const ReduceSettings& settings_;
  const lab::Toolchain& toolchain_;
  const ScratchFolder scratch_;
  Words options_;
  const unsigned jobs_;
  const std::string output_;

  Listing program_;
  bool isHang_ = false;
  lab::Limits referenceLimits_;
  lab::Limits suspectLimits_;
  std::unordered_set<size_t> rejected_;
  size_t trials_ = 0;
};

} // namespace

Expected<bool> reduce(const ReduceSettings& settings, const lab::Toolchain& toolchain) {
  Expected<std::string> folder = lab::makeTemporaryFolder("hunch-reduce");
  if (!folder) return folder.error();
  lab::killCommandsOnInterrupt();
  return Reducer(settings, toolchain, *std::move(folder)).run();
}

} // namespace hunch::fuzz
