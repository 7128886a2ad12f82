#include "runtime/faults/ErrorCommands.h"

#include "support/files/FileNames.h"
#include "support/files/OutputFile.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

namespace hunch::runtime {

ErrorCommands::ErrorCommands(std::string_view flag, std::span<const std::string> values) {
  for (const std::string& value : values) {
    std::string heading = fmt::format("# -XX:{}=\"{}\"\n", flag, value);
    for (const llvm::StringRef part : llvm::split(value, ';')) {
      if (part.trim().empty()) continue;
      const std::string text = expandProcessId(part.trim());
      commands_.push_back(
          {fmt::format("{}#   Executing /bin/sh -c \"{}\"...\n", std::exchange(heading, ""), text), text});
    }
  }
}

void ErrorCommands::run() const {
  for (const Command& command : commands_) {
    writeFully(STDOUT_FILENO, command.announcement);
    const char* words[] = {"sh", "-c", command.text.c_str(), nullptr};
    pid_t child = 0;
    if (posix_spawn(&child, "/bin/sh", nullptr, nullptr, const_cast<char**>(words), environ) != 0) continue;
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

} // namespace hunch::runtime
