#pragma once

#include <span>
#include <string>
#include <vector>

namespace hunch::runtime {

/// The shell commands of -XX:OnError or -XX:OnOutOfMemoryError. Semicolons separate them, and `%p` is the process id.
class ErrorCommands {
public:
  ErrorCommands(std::string_view flag, std::span<const std::string> values);

  /// Runs each in turn, and waits for it. It takes no lock and allocates nothing, so a crashed process can call it.
  void run() const;

private:
  struct Command {
    std::string announcement;
    std::string text;
  };

  std::vector<Command> commands_;
};

} // namespace hunch::runtime
