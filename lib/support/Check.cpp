#include "support/Check.h"

#include "support/HostHooks.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace hunch {

void fatal(std::string_view message) {
  // Not through the logger: its lock may be held by the thread that is failing.
  printMessage(stderr, fmt::format("hunch: fatal error: {}\n", message));
  if (const auto report = hostHooks().reportFatalError) report(message);
  std::abort();
}

void checkFailed(const char* file, int line, const char* condition, std::string_view why) {
  fatal(fmt::format("{}\n  {}:{}: `{}` does not hold", why, file, line, condition));
}

} // namespace hunch
