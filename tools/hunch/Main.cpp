#include "Commands.h"
#include "support/Log.h"

#include <CLI/CLI.hpp>

#include <csignal>
#include <sstream>

namespace hunch::tool {
namespace {

int fail(const Error& failure) {
  error(failure.message);
  return 1;
}

int assembleTo(const std::string& path, const std::string& directory) {
  const Expected<bytecode::Assembly> assembly = assembleFile(path);
  const Expected<void> written = assembly ? writeClasses(*assembly, directory) : assembly.error();
  return written ? 0 : fail(written.error());
}

int dispatch(int argc, char** argv) {
  // The words after `run` follow the rules of `java`, which are not CLI11's.
  if (argc > 1 && std::string_view(argv[1]) == "run") return fail(run({argv + 2, argv + argc}));

  CLI::App app("Hunch: a speculative JIT for JVM bytecode, on LLVM ORC.", "hunch");
  app.set_version_flag("--version", "hunch " HUNCH_VERSION);
  app.require_subcommand(0, 1);
  int status = kWrongCall;
  std::string file;
  std::string directory = ".";

  app.add_subcommand("run", "Run a program as java would: [OPTIONS] (CLASS | -jar F | -m M | F.java | F.hasm) [ARGS]");
  app.add_subcommand("jvm-dir", "Print the folder of libjvm.so, for java -XXaltjvm=DIR")->callback([&] {
    status = print(jvmDirectory());
  });
  app.add_subcommand("java-home", "Print a JDK-shaped folder whose bin/java is Hunch")->callback([&] {
    status = print(javaHome());
  });

  CLI::App* assemble = app.add_subcommand("asm", "Assemble a .hasm file into class files");
  assemble->add_option("file", file, "The text to assemble")->required()->check(CLI::ExistingFile);
  assemble->add_option("-d", directory, "Where to write the classes")->capture_default_str();
  assemble->callback([&] { status = assembleTo(file, directory); });

  CLI::App* disassemble = app.add_subcommand("disasm", "Print a class file as .hasm text");
  disassemble->add_option("file", file, "The class file")->required()->check(CLI::ExistingFile);
  disassemble->callback([&] { status = print(disassembleFile(file)); });

  std::vector<std::string> passes;
  std::vector<std::string> vmOptions;
  CLI::App* opt = app.add_subcommand("opt", "Run passes over IR text, and print the result");
  opt->add_option("file", file, "The .hir file")->required()->check(CLI::ExistingFile);
  opt->add_option("--passes", passes, "The passes, in order")->delimiter(',')->allow_extra_args(false);
  opt->add_option("-X", vmOptions, "A flag of hunch run, such as -XX:-EliminateLocks")
      ->allow_extra_args(false)
      ->transform([](const std::string& rest) { return "-X" + rest; });
  opt->callback([&] {
    const Expected<int> result = runPasses(file, passes, vmOptions);
    status = result ? *result : fail(result.error());
  });

  addLabCommands(app, status);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    std::ostringstream help;
    status = app.exit(failure, help) == 0 ? 0 : kWrongCall;
    printText(help.str());
    return status;
  }
  if (app.get_subcommands().empty()) std::cerr << app.help();
  return status;
}

} // namespace

int print(const Expected<std::string>& result) {
  if (!result) return fail(result.error());
  printLine(result->ends_with('\n') ? result->substr(0, result->size() - 1) : *result);
  return 0;
}

} // namespace hunch::tool

int main(int argc, char** argv) {
  // A write past `ulimit -f` then fails like any other. Unlike SIG_IGN, a handler is not passed on to child processes.
  std::signal(SIGXFSZ, [](int) {});
  return hunch::statusAfterPrinting(hunch::tool::dispatch(argc, argv));
}
