#include "support/Log.h"

#include "support/HostHooks.h"
#include "support/OutputFile.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>
#include <unistd.h>

#include <sstream>
#include <string>

namespace hunch {

namespace {

void log(spdlog::level::level_enum level, std::string_view message) {
  // Messages are rare. A logger for each leaves nothing that a daemon thread could use after static destruction.
  std::ostringstream line;
  spdlog::logger logger("hunch", std::make_shared<spdlog::sinks::ostream_sink_st>(line));
  logger.set_pattern("%n: %l: %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
  printMessage(stderr, line.view());
}

} // namespace

void warn(std::string_view message) { log(spdlog::level::warn, message); }

void error(std::string_view message) { log(spdlog::level::err, message); }

void printLine(std::string_view text) {
  const std::string line = std::string(text) + '\n';
  if (hostHooks().vfprintf) return printMessage(stdout, line);
  writeFully(STDOUT_FILENO, line);
}

} // namespace hunch
