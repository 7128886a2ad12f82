#include "Interpreter.h"
#include "Reader.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <unistd.h>

namespace {

using scheme::Datum;
using scheme::Interpreter;

constexpr int kWrongCall = 64;
constexpr int kFailed = 70;
constexpr int kUnreadable = 74;

/// What `hunch bench` adds to a program, but for the call to time. A parameter is a number, or else a string.
std::vector<Datum> preparationFor(const hunch::BenchRequest& request) {
  const auto symbol = [](const std::string& name) { return Datum{Datum::Symbol, {}, name}; };
  const auto list = [](std::vector<Datum> items) { return Datum{Datum::List, {}, "", std::move(items)}; };
  std::vector<Datum> forms;
  for (const auto& [name, value] : request.parameters) {
    const Datum text{Datum::String, {}, value};
    forms.push_back(
        list({symbol("set!"), symbol(name), list({symbol("or"), list({symbol("string->number"), text}), text})}));
  }
  if (!request.setup.empty()) forms.push_back(list({symbol(request.setup)}));
  return forms;
}

bool runProgram(Interpreter& interpreter, std::istream& source) {
  std::vector<Datum> forms;
  try {
    scheme::Reader reader(source);
    while (std::optional<Datum> form = reader.read()) forms.push_back(std::move(*form));
  } catch (const scheme::SyntaxError& error) {
    interpreter.report(error.where, error.what());
    return false;
  }
  const std::optional<hunch::BenchRequest> request = hunch::BenchRequest::fromEnvironment();
  if (request) std::ranges::move(preparationFor(*request), std::back_inserter(forms));
  for (const Datum& form : forms) interpreter.survey(form);
  if (!std::ranges::all_of(forms, [&](const Datum& form) { return interpreter.run(form); })) return false;
  interpreter.flush();
  return !request || interpreter.repeat({Datum::List, {}, "", {{Datum::Symbol, {}, request->method}}}, *request);
}

int runFile(const std::vector<std::string>& flags, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  file.peek(); // A folder opens, and fails only when it is read.
  if (!file.is_open() || file.bad()) {
    std::cerr << "hunch-scheme: cannot read " << path << '\n';
    return kUnreadable;
  }
  std::stringstream source;
  source << file.rdbuf();
  if (source.view().starts_with("\xEF\xBB\xBF")) source.ignore(3);
  Interpreter interpreter(flags, path, false);
  return runProgram(interpreter, source) ? 0 : kFailed;
}

int runPrompt(const std::vector<std::string>& flags) {
  Interpreter interpreter(flags, "stdin", true);
  static Interpreter* running = &interpreter;
  const bool isTerminal = isatty(STDIN_FILENO) != 0;
  if (isTerminal) std::signal(SIGINT, [](int) { running->interrupt(); }); // NOLINT(bugprone-signal-handler)
  for (scheme::Reader reader(std::cin);; interpreter.flush()) {
    if (isTerminal) std::cout << "> " << std::flush;
    try {
      const std::optional<Datum> form = reader.read();
      if (!form) break;
      interpreter.survey(*form);
      interpreter.run(*form);
    } catch (const scheme::SyntaxError& error) {
      interpreter.report(error.where, error.what());
      reader.skipLine();
    }
  }
  std::signal(SIGINT, SIG_DFL);
  return 0;
}

} // namespace

int main(int count, char** words) {
  std::vector<std::string> flags;
  std::vector<std::string> paths;
  for (const std::string word : std::span(words + 1, count - 1))
    (word.starts_with('-') ? flags : paths).push_back(word);
  if (paths.size() > 1 || std::ranges::count(flags, "--help") != 0) {
    std::cerr << "Usage: hunch-scheme [-XX:...] [path]\n";
    return kWrongCall;
  }
  try {
    return paths.empty() ? runPrompt(flags) : runFile(flags, paths[0]);
  } catch (const hunch::UsageError& mistake) {
    std::cerr << "hunch-scheme: " << mistake.what() << '\n';
    return kWrongCall;
  }
}
