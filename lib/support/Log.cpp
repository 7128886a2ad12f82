#include "support/Log.h"

#include "support/OutputFile.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <string>

namespace hunch {

namespace {

void log(spdlog::level::level_enum level, std::string_view message) {
  // Messages are rare. A logger for each leaves nothing that a daemon thread could use after static destruction.
  spdlog::logger logger("hunch", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  logger.set_pattern("%n: %l: %v");
  logger.log(level, spdlog::string_view_t(message.data(), message.size()));
}

} // namespace

void warn(std::string_view message) { log(spdlog::level::warn, message); }

void error(std::string_view message) { log(spdlog::level::err, message); }

void printLine(std::string_view text) { writeFully(STDOUT_FILENO, std::string(text) + '\n'); }

} // namespace hunch
