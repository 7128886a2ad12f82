#include "fuzz/reducer/TextReducer.h"

#include "fuzz/reducer/Symptom.h"
#include "lab/Files.h"
#include "lab/Text.h"
#include "support/Log.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>

#include <filesystem>

namespace hunch::fuzz {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOpening = "([{";
constexpr std::string_view kClosing = ")]}";

/// The end of the stretch that the bracket at `start` opens, or npos.
size_t findEndOfBrackets(std::string_view text, size_t start) {
  size_t depth = 0;
  for (size_t at = start; at < text.size(); ++at) {
    if (kOpening.find(text[at]) != std::string_view::npos) ++depth;
    if (kClosing.find(text[at]) != std::string_view::npos && --depth == 0) return at + 1;
  }
  return std::string_view::npos;
}

class TextReducer {
public:
  TextReducer(Symptom& symptom, std::string text, std::string output)
      : symptom_(symptom), text_(std::move(text)), output_(std::move(output)) {}

  Expected<size_t> run() {
    save();
    for (size_t bytes = SIZE_MAX; saved_ && (text_.size() < bytes || symptom_.sharpenOptions(text_));) {
      bytes = text_.size();
      for (size_t lines = std::max<size_t>(countLines() / 2, 1); lines > 0; lines /= 2) removeLines(lines);
      removeBrackets();
    }
    return saved_ ? Expected<size_t>(trials_) : saved_.error();
  }

  size_t countLines() const { return lab::splitLines(text_).size(); }

private:
  void save() { saved_ = lab::writeFile(output_, text_); }

  bool tryRemoving(size_t start, size_t end) {
    if (end <= start || !saved_) return false;
    std::string candidate = std::string(text_).erase(start, end - start);
    ++trials_;
    if (!symptom_.showsIn(candidate, 0)) return false;
    text_ = std::move(candidate);
    save();
    return true;
  }

  size_t endOfLines(size_t start, size_t lines) const {
    for (; lines > 0 && start < text_.size(); --lines) start = std::min(text_.find('\n', start), text_.size() - 1) + 1;
    return start;
  }

  void removeLines(size_t lines) {
    for (size_t start = 0; start < text_.size();)
      if (const size_t end = endOfLines(start, lines); !tryRemoving(start, end)) start = end;
  }

  /// Tries a block with the start of its line, as for `if (...) {`, then the brackets, then only what they hold.
  void removeBrackets() {
    for (size_t at = text_.find_first_of(kOpening); at != std::string::npos; at = text_.find_first_of(kOpening, at)) {
      const size_t end = findEndOfBrackets(text_, at);
      const size_t line = text_.rfind('\n', at) + 1;
      if (end != std::string::npos && tryRemoving(line, end)) {
        at = line;
      } else if (end == std::string::npos || line == at || !tryRemoving(at, end)) {
        if (end != std::string::npos) tryRemoving(at + 1, end - 1);
        ++at;
      }
    }
  }

  Symptom& symptom_;
  std::string text_;
  const std::string output_;
  Expected<void> saved_;
  size_t trials_ = 0;
};

} // namespace

Expected<bool> reduceText(const ReduceSettings& settings, const lab::Toolchain& toolchain,
                          const ScratchFolder& scratch) {
  if (settings.comparesWithHotSpot) return Error{"--hotspot needs a .hasm or .java program"};
  const fs::path file = settings.file;
  const std::string output = settings.output.empty()
                                 ? fs::path(file).replace_extension(".reduced" + file.extension().string()).string()
                                 : settings.output;
  if (const Expected<void> checked = checkIsNoInput(output, "--output", {&settings.file, 1}); !checked)
    return checked.error();
  const Expected<std::string> text = readFile(file);
  if (!text) return text.error();

  Symptom symptom(settings, toolchain, scratch, file.filename());
  if (const Expected<bool> fails = symptom.find(*text, {}); !fails || !*fails) return fails;
  TextReducer reducer(symptom, *text, output);
  const size_t original = reducer.countLines();
  const Expected<size_t> trials = reducer.run();
  if (!trials) return trials.error();
  printLine(fmt::format("reduced from {} to {} in {} trials: {}\nrepeat: {}", original,
                        lab::countOf(reducer.countLines(), "line"), *trials, output,
                        hunchRun(toolchain, symptom.options + Words{output}).text()));
  return true;
}

} // namespace hunch::fuzz
