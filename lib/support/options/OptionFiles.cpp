#include "support/options/OptionFiles.h"

#include "support/files/InputFile.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace hunch {

namespace {

using Words = std::vector<std::string>;

constexpr std::string_view kOptionsFile = "-XX:VMOptionsFile=";
/// Its words lack the "-XX:", and it may have comments.
constexpr std::string_view kFlagsFile = "-XX:Flags=";

bool namesFile(const std::string& option) { return option.starts_with(kOptionsFile) || option.starts_with(kFlagsFile); }

Expected<Words> readOptions(const std::string& option) {
  const std::string path = option.substr(option.find('=') + 1);
  const Expected<std::string> bytes = readFile(path);
  if (!bytes) return Error{fmt::format("{}: {}", option.substr(0, option.find('=')), bytes.error().message)};
  llvm::StringRef text = *bytes;
  text.consume_front("\xEF\xBB\xBF");
  if (option.starts_with(kOptionsFile)) return splitOptions(text, path);
  std::string uncommented;
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(text, lines, "\r\n");
  for (const llvm::StringRef line : lines)
    if (!line.ltrim().starts_with("#")) uncommented.append(line.split(" #").first).push_back('\n');
  Expected<Words> words = splitOptions(uncommented, path);
  if (words)
    for (std::string& word : *words) word.insert(0, "-XX:");
  return words;
}

} // namespace

Expected<Words> splitOptions(std::string_view text, std::string_view source) {
  Words words;
  std::string word;
  char quote = 0;
  for (const char c : std::string(text) + ' ') {
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else if (quote || !llvm::isSpace(c))
      word += c;
    else if (!word.empty())
      words.push_back(std::exchange(word, {}));
  }
  if (quote) return Error{fmt::format("Unmatched quote in {}", source)};
  return words;
}

Expected<Words> expandOptionFiles(std::span<const std::string> options) {
  Words expanded;
  for (const std::string& option : options) {
    const Expected<Words> words = namesFile(option) ? readOptions(option) : Words{option};
    if (!words) return words.error();
    if (std::ranges::any_of(*words, namesFile))
      return Error{fmt::format("{}: a file of options may not name another", option)};
    expanded.insert(expanded.end(), words->begin(), words->end());
  }
  return expanded;
}

} // namespace hunch
