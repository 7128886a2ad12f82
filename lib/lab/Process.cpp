#include "lab/Process.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <optional>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hunch::lab {

namespace {

using End = Outcome::End;

/// A VM reads options from these, which would change what is being tested.
constexpr std::string_view kOptionVariables[] = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLASSPATH"};
constexpr int kMillisecondsBetweenChecks = 20;
constexpr double kSecondsForThreadDump = 0.5;
constexpr unsigned kMaxCommands = 1024;

/// The right to run one command. It publishes the command's process group where a signal handler can read it.
class Slot {
public:
  Slot() {
    std::unique_lock lock(mutex);
    const auto findFree = [] { return std::find(groups, groups + limit, kFree); };
    freed.wait(lock, [&] { return findFree() != groups + limit; });
    group_ = findFree();
    *group_ = kReserved;
  }
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() {
    const std::lock_guard lock(mutex);
    *group_ = kFree;
    freed.notify_all();
  }

  void publish(pid_t group) { *group_ = group; }

  static void setLimit(unsigned count) {
    const std::lock_guard lock(mutex);
    limit = std::clamp(count, 1U, kMaxCommands);
  }
  static void killAll() {
    for (const pid_t group : groups)
      if (group > 0) kill(-group, SIGKILL);
  }

private:
  static constexpr pid_t kFree = 0;
  static constexpr pid_t kReserved = -1;
  static inline std::mutex mutex;
  static inline std::condition_variable freed;
  static inline unsigned limit = kMaxCommands;
  static inline std::atomic<pid_t> groups[kMaxCommands];

  std::atomic<pid_t>* group_;
};

class Pipe {
public:
  Pipe() {
    if (pipe2(ends_, O_CLOEXEC) == 0) fcntl(readEnd(), F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    closeEnd(0);
    closeEnd(1);
  }

  int readEnd() const { return ends_[0]; }
  int writeEnd() const { return ends_[1]; }
  void closeWriteEnd() { closeEnd(1); }

  /// Appends some of what has arrived, and returns whether there may be more at once.
  bool readInto(std::string& text) {
    if (readEnd() < 0) return false;
    char buffer[1 << 16];
    const ssize_t count = read(readEnd(), buffer, sizeof buffer);
    if (count == 0) closeEnd(0);
    if (count > 0) text.append(buffer, count);
    return count > 0;
  }

private:
  void closeEnd(int end) {
    if (ends_[end] >= 0) close(ends_[end]);
    ends_[end] = -1;
  }

  int ends_[2] = {-1, -1};
};

std::string_view nameOfVariable(std::string_view setting) { return setting.substr(0, setting.find('=')); }

std::vector<char*> pointersTo(const Words& words) {
  std::vector<char*> pointers;
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

Words environmentOf(const Command& command) {
  Words settings = command.environment;
  for (char** setting = environ; *setting; ++setting) {
    const std::string_view name = nameOfVariable(*setting);
    if (!std::ranges::count(kOptionVariables, name) && !std::ranges::count(command.environment, name, nameOfVariable))
      settings.emplace_back(*setting);
  }
  return settings;
}

size_t residentBytesOf(pid_t process) {
  const int file = open(fmt::format("/proc/{}/statm", process).c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return 0;
  char text[128] = {};
  const char* second = read(file, text, sizeof text - 1) > 0 ? std::strchr(text, ' ') : nullptr;
  close(file);
  return second ? std::strtoull(second, nullptr, 10) * getpagesize() : 0;
}

class Child {
public:
  Child(const Command& command, const Limits& limits) : command_(command), limits_(limits) {}

  Outcome run() && {
    if (start()) finish(watch());
    return std::move(outcome_);
  }

private:
  bool start() {
    const Words environment = environmentOf(command_);
    const std::vector<char*> arguments = pointersTo(command_.words);
    const std::vector<char*> variables = pointersTo(environment);
    Pipe startError;
    const bool hasPipes = out_.readEnd() >= 0 && err_.readEnd() >= 0 && startError.readEnd() >= 0;
    process_ = hasPipes ? fork() : -1;
    if (process_ == 0) {
      becomeCommand(arguments.data(), variables.data());
      const int reason = errno;
      _exit(write(startError.writeEnd(), &reason, sizeof reason) < 0 ? 126 : 127);
    }
    if (process_ < 0) {
      outcome_.code = errno;
      return false;
    }
    slot_.publish(process_);
    for (Pipe* pipe : {&out_, &err_, &startError}) pipe->closeWriteEnd();
    fcntl(startError.readEnd(), F_SETFL, 0);
    if (read(startError.readEnd(), &outcome_.code, sizeof outcome_.code) <= 0) return true;
    waitpid(process_, nullptr, 0);
    return false;
  }

  /// Runs between fork and exec, so it may not allocate. Returns only on failure.
  void becomeCommand(char* const* arguments, char* const* variables) const {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    constexpr rlimit kNoCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &kNoCoreFile);
    const int input = open(command_.inputFile.empty() ? "/dev/null" : command_.inputFile.c_str(), O_RDONLY | O_CLOEXEC);
    if (input < 0 || (!command_.directory.empty() && chdir(command_.directory.c_str()) != 0)) return;
    dup2(input, STDIN_FILENO);
    dup2(out_.writeEnd(), STDOUT_FILENO);
    dup2(err_.writeEnd(), STDERR_FILENO);
    execvpe(arguments[0], arguments, variables);
  }

  /// Collects output until the process ends, or else returns the limit that it passed. The pipes cannot tell when it
  /// has ended, since its own children may hold them.
  std::optional<End> watch() {
    const int ending = static_cast<int>(syscall(SYS_pidfd_open, process_, 0));
    std::optional<End> passed;
    while (!hasEnded() && !(passed = passedLimit())) {
      awaitOutput(ending, outcome_.out);
      if (limits_.observe) limits_.observe(process_, outcome_.out);
    }
    outcome_.seconds = elapsed();
    if (passed == End::TimedOut && limits_.asksForThreadDump) {
      kill(process_, SIGQUIT);
      while (!hasEnded() && elapsed() < limits_.seconds + kSecondsForThreadDump &&
             outcome_.threadDump.size() < limits_.outputBytes)
        awaitOutput(ending, outcome_.threadDump);
    }
    if (ending >= 0) close(ending);
    return passed;
  }

  void awaitOutput(int ending, std::string& out) {
    pollfd sources[] = {{out_.readEnd(), POLLIN}, {err_.readEnd(), POLLIN}, {ending, POLLIN}};
    poll(sources, std::size(sources), kMillisecondsBetweenChecks);
    out_.readInto(out);
    err_.readInto(outcome_.err);
  }

  /// Leaves the process unreaped, so that the id of its group cannot be reused before the group is killed.
  bool hasEnded() const {
    siginfo_t info{};
    return waitid(P_PID, process_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  bool hasTooMuchOutput() const { return outcome_.out.size() + outcome_.err.size() > limits_.outputBytes; }

  std::optional<End> passedLimit() const {
    if (elapsed() > limits_.seconds) return End::TimedOut;
    if (hasTooMuchOutput()) return End::TooMuchOutput;
    if (limits_.residentBytes != 0 && residentBytesOf(process_) > limits_.residentBytes) return End::TooMuchMemory;
    return std::nullopt;
  }

  void finish(std::optional<End> passed) {
    kill(-process_, SIGKILL);
    int status = 0;
    rusage usage{};
    while (wait4(process_, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    while (!hasTooMuchOutput() && (out_.readInto(outcome_.out) || err_.readInto(outcome_.err))) {
    }
    const auto toSeconds = [](timeval time) { return time.tv_sec + (time.tv_usec / 1e6); };
    outcome_.processorSeconds = toSeconds(usage.ru_utime) + toSeconds(usage.ru_stime);
    outcome_.peakResidentBytes = usage.ru_maxrss * size_t{1024};
    outcome_.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    outcome_.end = passed.value_or(WIFSIGNALED(status) ? End::Signalled : End::Exited);
  }

  double elapsed() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

  const Command& command_;
  const Limits& limits_;
  Slot slot_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Pipe out_;
  Pipe err_;
  pid_t process_ = -1;
  Outcome outcome_;
};

} // namespace

std::string quoteForShell(std::string_view word) {
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) || std::string_view("_-+=:,./@%").find(letter) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

std::string Command::text() const {
  std::string line;
  for (const std::string& setting : environment) {
    const std::string_view name = nameOfVariable(setting);
    line += fmt::format("{}={} ", name, quoteForShell(setting.substr(name.size() + 1)));
  }
  for (const std::string& word : words) line += (&word == words.data() ? "" : " ") + quoteForShell(word);
  if (!inputFile.empty()) line += " <" + quoteForShell(inputFile);
  return directory.empty() ? line : fmt::format("(cd {} && {})", quoteForShell(directory), line);
}

std::string Outcome::describeEnd() const {
  switch (end) {
  case End::Exited: return fmt::format("exited with status {}", code);
  case End::Signalled: return fmt::format("crashed with signal {} ({})", code, sigdescr_np(code) ?: "unknown");
  case End::TimedOut: return fmt::format("timed out after {:g} s", static_cast<int>(seconds * 10) / 10.0);
  case End::TooMuchMemory: return fmt::format("passed its memory limit, at {} MiB", peakResidentBytes >> 20);
  case End::TooMuchOutput: return fmt::format("was stopped after {} MiB of output", (out.size() + err.size()) >> 20);
  case End::NotStarted: break;
  }
  return fmt::format("could not be started ({})", std::strerror(code));
}

Outcome run(const Command& command, const Limits& limits) { return Child(command, limits).run(); }

void limitConcurrentCommands(unsigned count) { Slot::setLimit(count); }

void killCommandsOnInterrupt() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int received) {
      Slot::killAll();
      std::signal(received, SIG_DFL);
      std::raise(received);
    });
    if (before == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

} // namespace hunch::lab
