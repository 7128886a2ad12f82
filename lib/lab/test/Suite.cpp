#include "lab/test/Suite.h"

#include "lab/Files.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "lab/test/Report.h"
#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/OutputFile.h"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <set>
#include <unistd.h>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;
using Status = Verdict::Status;

bool isProgram(const std::string& path) {
  return hasExtension(path, ".java") || hasExtension(path, ".hasm") || hasExtension(path, kDirectiveFileSuffix);
}

/// Without its output beside it, a file of Scheme in a suite's folder may as well be another test's input.
bool isSchemeTest(const std::string& path) {
  std::error_code ignored;
  return hasExtension(path, ".scm") && fs::exists(expectedOutputOf({.path = path}), ignored) &&
         !fs::exists(fs::path(path).replace_extension(kDirectiveFileSuffix), ignored);
}

Expected<Words> findProgramsUnder(const std::string& path) {
  Words found;
  std::error_code error;
  if (fs::is_directory(path, error)) {
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      const std::string name = entry->path().filename();
      if (std::error_code ignored; name == "Inputs" || name.starts_with('.'))
        entry.disable_recursion_pending();
      else if ((isProgram(name) || isSchemeTest(entry->path())) && !entry->is_directory(ignored))
        found.push_back(entry->path().lexically_normal());
    }
  } else if (!error && (isProgram(path) || hasExtension(path, ".scm"))) {
    found.push_back(fs::path(path).lexically_normal());
  }
  if (error) return Error{fmt::format("Cannot read '{}': {}", path, error.message())};
  if (!found.empty()) return found;
  return Error{
      fmt::format("There is no test at '{}': a test is a .java, .hasm, .scm or {} file", path, kDirectiveFileSuffix)};
}

/// Sorted by path, without a file that two paths lead to twice, and without what another test lists as its SOURCES.
Expected<std::vector<Program>> findPrograms(const Words& paths) {
  std::set<std::string> sorted;
  for (const std::string& path : paths) {
    const Expected<Words> found = findProgramsUnder(path);
    if (!found) return found.error();
    sorted.insert(found->begin(), found->end());
  }
  const auto identify = [](const std::string& path) {
    std::error_code ignored;
    return (fs::weakly_canonical(fs::absolute(path).parent_path(), ignored) / fs::path(path).filename()).string();
  };
  std::vector<Program> programs;
  std::set<std::string> seen;
  std::set<std::string> helpers;
  for (const std::string& path : sorted) {
    if (!seen.insert(identify(path)).second) continue;
    Program& program = programs.emplace_back(Program{.path = path});
    if (Expected<Directives> directives = readDirectives(path))
      program.directives = std::move(*directives);
    else
      program.error = directives.error();
    for (const std::string& source : program.directives.sources)
      if (identify(source) != identify(path)) helpers.insert(identify(source));
  }
  std::erase_if(programs, [&](const Program& program) {
    return program.directives.sources.empty() && helpers.contains(identify(program.path));
  });
  return programs;
}

Expected<std::vector<Program>> selectPrograms(const TestSettings& settings) {
  unsigned index = 1;
  unsigned count = 1;
  const auto [left, right] = llvm::StringRef(settings.shard).split('/');
  if (!settings.shard.empty() &&
      (left.getAsInteger(10, index) || right.getAsInteger(10, count) || index < 1 || index > count))
    return Error{fmt::format("Bad shard '{}': expected I/N, with I from 1 to N", settings.shard)};

  Expected<std::vector<Program>> programs = findPrograms(settings.paths);
  if (!programs) return programs;
  std::erase_if(*programs, [&](const Program& program) {
    const auto occurs = [&](const std::string& filter) { return program.path.find(filter) != std::string::npos; };
    return !settings.filters.empty() && std::ranges::none_of(settings.filters, occurs);
  });
  if (programs->empty()) return Error{fmt::format("No test's path holds '{}'", fmt::join(settings.filters, "' or '"))};
  std::vector<Program> dealt;
  for (size_t i = index - 1; i < programs->size(); i += count) dealt.push_back(std::move((*programs)[i]));
  return dealt;
}

Expected<std::vector<const Mode*>> selectModes(const TestSettings& settings) {
  for (const Words* names : {&settings.modes, &settings.skippedModes})
    for (const std::string& name : *names)
      if (!findMode(name)) return Error{fmt::format("Unknown mode '{}': the modes are {}", name, listModeNames())};
  std::vector<const Mode*> modes;
  for (const Mode& mode : allModes())
    if ((settings.modes.empty() || std::ranges::count(settings.modes, mode.name)) &&
        !std::ranges::count(settings.skippedModes, mode.name))
      modes.push_back(&mode);
  if (modes.empty()) return Error{"No mode is left to run"};
  return modes;
}

/// A new folder, so that no file of the user's or of another run is ever touched.
Expected<std::string> makeWorkFolder(const std::string& parent) {
  if (parent.empty()) return makeTemporaryFolder("hunch-test");
  std::error_code ignored;
  fs::create_directories(parent, ignored);
  return makeTemporaryFolder(fs::absolute(fs::path(parent) / "hunch-test").string());
}

void showProgress(std::string_view text) { writeFully(STDERR_FILENO, text); }

/// All that the tests name, for an output not to replace.
Words inputsOf(const std::vector<Program>& programs) {
  Words inputs;
  for (const Program& program : programs) {
    const Directives& directives = program.directives;
    inputs.insert(inputs.end(), {program.path, expectedOutputOf(program), directives.input, directives.jar});
    inputs.insert(inputs.end(), directives.classPath.begin(), directives.classPath.end());
  }
  return inputs;
}

void skipForOtherJdks(Directives& directives, llvm::StringRef version) {
  unsigned number = 0;
  if (version.consumeInteger(10, number)) return; // With no JDK, the build says so.
  if (number < directives.oldestJdk)
    directives.skips.push_back({{}, fmt::format("it needs JDK {} or later", directives.oldestJdk)});
  if (number > directives.newestJdk)
    directives.skips.push_back({{}, fmt::format("it needs JDK {} or earlier", directives.newestJdk)});
}

std::vector<Verdict> runPrograms(std::vector<Program>& programs, const std::vector<const Mode*>& modes,
                                 const TestSettings& settings, const Toolchain& toolchain) {
  std::vector<Program*> wanted;
  for (Program& program : programs) {
    skipForOtherJdks(program.directives, toolchain.jdkVersion);
    if (std::ranges::none_of(program.directives.skips, [](const auto& skip) { return skip.modes.empty(); }))
      wanted.push_back(&program);
  }
  showProgress(fmt::format("{} programs, {} modes, {} jobs\n", programs.size(), modes.size(), settings.jobs));
  buildPrograms(wanted, toolchain, settings.jobs);

  std::vector<Verdict> verdicts(programs.size());
  std::mutex mutex;
  size_t done = 0;
  parallelFor(programs.size(), settings.jobs, [&](size_t index) {
    const Program& program = programs[index];
    const Verdict& verdict = verdicts[index] = judge(program, modes, settings, toolchain);
    if (verdict.status != Status::Failed) removeFolder(program.folder);
    const std::string text = describeVerdict(program, verdict, settings.isVerbose);
    const std::lock_guard lock(mutex);
    // A failure is a result. The rest is progress, unless its details were asked for.
    const bool isResult = verdict.status == Status::Failed || settings.isVerbose;
    (isResult ? printText : showProgress)(fmt::format("[{}/{}] {}", ++done, programs.size(), text));
  });
  return verdicts;
}

} // namespace

Expected<bool> runTestSuite(TestSettings settings, Toolchain toolchain) {
  const Expected<std::vector<const Mode*>> modes = selectModes(settings);
  if (!modes) return modes.error();
  for (const std::string& claim : settings.claims)
    if (const Expected<Expectation> parsed = parseClaim(claim); !parsed) return parsed.error();
  Expected<std::vector<Program>> programs = selectPrograms(settings);
  if (!programs) return programs.error();
  if (settings.onlyLists) {
    for (const Program& program : *programs) printText(program.path + '\n');
    return true;
  }
  if (const Expected<void> checked = checkOutput(settings.junitFile, "--junit", inputsOf(*programs)); !checked)
    return checked.error();
  const Expected<std::string> work = makeWorkFolder(settings.workFolder);
  if (!work) return work.error();
  for (size_t i = 0; i < programs->size(); ++i) (*programs)[i].folder = fmt::format("{}/{}", *work, i + 1);

  if (!settings.vm.empty()) toolchain.hunch = fs::absolute(settings.vm);
  if (settings.jobs == 0) settings.jobs = availableProcessors();
  limitConcurrentCommands(settings.jobs);
  killCommandsOnInterrupt();
  const std::vector<Verdict> verdicts = runPrograms(*programs, *modes, settings, toolchain);

  const auto count = [&](Status status) { return std::ranges::count(verdicts, status, &Verdict::status); };
  if (count(Status::Failed) == 0) removeFolder(*work);
  printText(summarize(*programs, verdicts, settings.isVerbose));
  Coverage guards;
  for (const Verdict& verdict : verdicts) guards += verdict.guards;
  const bool isCovered = (guards.reached == 0 ? 0 : guards.percent()) >= settings.leastGuardCoverage;
  if (!isCovered) printText(fmt::format("guard coverage is under {}%\n", settings.leastGuardCoverage));
  printText(fmt::format("{} passed, {} failed\n", count(Status::Passed), count(Status::Failed)));
  if (!settings.junitFile.empty())
    if (const Expected<void> written = writeFile(settings.junitFile, toJUnitXml(*programs, verdicts)); !written)
      return written.error();
  return count(Status::Failed) == 0 && isCovered;
}

} // namespace hunch::lab
