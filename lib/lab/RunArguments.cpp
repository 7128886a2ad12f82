#include "lab/RunArguments.h"

#include <algorithm>
#include <ranges>

namespace hunch::lab {

namespace {

bool setsClassPath(std::string_view word) { return word == "-cp" || word == "-classpath" || word == "--class-path"; }

bool takesValue(std::string_view word) {
  constexpr std::string_view kOthers[] = {
      "-p", "--module-path", "--add-modules", "--add-opens", "--add-exports", "--add-reads", "--source"};
  return setsClassPath(word) || std::ranges::count(kOthers, word) != 0;
}

} // namespace

size_t findProgram(const std::vector<std::string>& words) {
  size_t index = 0;
  while (index < words.size() && words[index].starts_with('-')) index += takesValue(words[index]) ? 2 : 1;
  return std::min(index, words.size());
}

size_t countOptions(const std::vector<std::string>& words) {
  const auto namesProgram = [](const std::string& word) {
    return word == "-jar" || word == "-m" || word == "--module" || word.starts_with("--module=");
  };
  return std::find_if(words.begin(), words.begin() + findProgram(words), namesProgram) - words.begin();
}

std::string classPathOf(std::span<const std::string> options) {
  for (size_t i = options.size(); i-- > 1;)
    if (setsClassPath(options[i - 1])) return options[i];
  return {};
}

std::vector<std::string> inputsOfRun(const std::vector<std::string>& words) {
  std::vector<std::string> inputs;
  const size_t program = findProgram(words);
  const std::string path = classPathOf(std::span(words).first(program));
  for (const auto entry : std::views::split(path, ':')) inputs.emplace_back(entry.begin(), entry.end());
  // An argument file stands for options, so the program may come after it.
  for (const std::string& word : std::span(words).subspan(program)) {
    inputs.push_back(word.substr(word.starts_with('@') ? 1 : 0));
    if (!word.starts_with('@')) break;
  }
  return inputs;
}

} // namespace hunch::lab
