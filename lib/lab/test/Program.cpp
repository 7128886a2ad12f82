#include "lab/test/Program.h"

#include "bytecode/Assembler.h"
#include "bytecode/ClassFile.h"
#include "bytecode/Descriptor.h"
#include "lab/Files.h"
#include "lab/Parallel.h"
#include "lab/Text.h"
#include "lab/test/Javac.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;
using bytecode::AssembledClass;

std::string classesOf(const Program& program) { return program.folder + "/classes"; }

std::string classPathOf(const Program& program) {
  Words entries = program.directives.classPath;
  entries.insert(entries.begin(), classesOf(program));
  return fmt::format("{}", fmt::join(entries, ":"));
}

/// Puts the package `hunch` on the class path of a source that names it.
void addOwnPackage(Program& program, const Toolchain& toolchain) {
  const bool isJava = hasExtension(program.path, ".java");
  if (!isJava && !hasExtension(program.path, ".hasm")) return;
  if (const Expected<std::string> text = readFile(program.path);
      text && text->find(isJava ? "hunch." : "hunch/") != std::string::npos)
    program.directives.classPath.push_back(toolchain.speculationJar());
}

Words javacArgumentsOf(const Program& program) {
  // The default concatenation links call sites through hundreds of library classes, which would dominate every run.
  Words words = {"-encoding", "UTF-8", "-XDstringConcat=inline", "-d", classesOf(program), "-cp", classPathOf(program)};
  words.insert(words.end(), program.directives.javacOptions.begin(), program.directives.javacOptions.end());
  for (const std::string& source : program.directives.sources) words.push_back(sourceForJavac(source, program.folder));
  if (hasExtension(program.path, ".java")) words.push_back(sourceForJavac(fs::absolute(program.path), program.folder));
  return words;
}

/// The paths of the class files in a folder or a jar, relative to it and sorted.
Words listClassFiles(const std::string& entry, const Toolchain& toolchain) {
  Words files;
  std::error_code error;
  if (fs::is_directory(entry, error)) {
    for (fs::recursive_directory_iterator file(entry, error), end; file != end; file.increment(error))
      files.push_back(file->path().lexically_relative(entry));
  } else if (toolchain.jdk) {
    const Outcome listing = run({{*toolchain.jdk + "/bin/jar", "tf", entry}});
    for (const std::string_view line : splitLines(listing.out)) files.emplace_back(trim(line));
  }
  std::erase_if(files, [](const std::string& file) { return !file.ends_with(".class"); });
  std::ranges::sort(files);
  return files;
}

/// A pattern for each package, and outside packages for each outermost class, which covers its lambdas too.
Words patternsFor(const Words& classNames) {
  std::set<std::string> patterns;
  for (std::string name : classNames) {
    std::ranges::replace_if(
        name, [](char letter) { return std::string_view(":, (").find(letter) != std::string::npos; }, '*');
    if (name.ends_with(".class")) name.resize(name.rfind('.'));
    if (const size_t slash = name.rfind('/'); slash != std::string::npos) {
      patterns.insert(bytecode::externalName(name.substr(0, slash)) + ".*::*");
    } else {
      const size_t dollar = name.find('$', 1);
      patterns.insert(name.substr(0, dollar) + "::*");
      patterns.insert(name.substr(0, dollar) + "$*::*");
    }
  }
  return {patterns.begin(), patterns.end()};
}

class Builder {
public:
  Builder(Program& program, const Toolchain& toolchain)
      : program_(program), directives_(program.directives), toolchain_(toolchain) {}

  Expected<void> finish() {
    if (hasExtension(program_.path, ".scm")) return prepareScheme();
    Expected<void> built = hasExtension(program_.path, ".hasm")   ? assemble()
                           : hasExtension(program_.path, ".java") ? takeCompiledClasses()
                                                                  : takeClassPath();
    if (!built) return built;
    program_.ownMethods = directives_.ownMethods.empty() ? patternsFor(classNames_) : directives_.ownMethods;
    if (!directives_.jar.empty())
      program_.launchOnHotSpot = {"-jar", directives_.jar};
    else
      program_.launchOnHotSpot = {"-cp", classPathOf(program_), bytecode::externalName(mainClass_)};
    if (!program_.isBare) program_.launch = program_.launchOnHotSpot;
    return {};
  }

private:
  Expected<void> prepareScheme() {
    program_.isBare = true;
    program_.ownMethods = directives_.ownMethods;
    program_.launch = {fs::absolute(program_.path)};
    if (directives_.command.empty())
      program_.directives.command = {*toolchain_.launcherFor(program_.path), "{options}", "{program}"};
    return {};
  }

  Expected<void> assemble() {
    const Expected<std::string> text = readFile(program_.path);
    const Expected<bytecode::Assembly> assembly = text ? bytecode::assemble(*text, program_.path) : text.error();
    if (!assembly) return Error{"does not assemble\n" + indent(assembly.error().message, "  | ")};
    for (const AssembledClass& type : assembly->classes) {
      classNames_.push_back(type.name);
      const std::string file = fmt::format("{}/{}.class", classesOf(program_), type.name);
      if (auto written = writeFile(file, std::string(type.bytes.begin(), type.bytes.end())); !written) return written;
    }
    if (mainClass_.empty()) mainClass_ = assembly->mainClass;
    program_.isBare = assembly->platform == bytecode::Assembly::Platform::Bare;
    program_.launch = {fs::absolute(program_.path)};
    return requireMain();
  }

  Expected<void> takeCompiledClasses() {
    std::vector<AssembledClass> classes;
    std::string found;
    for (const std::string& file : listClassFiles(classesOf(program_), toolchain_)) {
      const Expected<std::string> bytes = readFile(classesOf(program_) + "/" + file);
      if (!bytes) return bytes.error();
      const auto type = bytecode::readClassFile({bytes->begin(), bytes->end()}, {.enablePreview = true});
      if (!type) return Error{type.error().message};
      classes.push_back({std::string(type->name), type->bytes});
      classNames_.emplace_back(type->name);
      const bool isNamesake = fs::path(file).stem() == fs::path(program_.path).stem();
      if (type->findMethod("main", "([Ljava/lang/String;)V") && (found.empty() || isNamesake)) found = type->name;
    }
    if (mainClass_.empty()) mainClass_ = found;
    if (auto hasMain = requireMain(); !hasMain) return hasMain;
    return directives_.isForBarePlatform ? writeAsAssembly(std::move(classes)) : Expected<void>();
  }

  /// The bare platform reads text alone, and starts at the first `main` in it.
  Expected<void> writeAsAssembly(std::vector<AssembledClass> classes) {
    std::ranges::partition(classes, [&](const AssembledClass& type) {
      return bytecode::externalName(type.name) == bytecode::externalName(mainClass_);
    });
    std::string whole;
    for (const AssembledClass& type : classes) {
      const Expected<std::string> text = bytecode::disassemble(type.bytes);
      if (!text) return text.error();
      for (const std::string_view line : splitLines(*text))
        if (!line.starts_with(".platform") && !line.starts_with(".version")) whole += line;
      whole += '\n';
    }
    program_.isBare = true;
    program_.launch = {program_.folder + "/program.hasm"};
    return writeFile(program_.launch[0], whole);
  }

  Expected<void> takeClassPath() {
    Words entries = directives_.classPath;
    entries.push_back(classesOf(program_));
    if (!directives_.jar.empty()) entries.push_back(directives_.jar);
    if (!directives_.ownMethods.empty()) return {};
    for (const std::string& entry : entries)
      if (std::error_code error; fs::exists(entry, error))
        std::ranges::move(listClassFiles(entry, toolchain_), std::back_inserter(classNames_));
    return {};
  }

  Expected<void> requireMain() const {
    if (!mainClass_.empty() || !directives_.command.empty()) return {};
    return Error{
        "has no main method: name a class with MAIN, or keep a test's other sources in a folder called Inputs"};
  }

  Program& program_;
  const Directives& directives_;
  const Toolchain& toolchain_;
  std::string mainClass_ = directives_.mainClass;
  Words classNames_;
};

} // namespace

void buildPrograms(std::span<Program* const> programs, const Toolchain& toolchain, unsigned jobs) {
  std::vector<Program*> compiled;
  std::vector<Words> calls;
  for (Program* program : programs) {
    addOwnPackage(*program, toolchain);
    if (program->error || (!hasExtension(program->path, ".java") && program->directives.sources.empty())) continue;
    compiled.push_back(program);
    calls.push_back(javacArgumentsOf(*program));
  }
  const std::vector<Expected<void>> results = runJavac(calls, toolchain, jobs);
  for (size_t i = 0; i < results.size(); ++i)
    if (!results[i]) compiled[i]->error = results[i].error();

  parallelFor(programs.size(), jobs, [&](size_t index) {
    Program& program = *programs[index];
    if (program.error) return;
    if (const Expected<void> built = Builder(program, toolchain).finish(); !built) program.error = built.error();
  });
}

std::string expectedOutputOf(const Program& program) {
  std::error_code ignored;
  const fs::path usual = fs::path(program.path).replace_extension(".expected");
  const fs::path inCapitals = fs::path(program.path).replace_extension(".EXPECTED");
  return !fs::exists(usual, ignored) && fs::exists(inCapitals, ignored) ? inCapitals : usual;
}

} // namespace hunch::lab
