#include "Commands.h"
#include "api/RunBare.h"
#include "api/RunPasses.h"
#include "bytecode/Descriptor.h"
#include "jdk/boot/Installation.h"
#include "lab/RunArguments.h"
#include "support/files/FileNames.h"

#include <algorithm>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <fmt/core.h>
#include <unistd.h>

namespace hunch::tool {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

std::vector<char*> pointersTo(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// In a sanitized build, the runtime must be in the launcher before the VM is.
void preloadSanitizer() {
  Dl_info info;
  const void* function = dlsym(RTLD_DEFAULT, "__sanitizer_set_report_path");
  if (function && dladdr(function, &info)) setenv("LD_PRELOAD", info.dli_fname, 1);
}

/// The JDK's launcher reads the command line, so that all of it means what it does to `java`.
Error runLauncher(Words words) {
  const Expected<std::string> home = javaHome();
  if (home) {
    words.insert(words.begin(), *home + "/bin/java");
  } else {
    const Expected<std::string> jdk = jdk::findJdk();
    const Expected<std::string> directory = jvmDirectory();
    if (!jdk || !directory) return home.error();
    // These would choose the JDK's own VM again.
    const auto options = words.begin() + lab::findProgram(words);
    words.erase(
        std::remove_if(words.begin(), options, [](const auto& word) { return word == "-server" || word == "-client"; }),
        options);
    words.insert(words.begin(), {*jdk + "/bin/java", "-XXaltjvm=" + *directory});
  }
  preloadSanitizer();
  execv(words.front().c_str(), pointersTo(words).data());
  return {fmt::format("Cannot run '{}': {}", words.front(), std::strerror(errno))};
}

/// A function that libjvm.so exports.
template <class Function>
Expected<Function*> findEntry(const char* name) {
  const Expected<std::string> directory = jvmDirectory();
  if (!directory) return directory.error();
  void* library = dlopen((*directory + "/libjvm.so").c_str(), RTLD_LAZY);
  void* entry = library ? dlsym(library, name) : nullptr;
  if (!entry) return Error{dlerror()};
  return reinterpret_cast<Function*>(entry);
}

Error runBare(Words words) {
  const auto entry = findEntry<decltype(hunchRunBare)>("hunchRunBare");
  if (!entry) return entry.error();
  std::exit((*entry)(pointersTo(words).data()));
}

/// Leaves a process behind that removes the folder when this one has ended, however it does.
void removeAfterExit(const fs::path& folder) {
  int ends[2];
  if (pipe(ends) != 0) return;
  if (fork() != 0) {
    close(ends[0]);
    return;
  }
  setsid();
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, ends[1]}) close(descriptor);
  char byte = 0;
  while (read(ends[0], &byte, 1) < 0 && errno == EINTR) {
  }
  std::error_code ignored;
  fs::remove_all(folder, ignored);
  _exit(0);
}

Error runAssemblyOnJdk(Words words, size_t position, const bytecode::Assembly& program) {
  if (program.mainClass.empty()) return {fmt::format("{} has no class with a static method main", words[position])};
  std::error_code ignored;
  std::string folder = fs::temp_directory_path(ignored) / "hunch-XXXXXX";
  if (!mkdtemp(folder.data())) return {fmt::format("Cannot create '{}': {}", folder, std::strerror(errno))};
  removeAfterExit(folder);
  if (auto written = writeClasses(program, folder); !written) return written.error();

  if (const std::string path = lab::classPathOf(std::span(words).first(position)); !path.empty()) folder += ":" + path;
  folder += ":" + findToolchain().speculationJar(); // As on the bare platform, assembly has the package `hunch`.
  words[position] = bytecode::externalName(program.mainClass);
  words.insert(words.begin() + static_cast<ptrdiff_t>(position), {"-cp", folder});
  return runLauncher(std::move(words));
}

/// The VM never learns some of these inputs, such as an argument file, and cannot tell them by their extensions.
Expected<void> checkOutputs(const Words& words) {
  const Words inputs = lab::inputsOfRun(words);
  for (const std::string& word : std::span(words).first(lab::findProgram(words))) {
    const std::string option = word.substr(0, word.find('='));
    if (option == word || (option != "-XX:StatsFile" && option != "-XX:EventLog" && option != "-XX:SaveProfile"))
      continue;
    if (Expected<void> checked = checkIsNoInput(word.substr(option.size() + 1), option, inputs); !checked)
      return checked;
  }
  return {};
}

/// Capitals may as well be a class in a package, as in `formats.JAVA`, so then the file must exist.
bool namesFile(const std::string& word, std::string_view extension) {
  std::error_code ignored;
  return word.ends_with(extension) || (hasExtension(word, extension) && fs::is_regular_file(word, ignored));
}

} // namespace

Expected<std::string> jvmDirectory() {
  std::error_code error;
  const fs::path directory = fs::canonical("/proc/self/exe", error).parent_path().parent_path() / "lib/hunch";
  if (fs::exists(directory / "libjvm.so", error)) return directory.string();
  return Error{fmt::format("Cannot find libjvm.so in '{}'", directory.string())};
}

Expected<std::string> javaHome() {
  const Expected<std::string> directory = jvmDirectory();
  if (!directory) return directory.error();
  const Expected<std::string> jdk = jdk::findJdk();
  return jdk ? jdk::ensureJavaHome(*jdk, *directory + "/libjvm.so") : jdk.error();
}

Expected<int> runPasses(const std::string& path, Words passes, Words options) {
  const auto entry = findEntry<decltype(hunchRunPasses)>("hunchRunPasses");
  if (!entry) return entry.error();
  return (*entry)(path.c_str(), pointersTo(passes).data(), pointersTo(options).data());
}

Error run(Words words) {
  if (const Expected<void> checked = checkOutputs(words); !checked) return checked.error();
  const auto file = words.begin() + lab::findProgram(words);
  if (file == words.end()) return runLauncher(std::move(words));
  if (!namesFile(*file, ".hasm")) {
    // The launcher knows a source file by its extension in small letters, or else by this option.
    if (namesFile(*file, ".java") && !file->ends_with(".java")) {
      const Expected<std::string> home = jdk::findJdk();
      if (!home) return home.error();
      words.insert(words.begin(), {"--source", std::to_string(jdk::findRelease(jdk::versionOfJdk(*home))->number)});
    }
    return runLauncher(std::move(words));
  }
  const Expected<bytecode::Assembly> program = assembleFile(*file);
  if (!program) return program.error();
  if (program->platform == bytecode::Assembly::Platform::Bare) return runBare(std::move(words));
  const size_t position = file - words.begin();
  return runAssemblyOnJdk(std::move(words), position, *program);
}

} // namespace hunch::tool
