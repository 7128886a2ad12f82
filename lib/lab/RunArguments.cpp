#include "lab/RunArguments.h"

#include <algorithm>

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

} // namespace hunch::lab
