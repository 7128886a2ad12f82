#include "fuzz/reducer/Reducer.h"

#include "fuzz/reducer/Edits.h"
#include "lab/Files.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "lab/test/Javac.h"
#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include "fuzz/reducer/Symptom.h"
#include "fuzz/reducer/TextReducer.h"
#include <algorithm>
#include <filesystem>
#include <mutex>
#include <unistd.h>
#include <unordered_set>

namespace hunch::fuzz {

namespace {

namespace fs = std::filesystem;

Expected<bytecode::Assembly> compileJava(const std::string& file, const lab::Toolchain& toolchain,
                                         const std::string& folder) {
  if (!toolchain.jdk) return toolchain.jdk.error();
  const lab::Outcome compiled =
      lab::run({{*toolchain.jdk + "/bin/javac", "-XDstringConcat=inline", "-cp", toolchain.speculationJar(), "-d",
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
      : settings_(settings), toolchain_(toolchain), scratch_(std::move(folder)),
        symptom_(settings, toolchain, scratch_, "Reduced.hasm"),
        jobs_(settings.jobs ? settings.jobs : lab::availableProcessors()),
        output_(settings.output.empty() ? fs::path(settings.file).replace_extension(".reduced.hasm").string()
                                        : settings.output) {}

  Expected<bool> run() {
    if (const Expected<void> checked = checkIsNoInput(output_, "--output", {&settings_.file, 1}); !checked)
      return checked.error();
    if (const Expected<void> loaded = load(); !loaded) return loaded.error();
    if (const Expected<bool> fails = symptom_.find(program_.text(), ownMethods()); !fails || !*fails) return fails;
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
                          hunchRun(toolchain_, symptom_.options + Words{output_}).text()));
    return true;
  }

private:
  Expected<void> load() {
    const std::string& file = settings_.file;
    if (!hasExtension(file, ".hasm") && !hasExtension(file, ".java"))
      return Error{fmt::format("'{}' is neither a .hasm nor a .java file; name its language with --vm", file)};
    const Expected<std::string> text = readFile(file);
    if (!text) return text.error();
    const Expected<bytecode::Assembly> program = hasExtension(file, ".java")
                                                     ? compileJava(file, toolchain_, scratch_ / "javac")
                                                     : bytecode::assemble(*text, file);
    if (!program) return program.error();
    Expected<Listing> listing = Listing::of(*program);
    if (!listing) return Error{fmt::format("{}: {}", file, listing.error().message)};
    program_ = *std::move(listing);
    if (symptom_.options.empty()) symptom_.options = optionsInComment(*text);
    return {};
  }

  Words ownMethods() const {
    Words patterns;
    for (const Line& line : program_.lines)
      if (line.startsClass()) patterns.push_back(fmt::format("{}::*", line.words().back()));
    return patterns;
  }

  bool sharpenOptions() {
    if (!symptom_.sharpenOptions(program_.text())) return false;
    rejected_.clear();
    return true;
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
      const bool fails = symptom_.showsIn(candidate.text(), index);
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
    return lab::writeFile(output_,
                          fmt::format("{}{}\n{}", kFailsWith, fmt::join(symptom_.options, " "), program_.text()));
  }

  const ReduceSettings& settings_;
  const lab::Toolchain& toolchain_;
  const ScratchFolder scratch_;
  Symptom symptom_;
  const unsigned jobs_;
  const std::string output_;

  Listing program_;
  std::unordered_set<size_t> rejected_;
  size_t trials_ = 0;
};

} // namespace

Expected<bool> reduce(const ReduceSettings& settings, const lab::Toolchain& toolchain) {
  Expected<std::string> folder = lab::makeTemporaryFolder("hunch-reduce");
  if (!folder) return folder.error();
  lab::killCommandsOnInterrupt();
  const bool isBytecode = hasExtension(settings.file, ".hasm") || hasExtension(settings.file, ".java");
  if (!toolchain.vm.empty() && !isBytecode) return reduceText(settings, toolchain, ScratchFolder(*std::move(folder)));
  return Reducer(settings, toolchain, *std::move(folder)).run();
}

} // namespace hunch::fuzz
