#include "Interpreter.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>
#include <unistd.h>

namespace {

constexpr int kWrongCall = 64;
constexpr int kUnreadable = 74;

int runFile(lox::Interpreter& interpreter, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::ostringstream source;
  file.peek(); // A folder opens, and fails only when it is read.
  if (!file.is_open() || file.bad()) {
    std::cerr << "Could not open file \"" << path << "\".\n";
    return kUnreadable;
  }
  source << file.rdbuf();
  return static_cast<int>(interpreter.run(source.str(), path));
}

int runPrompt(lox::Interpreter& interpreter) {
  static lox::Interpreter* running = &interpreter;
  if (isatty(STDIN_FILENO)) std::signal(SIGINT, [](int) { running->interrupt(); }); // NOLINT(bugprone-signal-handler)
  for (std::string line; std::cout << "> " << std::flush, std::getline(std::cin, line);) interpreter.run(line, "stdin");
  std::signal(SIGINT, SIG_DFL);
  std::cout << '\n';
  return 0;
}

} // namespace

int main(int count, char** words) {
  std::vector<std::string> flags;
  std::vector<std::string> paths;
  // Tests written for clox allow nothing on standard error but its messages.
  bool showsPlaces = isatty(STDERR_FILENO) != 0;
  for (const std::string word : std::span(words + 1, count - 1)) {
    showsPlaces |= word == "--columns";
    if (word != "--columns") (word.starts_with('-') ? flags : paths).push_back(word);
  }
  if (paths.size() > 1 || std::count(flags.begin(), flags.end(), "--help") != 0) {
    std::cerr << "Usage: lox [--columns] [-XX:...] [path]\n";
    return kWrongCall;
  }
  try {
    lox::Interpreter interpreter(flags, showsPlaces);
    return paths.empty() ? runPrompt(interpreter) : runFile(interpreter, paths[0]);
  } catch (const hunch::UsageError& mistake) {
    std::cerr << "lox: " << mistake.what() << '\n';
    return kWrongCall;
  }
}
