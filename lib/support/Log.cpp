#include "support/Log.h"

#include "support/HostHooks.h"
#include "support/files/OutputFile.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <sstream>
#include <string>

namespace hunch {

namespace {

std::atomic<int> printingErrno = 0;
std::atomic<bool> isWarning = true;
std::atomic<bool> usesStandardError = false;

void log(spdlog::level::level_enum level, std::string_view message) {
  // Messages are rare. A logger for each leaves nothing that a daemon thread could use after static destruction.
  std::ostringstream line;
  spdlog::logger logger("hunch", std::make_shared<spdlog::sinks::ostream_sink_st>(line));
  logger.set_pattern("%n: %l: %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
  printMessage(stderr, line.view());
}

} // namespace

void configureMessages(bool printsWarnings, bool printsToStandardError) {
  isWarning = printsWarnings;
  usesStandardError = printsToStandardError;
}

void warn(std::string_view message) {
  if (isWarning) log(spdlog::level::warn, message);
}

void error(std::string_view message) { log(spdlog::level::err, message); }

void printLine(std::string_view text) { printText(std::string(text) + '\n'); }

void printText(std::string_view text) {
  if (hostHooks().vfprintf) return printMessage(usesStandardError ? stderr : stdout, text);
  if (!writeFully(usesStandardError ? STDERR_FILENO : STDOUT_FILENO, text)) printingErrno = errno;
}

int statusAfterPrinting(int status) {
  if (printingErrno == 0) return status;
  error(std::string("Cannot write the standard output: ") + std::strerror(printingErrno));
  return status == 0 ? 1 : status;
}

} // namespace hunch
