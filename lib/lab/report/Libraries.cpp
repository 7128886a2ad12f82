#include "lab/report/Libraries.h"

#include "lab/report/RunLog.h"
#include "lab/report/Tally.h"
#include "support/Log.h"
#include "support/files/FileNames.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <set>

namespace hunch::lab {

namespace {

constexpr std::string_view kJdkPackages[] = {"java.", "javax.", "jdk.", "sun.", "com.sun.", "hunch."};

bool isArchive(std::string_view source) {
  return source.starts_with("jrt:") || source.starts_with("jar:") || hasExtension(source, ".jar") ||
         hasExtension(source, ".zip");
}

/// A class's source is a URL, in which a space is `%20`.
std::string decodeUrl(llvm::StringRef url) {
  std::string path;
  while (!url.empty()) {
    uint8_t byte = 0;
    const bool isEscape = url.front() == '%' && url.size() >= 3 && !url.substr(1, 2).getAsInteger(16, byte);
    path += isEscape ? static_cast<char>(byte) : url.front();
    url = url.drop_front(isEscape ? 3 : 1);
  }
  return path;
}

bool matches(llvm::StringRef entry, llvm::StringRef className, std::string_view source) {
  if (llvm::StringRef rest = className; rest.consume_front(entry) && (rest.empty() || rest[0] == '.' || rest[0] == '$'))
    return true;
  entry.consume_front("./");
  const std::string path = decodeUrl(source);
  return !path.empty() && llvm::StringRef(path).rtrim('/').ends_with("/" + entry.trim('/').str());
}

class Classifier {
public:
  Classifier(const RunLog& log, const LibraryOptions& options) : log_(log), options_(options) {}

  std::string programArchive;
  std::set<std::string> usedEntries;

  std::string_view sourceOf(const Place& place) const {
    const auto found = log_.sourceOfClass.find(place.className());
    return found == log_.sourceOfClass.end() ? std::string_view() : found->second;
  }

  bool isInLibrary(const Place& place) {
    if (!place.hasLine()) return true;
    const std::string_view source = sourceOf(place);
    const size_t forProgram = longestMatch(options_.program, place, source);
    const size_t forLibrary = longestMatch(options_.libraries, place, source);
    if (forProgram != forLibrary) return forLibrary > forProgram;
    if (isArchive(source)) return source != programArchive;

    const bool isRuntime = hasExtension(place.file, ".hasm") && place.className().find('.') != std::string_view::npos;
    const auto isInPackage = [&](std::string_view prefix) { return place.method.starts_with(prefix); };
    return isRuntime || (source.empty() && llvm::any_of(kJdkPackages, isInPackage));
  }

private:
  size_t longestMatch(const std::vector<std::string>& entries, const Place& place, std::string_view source) {
    size_t longest = 0;
    for (const std::string& entry : entries) {
      if (!matches(entry, place.className(), source)) continue;
      usedEntries.insert(entry);
      longest = std::max(longest, entry.size());
    }
    return longest;
  }

  const RunLog& log_;
  const LibraryOptions& options_;
};

} // namespace

void markLibraries(RunLog& log, const LibraryOptions& options) {
  Classifier classifier(log, options);
  for (Frame& frame : log.samples.frames) frame.place.isInLibrary = classifier.isInLibrary(frame.place);

  if (llvm::all_of(log.samples.frames, [](const Frame& frame) { return frame.place.isInLibrary; })) {
    Tally<std::string_view> outermost;
    for (const Sample& sample : log.samples.times) {
      const auto hasSource = [&](const Frame* frame) { return !classifier.sourceOf(frame->place).empty(); };
      const auto frames = llvm::reverse(sample.stack);
      if (const auto first = llvm::find_if(frames, hasSource); first != frames.end())
        outermost.add(classifier.sourceOf((*first)->place), sample.ms);
    }
    classifier.programArchive = outermost.largest().key;
  }
  log.forEachPlace([&](Place& place) { place.isInLibrary = classifier.isInLibrary(place); });

  for (const std::string& entry : llvm::concat<const std::string>(options.program, options.libraries))
    if (!classifier.usedEntries.contains(entry))
      warn(fmt::format("no code of this log is in a package, class, jar or folder named '{}'", entry));
}

} // namespace hunch::lab
