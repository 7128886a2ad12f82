#include "api/RunBare.h"

#include "bare/RunProgram.h"
#include "jdk/boot/Options.h"
#include "runtime/faults/CrashReport.h"
#include "support/Log.h"
#include "support/files/InputFile.h"

namespace hunch::api {
namespace {

Expected<int> runBare(const char* const* words) {
  std::vector<std::string> given;
  while (*words && **words == '-') given.emplace_back(*words++);
  if (!*words) return Error{"no program to run"};
  const std::string path = *words++;
  std::vector<std::string> arguments;
  while (*words) arguments.emplace_back(*words++);

  // The same command line should serve both platforms, so the class library's options are accepted here too.
  const Expected<jdk::Options> options = jdk::parseOptions(given, false);
  if (!options) return options.error();
  if (!options->agents.empty()) return Error{"Hunch does not support agents on the bare platform"};
  const Expected<std::string> text = readFile(path);
  if (!text) return text.error();
  const Expected<bytecode::Assembly> program = bytecode::assemble(*text, path);
  if (!program) return program.error();
  runtime::installCrashReport();
  return bare::runProgram(options->flags, *program, arguments);
}

} // namespace
} // namespace hunch::api

int hunchRunBare(const char* const* words) {
  const hunch::Expected<int> status = hunch::api::runBare(words);
  if (status) return *status;
  hunch::error(status.error().message);
  return 1;
}
