#include "support/files/FileNames.h"

#include "support/files/ReplaceFile.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <unistd.h>

namespace hunch {

namespace fs = std::filesystem;

bool hasExtension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         std::ranges::equal(path.substr(path.size() - extension.size()), extension, {},
                            [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
}

std::string expandProcessId(std::string_view text) {
  std::string expanded;
  for (size_t at = text.find("%p"); at != std::string_view::npos; at = text.find("%p")) {
    expanded += fmt::format("{}{}", text.substr(0, at), getpid());
    text.remove_prefix(at + 2);
  }
  return expanded.append(text);
}

bool isSameFile(const std::string& first, const std::string& second) {
  if (first.empty() || second.empty()) return false;
  std::error_code error;
  if (fs::exists(first, error)) return fs::equivalent(first, second, error) && !(isStream(first) && isStream(second));
  const auto resolve = [&](const std::string& path) { return fs::weakly_canonical(fs::absolute(path, error), error); };
  return resolve(first) == resolve(second) && !error;
}

Expected<void> checkIsNoInput(const std::string& output, std::string_view option, std::span<const std::string> inputs) {
  std::error_code ignored;
  if (!fs::is_regular_file(output, ignored)) return {};
  if (std::ranges::none_of(inputs, [&](const std::string& input) { return isSameFile(output, input); })) return {};
  return Error{fmt::format("Cannot write '{}' for {}: it is an input, and would be lost", output, option)};
}

Expected<void> checkIsNoProgram(const std::string& output, std::string_view option) {
  constexpr std::string_view kExtensions[] = {".class", ".hasm", ".hir", ".hunchtest", ".jar",
                                              ".java",  ".jmod", ".lox", ".scm",       ".so"};
  std::error_code absent;
  const std::string target = fs::canonical(output, absent);
  const auto matches = [&](std::string_view each) { return hasExtension(output, each) || hasExtension(target, each); };
  if (absent || std::ranges::none_of(kExtensions, matches)) return {};
  return Error{fmt::format("Cannot write '{}' for {}: it is a program, and would be lost", output, option)};
}

} // namespace hunch
