#include "lab/bench/Prepare.h"

#include "bytecode/ClassFile.h"
#include "bytecode/Descriptor.h"
#include "lab/Files.h"
#include "lab/RunArguments.h"
#include "lab/Text.h"
#include "lab/bench/Drivers.h"
#include "lab/test/Javac.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

/// The class that `java FILE.java` would start: the first in the text that has a main method.
std::string findMainClass(const fs::path& classes) {
  std::map<int, std::string> byLine;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(classes)) {
    const Expected<std::string> bytes = readFile(entry.path());
    if (!bytes) continue;
    const auto file = bytecode::readClassFile({bytes->begin(), bytes->end()});
    if (!file || file->nestHost != 0) continue;
    const bytecode::MethodInfo* main = file->findMethod("main", "([Ljava/lang/String;)V");
    byLine.emplace(main && main->code ? main->code->lineAt(0) : INT_MAX, bytecode::externalName(file->name));
  }
  return byLine.empty() ? "" : byLine.begin()->second;
}

class Preparer {
public:
  Preparer(const Workload& workload, const std::string& work, const Toolchain& toolchain, double warmUpSeconds)
      : timing_(workload.timing), limits_(timing_, warmUpSeconds), work_(work), toolchain_(toolchain),
        result_{workload, {toolchain.hunch, "run"}} {}

  Expected<PreparedWorkload> run() && {
    Words words = result_.workload.arguments;
    if (!timing_.method.empty())
      if (Expected<void> expanded = expandArgumentFiles(words); !expanded) return expanded.error();
    const auto program = words.begin() + countOptions(words);
    result_.options.assign(words.begin(), program);
    result_.program.assign(program, words.end());
    const auto isFile = [&](std::string_view extension) {
      // Capitals may as well be a class in a package, as in `formats.JAVA`.
      std::error_code ignored;
      return program != words.end() && hasExtension(*program, extension) &&
             (program->ends_with(extension) || fs::exists(locate(*program), ignored));
    };
    std::error_code ignored;
    const bool isOtherLanguage = result_.workload.hasOwnVm && program != words.end() && !isFile(".java") &&
                                 fs::is_regular_file(locate(*program), ignored);
    const Expected<void> done = isFile(".lox")    ? prepareLox()
                                : isFile(".scm")  ? prepareScheme()
                                : isFile(".hasm") ? prepareAssembly()
                                : isOtherLanguage ? prepareOtherLanguage()
                                                  : prepareJava(isFile(".java"));
    if (!done) return done.error();
    if (result_.programForPeers.empty()) result_.programForPeers = result_.program;
    return std::move(result_);
  }

private:
  std::string locate(const std::string& path) const { return fs::path(result_.workload.directory) / path; }

  /// The driver takes the program's place, which may be in such a file.
  Expected<void> expandArgumentFiles(Words& words) const {
    for (size_t at = findProgram(words); at < words.size() && words[at].starts_with('@'); at = findProgram(words)) {
      const Expected<std::string> text = readFile(locate(words[at].substr(1)));
      if (!text) return text.error();
      const Words inner = splitWords(normalizeText(*text));
      if (std::ranges::any_of(inner, [](const std::string& word) { return word.starts_with('@'); }))
        return Error{fmt::format("{} names another argument file", words[at])};
      words.insert(words.erase(words.begin() + at), inner.begin(), inner.end());
    }
    return {};
  }

  Words startFrom(const std::string& classes, const std::string& mainClass) const {
    const std::string path = classPathOf(result_.options);
    Words words = {"-cp", path.empty() ? classes : classes + ":" + path, mainClass};
    words.insert(words.end(), result_.program.begin() + 1, result_.program.end());
    return words;
  }

  /// It keeps its name, which the reports show.
  Expected<void> replaceProgramFile(const std::string& text) {
    std::string& file = result_.program.front();
    file = work_ / fs::path(file).filename();
    return writeFile(file, text);
  }

  Expected<void> prepareLox() {
    result_.launcher = {*toolchain_.launcherFor(result_.program.front())};
    if (timing_.method.empty()) return {};
    const Expected<std::string> source = readFile(locate(result_.program.front()));
    const Expected<std::string> driver = source ? makeLoxDriver(timing_, limits_) : source;
    return driver ? replaceProgramFile(*source + *driver) : driver.error();
  }

  Expected<void> prepareScheme() {
    if (!result_.workload.hasOwnVm) result_.launcher = {*toolchain_.launcherFor(result_.program.front())};
    return prepareOtherLanguage();
  }

  Expected<void> prepareOtherLanguage() {
    if (timing_.method.empty()) return {};
    result_.stopFile = work_ / "stop";
    result_.environment = makeProtocolEnvironment(timing_, limits_, result_.stopFile);
    return {};
  }

  Expected<void> prepareAssembly() {
    const std::string path = locate(result_.program.front());
    Expected<std::string> text = readFile(path);
    Expected<bytecode::Assembly> assembly = text ? bytecode::assemble(*text, path) : text.error();
    if (!assembly) return assembly.error();
    if (!timing_.method.empty()) {
      auto [holder, method] = splitMethod(timing_.method, assembly->mainClass.empty() ? assembly->classes.front().name
                                                                                      : assembly->mainClass);
      std::ranges::replace(holder, '.', '/');
      text = addDriver(*assembly, holder, method, timing_, limits_);
      assembly = text ? bytecode::assemble(*text, path) : text.error();
      if (!assembly) return assembly.error();
      if (Expected<void> replaced = replaceProgramFile(*text); !replaced) return replaced;
    }
    result_.programForPeers = startFrom(work_ / "classes", bytecode::externalName(assembly->mainClass));
    return writeClasses(*assembly, work_ / "classes");
  }

  /// Once, so that javac is not measured with the program.
  Expected<void> compileSource() {
    Words call = {"-encoding", "UTF-8",           "-proc:none",
                  "-d",        work_ / "classes", sourceForJavac(locate(result_.program.front()), work_)};
    std::string path;
    const std::string given = classPathOf(result_.options);
    for (const llvm::StringRef entry : llvm::split(given, ':')) path += (path.empty() ? "" : ":") + locate(entry.str());
    if (!given.empty()) call.insert(call.begin(), {"-cp", path});
    if (Expected<void> compiled = runJavac({call}, toolchain_, 1).front(); !compiled) return compiled;
    const std::string mainClass = fs::exists(work_ / "classes") ? findMainClass(work_ / "classes") : "";
    if (mainClass.empty()) return Error{"it declares no class"};
    result_.program = startFrom(work_ / "classes", mainClass);
    return {};
  }

  Expected<void> prepareJava(bool isSource) {
    // The launcher takes some files that javac does not, and it explains a fault as well.
    if (const Expected<void> compiled = isSource ? compileSource() : Expected<void>();
        !compiled && !timing_.method.empty())
      return compiled;
    if (timing_.method.empty()) return {};

    Words& program = result_.program;
    std::string mainClass;
    std::string module;
    Words words;
    if (program.size() >= 2 && (program[0] == "-cp" || program[0] == "-jar")) words = {"-cp", program[1]};
    if (program.size() >= 2 && (program[0] == "-m" || program[0] == "--module")) {
      std::tie(module, mainClass) = llvm::StringRef(program[1]).split('/');
      words = {"--add-modules", module};
    }
    size_t used = words.size();
    if (used < program.size() && (words.empty() || program[0] == "-cp")) mainClass = program[used++];
    const auto [holder, method] = splitMethod(timing_.method, mainClass);
    if (holder.empty()) return Error{fmt::format("name the class of {0}, as in Main::{0}", method)};
    if (!module.empty())
      words.push_back(fmt::format("--add-opens={}/{}=ALL-UNNAMED", module, holder.substr(0, holder.rfind('.'))));
    result_.stopFile = work_ / "stop";
    const auto [setupHolder, setup] = splitMethod(timing_.setup, holder);
    if (!setup.empty()) words.push_back(fmt::format("-Dhunch.bench.setup={}::{}", setupHolder, setup));
    for (const auto& [name, values] : timing_.parameters)
      words.push_back(fmt::format("-Dhunch.bench.param.{}={}", name, values[0]));
    words.insert(words.end(),
                 {"-Xbootclasspath/a:" + toolchain_.installed("share/hunch/hunch-bench.jar"), std::string(kJavaDriver),
                  std::string(kIterationMarker), holder, method, std::to_string(limits_.iterations),
                  std::to_string(limits_.nanoseconds), std::to_string(limits_.batchNanoseconds), result_.stopFile});
    llvm::append_range(words, llvm::drop_begin(program, used));
    program = std::move(words);
    return {};
  }

  const Timing& timing_;
  const DriverLimits limits_;
  const fs::path work_;
  const Toolchain& toolchain_;
  PreparedWorkload result_;
};

} // namespace

Command PreparedWorkload::commandFor(const Configuration& configuration, const Words& extra) const {
  Words words = configuration.command.empty() ? launcher : configuration.command;
  const auto own = workload.argumentsFor.find(configuration.name);
  const bool hasOwn = own != workload.argumentsFor.end();
  if (!hasOwn) {
    const auto isFlag = [](const std::string& option) { return option.starts_with("-XX:"); };
    if (configuration.isPeer && std::ranges::any_of(options, isFlag))
      words.emplace_back("-XX:+IgnoreUnrecognizedVMOptions");
    llvm::append_range(words, options);
  }
  for (const std::string& option : configuration.options)
    words.push_back(replaceAll(option, "$PROGRAM", workload.name));
  if (!configuration.isPeer) llvm::append_range(words, extra);
  llvm::append_range(words, hasOwn ? own->second : configuration.isPeer ? programForPeers : program);
  return {.words = std::move(words), .directory = workload.directory, .environment = environment};
}

Expected<PreparedWorkload> prepare(const Workload& workload, const std::string& work, const Toolchain& toolchain,
                                   double warmUpSeconds) {
  return Preparer(workload, work, toolchain, warmUpSeconds).run();
}

} // namespace hunch::lab
