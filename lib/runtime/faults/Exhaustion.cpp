#include "runtime/faults/Exhaustion.h"

#include "runtime/faults/ErrorCommands.h"
#include "support/Check.h"
#include "support/Flags.h"
#include "support/Log.h"

#include <fmt/format.h>

#include <atomic>

namespace hunch::runtime {

bool announceExhaustion(const Flags& flags, std::string_view message) {
  static std::atomic_flag hasRunCommands;
  if (!flags.OnOutOfMemoryError.empty() && !hasRunCommands.test_and_set()) {
    printLine(fmt::format("#\n# java.lang.OutOfMemoryError: {}", message));
    ErrorCommands("OnOutOfMemoryError", flags.OnOutOfMemoryError).run();
  }
  if (flags.CrashOnOutOfMemoryError) {
    printLine(fmt::format("Aborting due to java.lang.OutOfMemoryError: {}", message));
    fatal(fmt::format("OutOfMemory encountered: {}", message));
  }
  if (flags.ExitOnOutOfMemoryError)
    printLine(fmt::format("Terminating due to java.lang.OutOfMemoryError: {}", message));
  return flags.ExitOnOutOfMemoryError;
}

} // namespace hunch::runtime
