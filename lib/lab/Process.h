#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// LLVM's ExecuteAndWait has no working folder, no process groups, and a time limit that only one thread can use.
namespace hunch::lab {

using Words = std::vector<std::string>;

struct Command {
  Words words;           ///< The program, which is looked for on PATH if it has no slash, then its arguments.
  std::string directory; ///< Where it runs; empty for here.
  std::string inputFile; ///< Its standard input; empty for none.
  Words environment;     ///< NAME=VALUE, on top of this process's variables less those that give a VM options.

  /// One line for a POSIX shell that does the same.
  std::string text() const;
};

struct Limits {
  double seconds = 60;
  size_t residentBytes = 0; ///< 0 for no limit.
  size_t outputBytes = size_t{256} << 20;
  /// At the time limit, first send SIGQUIT, to which a JVM answers with its threads' stacks.
  bool asksForThreadDump = false;
  /// Gets the process's id and its standard output so far, whenever more has come, and at least every 20 ms.
  std::function<void(int, std::string_view)> observe;
};

struct Outcome {
  enum class End : uint8_t { Exited, Signalled, TimedOut, TooMuchMemory, TooMuchOutput, NotStarted };

  End end = End::NotStarted;
  int code = 0; ///< The exit status, the signal, or the errno that kept it from starting.
  std::string out;
  std::string err;
  std::string threadDump;
  double seconds = 0;
  double processorSeconds = 0;
  size_t peakResidentBytes = 0;

  bool exitedWith(int status) const { return end == End::Exited && code == status; }
  /// To follow a subject: "exited with status 3", "timed out after 60 s".
  std::string describeEnd() const;
};

/// Runs a command in a process group of its own, which is killed when the command ends or passes a limit. Any thread
/// may call this.
Outcome run(const Command& command, const Limits& limits = {});

/// Makes run() wait while this many commands are running. Waiting does not count against a time limit.
void limitConcurrentCommands(unsigned count);

/// Makes SIGINT, SIGTERM and SIGHUP kill the running commands before they end this process.
void killCommandsOnInterrupt();

/// The word as a POSIX shell would need it.
std::string quoteForShell(std::string_view word);

} // namespace hunch::lab
