#include "lab/test/Directives.h"

#include "lab/Modes.h"
#include "lab/Text.h"
#include "support/MethodPattern.h"
#include "support/files/FileNames.h"
#include "support/files/InputFile.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <filesystem>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;
using llvm::StringRef;

constexpr std::string_view kWithModes[] = {"OPTIONS", "STATS", "EXPECT", "SKIP", "XFAIL"};
constexpr std::string_view kWithoutModes[] = {"ARGS", "CLASSPATH", "COMMAND", "EXIT", "INPUT",    "JAR",     "JAVAC",
                                              "MAIN", "MAX-JDK",   "MIN-JDK", "OWN",  "PLATFORM", "SOURCES", "TIMEOUT"};

/// The mode of an expectation that names none: what the compiler does there is the same in every run.
constexpr std::string_view kModeOfExpectations = "tier4";

/// Every expectation is held against every event of a run, and a pattern against every name.
constexpr size_t kMostDirectives = 1000;
constexpr size_t kLongestDirective = 65536;

class DirectiveReader {
public:
  explicit DirectiveReader(const std::string& path)
      : folder_(fs::absolute(path).parent_path()), isOwnFile_(hasExtension(path, kDirectiveFileSuffix)) {}

  Expected<void> readLine(StringRef line) {
    line = line.trim();
    if (isOwnFile_ && (line.empty() || line.starts_with("#"))) return {};
    if (!isOwnFile_ && !line.starts_with("//") && !line.starts_with(";") && !line.starts_with("#")) return {};
    const auto [head, value] = line.ltrim("/;# \t").split(':');
    const auto [name, modeList] = head.split('(');
    const bool takesModes = llvm::is_contained(kWithModes, std::string_view(name));
    if (!line.contains(':') || (!takesModes && !llvm::is_contained(kWithoutModes, std::string_view(name)))) {
      if (!isOwnFile_) return {};
      return Error{fmt::format("expected a directive and a colon: one of {}, {}", fmt::join(kWithModes, ", "),
                               fmt::join(kWithoutModes, ", "))};
    }

    if (++count_ > kMostDirectives) return Error{fmt::format("a test has at most {} directives", kMostDirectives)};
    if (line.size() > kLongestDirective)
      return Error{fmt::format("a directive has at most {} bytes", kLongestDirective)};

    llvm::SmallVector<StringRef> modes;
    llvm::SplitString(modeList, modes, ",) \t");
    for (const StringRef mode : modes)
      if (!findMode(mode))
        return Error{fmt::format("unknown mode '{}': the modes are {}", mode.str(), listModeNames())};
    if (takesModes) return readForModes(name, Words(modes.begin(), modes.end()), value.trim());
    if (!modes.empty()) return Error{fmt::format("{} holds for every mode, and can name none", name.str())};
    if (value.trim().empty()) return Error{fmt::format("{} needs a value", name.str())};
    return readForAll(name, value.trim());
  }

  Directives result;

private:
  Expected<void> readForModes(StringRef name, Words modes, StringRef value) {
    if (name == "OPTIONS") {
      result.options.push_back({modes, split(value)});
    } else if (name == "SKIP" || name == "XFAIL") {
      (name == "SKIP" ? result.skips : result.expectedFailures).push_back({modes, value.str()});
    } else {
      const Expected<Expectation> parsed = name == "STATS" ? parseClaim(value) : parseExpectation(value);
      if (!parsed) return parsed.error();
      if (name == "EXPECT" && modes.empty()) modes.emplace_back(kModeOfExpectations);
      result.expectations.push_back({modes, *parsed});
    }
    return {};
  }

  Expected<void> readForAll(StringRef name, StringRef value) {
    const Words words = split(value);
    const auto refuse = [&](std::string_view wanted) {
      return Error{fmt::format("{} takes {}, not '{}'", name.str(), wanted, value.str())};
    };
    if (name == "ARGS") llvm::append_range(result.arguments, words);
    if (name == "COMMAND") llvm::append_range(result.command, words);
    if (name == "JAVAC") llvm::append_range(result.javacOptions, words);
    if (name == "MAIN") result.mainClass = value;
    if (name == "EXIT" &&
        (value.getAsInteger(10, result.exitStatus) || result.exitStatus < 0 || result.exitStatus > 255))
      return refuse("a status from 0 to 255");
    if (name == "TIMEOUT" && !(llvm::to_float(value, result.timeout) && result.timeout > 0))
      return refuse("a number of seconds");
    if (name.ends_with("-JDK") && value.getAsInteger(10, name == "MIN-JDK" ? result.oldestJdk : result.newestJdk))
      return refuse("a version such as 21");
    if (name == "PLATFORM") {
      if (value != "bare" && value != "jdk") return refuse("'bare' or 'jdk'");
      result.isForBarePlatform = value == "bare";
    }
    if (name == "OWN") {
      for (const std::string& word : words)
        if (const auto pattern = MethodPattern::parse(word); !pattern) return pattern.error();
      llvm::append_range(result.ownMethods, words);
    }
    if (name == "CLASSPATH") return addPaths(words, result.classPath);
    if (name == "SOURCES") return addPaths(words, result.sources);
    if (name != "INPUT" && name != "JAR") return {};
    Words paths;
    if (words.size() != 1) return refuse("one file, in quotes if it has a space");
    const Expected<void> added = addPaths(words, paths);
    if (added) (name == "JAR" ? result.jar : result.input) = paths[0];
    return added;
  }

  Expected<void> addPaths(const Words& words, Words& paths) const {
    for (const std::string& word : words) {
      paths.push_back((folder_ / word).lexically_normal());
      if (std::error_code error; !fs::exists(paths.back(), error))
        return Error{fmt::format("'{}' does not exist", paths.back())};
    }
    return {};
  }

  /// Splits as a shell would, and then puts the test's folder for `{dir}`.
  Words split(StringRef text) const {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> tokens;
    llvm::cl::TokenizeGNUCommandLine(text, saver, tokens);
    Words words;
    for (const StringRef token : tokens) {
      llvm::SmallVector<StringRef> pieces;
      token.split(pieces, "{dir}");
      words.push_back(llvm::join(pieces, folder_.string()));
    }
    return words;
  }

  const fs::path folder_;
  const bool isOwnFile_;
  size_t count_ = 0;
};

} // namespace

Expected<Directives> readDirectives(const std::string& path) {
  const Expected<std::string> bytes = readFile(path);
  if (!bytes) return bytes.error();
  const std::string text = normalizeText(*bytes);
  DirectiveReader reader(path);
  size_t number = 0;
  for (const std::string_view line : splitLines(text)) {
    ++number;
    if (const Expected<void> read = reader.readLine(line); !read)
      return Error{fmt::format("{}:{}: {}", path, number, read.error().message)};
  }
  const Directives& result = reader.result;
  const bool isSkipped = llvm::any_of(result.skips, [](const auto& skip) { return skip.modes.empty(); });
  if (hasExtension(path, kDirectiveFileSuffix) && !isSkipped && result.command.empty() && result.mainClass.empty() &&
      result.jar.empty())
    return Error{path + ": say what to run, with MAIN, JAR or COMMAND"};
  return result;
}

} // namespace hunch::lab
