#include "support/FlagParser.h"

#include "support/FileFlags.h"
#include "support/Log.h"
#include "support/ParseSize.h"
#include "support/Passes.h"
#include "support/SettleTiering.h"
#include "support/files/InputFile.h"
#include "support/options/HotSpotOptions.h"
#include "support/options/OptionFiles.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>
#include <vector>

namespace hunch {

namespace {

constexpr size_t kMinHeapBytes = 2 * kMiB;
constexpr size_t kMinStackBytes = 136 * kKiB;

std::optional<double> parseReal(std::string_view text) {
  double number = 0;
  const auto [stop, failure] = std::from_chars(text.begin(), text.end(), number);
  return failure == std::errc() && stop == text.end() ? std::optional(number) : std::nullopt;
}

template <class T>
Expected<void> assignNumber(T& flag, std::string_view text, T minimum, T maximum) {
  const auto assign = [&]<class Parsed>(std::optional<Parsed> number) -> Expected<void> {
    if (number && *number >= static_cast<Parsed>(minimum) && *number <= static_cast<Parsed>(maximum)) {
      flag = static_cast<T>(*number);
      return {};
    }
    return Error{fmt::format("expected a number from {} to {}", minimum, maximum)};
  };
  if constexpr (std::is_floating_point_v<T>)
    return assign(parseReal(text));
  else
    return assign(parseSize(text));
}

Expected<void> assignText(std::string& flag, std::string_view text) {
  flag = text;
  return {};
}

Expected<void> assignText(std::vector<std::string>& flag, std::string_view text) {
  if (text.empty()) return Error{"expected a value"};
  flag.emplace_back(text);
  return {};
}

Expected<void> assignText(Detection& flag, std::string_view text) {
  const auto* name = std::ranges::find(kDetectionNames, text);
  if (name == std::end(kDetectionNames))
    return Error{fmt::format("expected one of {}", fmt::join(kDetectionNames, ", "))};
  flag = static_cast<Detection>(name - kDetectionNames);
  return {};
}

Expected<void> assignText(CompileCommands& flag, std::string_view text) { return flag.add(text); }

Expected<void> assignText(NameFilter& flag, std::string_view text) {
  if (text.empty()) return Error{"expected a name"};
  flag.add(text);
  return {};
}

Expected<void> checkPassNames(std::string_view flag, const NameFilter& filter, bool (*isOffered)(const PassInfo&)) {
  std::vector<std::string_view> offered;
  for (const PassInfo& pass : kPasses)
    if (isOffered(pass)) offered.push_back(pass.name);
  for (std::string_view pattern : filter.patterns()) {
    if (pattern.starts_with('!')) pattern.remove_prefix(1);
    const auto matches = [&](std::string_view name) { return matchesWildcards(pattern, name); };
    if (!pattern.starts_with(kPluginPassPrefix) && std::ranges::none_of(offered, matches))
      return Error{fmt::format("{}: '{}' is none of {}", flag, pattern, fmt::join(offered, ", "))};
  }
  return {};
}

Expected<void> assignText(MethodPattern& flag, std::string_view text) {
  Expected<MethodPattern> pattern = text.empty() ? MethodPattern() : MethodPattern::parse(text);
  if (!pattern) return pattern.error();
  flag = *std::move(pattern);
  return {};
}

/// Has a `toggle` if it is a switch, and an `assign` if not.
struct FlagDefinition {
  std::string_view name;
  bool Flags::* toggle = nullptr;
  Expected<void> (*assign)(Flags&, std::string_view) = nullptr;
};

// clang-format off
#define HUNCH_SWITCH(name, initial, help) FlagDefinition{#name, &Flags::name},
#define HUNCH_NUMBER(name, type, minimum, maximum, initial, help) \
  FlagDefinition{#name, nullptr, [](Flags& flags, std::string_view text) { \
    return assignNumber<type>(flags.name, text, minimum, maximum); }},
#define HUNCH_TEXT(name, type, help) \
  FlagDefinition{#name, nullptr, [](Flags& flags, std::string_view text) { return assignText(flags.name, text); }},
// clang-format on
constexpr FlagDefinition kDefinitions[] = {HUNCH_FLAGS(HUNCH_SWITCH, HUNCH_NUMBER, HUNCH_TEXT)};
#undef HUNCH_SWITCH
#undef HUNCH_NUMBER
#undef HUNCH_TEXT

struct SizeOption {
  std::string_view prefix;
  size_t Flags::* flag;
  size_t minimum;
  size_t maximum;
  std::string_view what;
};

constexpr SizeOption kSizeOptions[] = {
    {"-Xms", &Flags::InitialHeapSize, 0, kMaxSizeFlag, "initial heap size"},
    {"-Xmx", &Flags::MaxHeapSize, 1, kMaxSizeFlag, "maximum heap size"},
    {"-Xmn", &Flags::NewSize, 1, kMaxSizeFlag, "initial young generation size"},
    {"-Xss", &Flags::ThreadStackSize, 0, kGiB, "thread stack size"},
};

bool contains(const auto& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

/// Levenshtein's distance, blind to case.
size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const bool differs = std::tolower(letter) != std::tolower(static_cast<unsigned char>(to[i - 1]));
      diagonal = std::exchange(row[i], std::min({diagonal + (differs ? 1 : 0), row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string suggestionFor(std::string_view name) {
  const FlagDefinition& nearest = *std::ranges::min_element(
      kDefinitions, {}, [&](const FlagDefinition& flag) { return editDistance(name, flag.name); });
  return nearest.toggle ? fmt::format("(+/-){}", nearest.name) : fmt::format("{}=<value>", nearest.name);
}

} // namespace

Expected<void> FlagParser::parse(std::string_view option) {
  if (option.starts_with("-XX:")) spelled_.emplace_back(option.substr(4));
  const std::optional<HotSpotOption> theirs = findHotSpotOption(option);
  if (!theirs) return parseOwn(option);
  switch (theirs->treatment) {
  case HotSpotOption::Treatment::Translated: return parseOwn(theirs->detail);
  case HotSpotOption::Treatment::Refused:
    return Error{fmt::format("Hunch does not support {}: {}", theirs->detail, option)};
  case HotSpotOption::Treatment::Ineffective:
    warnings_.push_back(fmt::format("{} has no effect: Hunch does not support {}", option, theirs->detail));
    break;
  case HotSpotOption::Treatment::Ignored: break;
  }
  return {};
}

Expected<void> FlagParser::parseOwn(std::string_view option) {
  if (option.starts_with("-javaagent:") || option.starts_with("-agentlib:") || option.starts_with("-agentpath:"))
    return Error{fmt::format("Hunch does not support agents on the bare platform: {}", option)};
  for (const SizeOption& sizeOption : kSizeOptions) {
    if (!option.starts_with(sizeOption.prefix)) continue;
    if (sizeOption.flag == &Flags::ThreadStackSize) flags_.isStackSizeGiven = true;
    if (assignNumber(flags_.*sizeOption.flag, option.substr(sizeOption.prefix.size()), sizeOption.minimum,
                     sizeOption.maximum))
      return {};
    return Error{fmt::format("Invalid {}: {}", sizeOption.what, option)};
  }

  if (option == "-verbose" || option == "-verbose:class") return flags_.log.add("-Xlog:class+load,class+unload");
  if (option == "-Xlog" || option.starts_with("-Xlog:")) return flags_.log.add(option);
  if (constexpr std::string_view kGcFile = "-Xloggc:"; option.starts_with(kGcFile) && option != kGcFile) {
    flags_.log.gcFile = option.substr(kGcFile.size());
    return {};
  }
  if (option.starts_with("-XX:")) return parseFlag(option.substr(4));
  if (option == "-Xint")
    flags_.mode = ExecutionMode::Interpret;
  else if (option == "-Xmixed")
    flags_.mode = ExecutionMode::Mixed;
  else if (option == "-Xcomp")
    flags_.mode = ExecutionMode::Compile;
  else if (option == "-Xbatch")
    flags_.BackgroundCompilation = false;
  else if (option == "-client" || option == "-server")
    given_.isClient = option == "-client";
  else
    noteUnrecognized(fmt::format("Unrecognized option: {}", option));
  return {};
}

Expected<void> FlagParser::parseFlag(std::string_view text) {
  const bool hasSign = text.starts_with('+') || text.starts_with('-');
  const std::string_view setting = text.substr(hasSign ? 1 : 0);
  const std::string_view name = setting.substr(0, setting.find('='));
  const bool hasValue = name.size() < setting.size();

  const auto* flag = std::ranges::find(kDefinitions, name, &FlagDefinition::name);
  if (flag == std::end(kDefinitions)) {
    flags_.pluginOptions.emplace_back(text);
    return {};
  }

  given_.names.push_back(flag->name);
  const auto refuse = [&](std::string_view why) {
    return Error{fmt::format("Improperly specified VM option '{}': {}", setting, why)};
  };
  if (flag->toggle) {
    if (!hasSign) return Error{fmt::format("Missing +/- setting for VM option '{}'", setting)};
    if (hasValue) return refuse("a switch takes no value");
    flags_.*flag->toggle = text.front() == '+';
    return {};
  }
  if (name == "PrintAssembly" && hasSign && !hasValue) return flag->assign(flags_, text.front() == '+' ? "*" : "");
  if (hasSign) return Error{fmt::format("Unexpected +/- setting in VM option '{}'", setting)};
  if (!hasValue) return refuse("expected =<value>");

  const std::string_view value = setting.substr(name.size() + 1);
  if (name == "ThreadStackSize") {
    size_t kibibytes = 0;
    if (auto assigned = assignNumber<size_t>(kibibytes, value, 0, kGiB / kKiB); !assigned)
      return refuse(assigned.error().message);
    flags_.ThreadStackSize = kibibytes * kKiB;
    flags_.isStackSizeGiven = true;
    return {};
  }
  if (auto assigned = flag->assign(flags_, value); !assigned) return refuse(assigned.error().message);
  return {};
}

void FlagParser::noteUnrecognized(std::string message) {
  if (!unrecognized_) unrecognized_ = Error{std::move(message)};
}

Error refuseUnknownFlag(std::string_view text) {
  const std::string_view setting = text.substr(text.starts_with('+') || text.starts_with('-') ? 1 : 0);
  return {fmt::format("Unrecognized VM option '{}'\nDid you mean '{}'?", setting,
                      suggestionFor(setting.substr(0, setting.find('='))))};
}

Expected<void> FlagParser::gatherCommands() {
  CompileCommands& commands = flags_.CompileCommand;
  if (const std::string& path = flags_.CompileCommandFile; !path.empty()) {
    const Expected<std::string> text = readFile(path);
    // HotSpot goes on without it.
    if (!text) warn("CompileCommandFile: " + text.error().message);
    if (Expected<void> added = commands.addLines(text ? *text : "", path); !added) return added;
  }
  for (const std::string& list : flags_.CompileOnly)
    if (Expected<void> added = commands.addCompileOnly(list); !added) return added;
  if (const std::optional<Error>& unknown = commands.firstUnknown()) noteUnrecognized(unknown->message);
  return {};
}

Expected<void> FlagParser::finish() {
  configureMessages(flags_.PrintWarnings, flags_.DisplayVMOutputToStderr);
  std::ranges::for_each(warnings_, warn);
  if (flags_.PrintVMOptions)
    for (const std::string& flag : spelled_) printLine(fmt::format("VM option '{}'", flag));
  if (auto gathered = gatherCommands(); !gathered) return gathered;
  if (flags_.Plugin.empty() && !flags_.pluginOptions.empty())
    noteUnrecognized(refuseUnknownFlag(flags_.pluginOptions.front()).message);
  if (unrecognized_ && !flags_.IgnoreUnrecognizedVMOptions) return *unrecognized_;
  const auto isOptional = [](const PassInfo& pass) { return pass.need == PassNeed::Optional; };
  if (auto checked = checkPassNames("DisablePass", flags_.DisablePass, isOptional); !checked) return checked;
  const auto isOwn = [](const PassInfo& pass) { return !pass.name.starts_with("llvm:"); };
  if (auto checked = checkPassNames("PrintIRAfter", flags_.PrintIRAfter, isOwn); !checked) return checked;
  if (auto settled = settleFileFlags(flags_); !settled) return settled;

  flags_.MaxHeapSize = flags_.maxHeapBytes();
  flags_.InitialHeapSize = flags_.initialHeapBytes();
  flags_.ParallelGCThreads = flags_.collectorThreads();
  if (flags_.MaxHeapSize < kMinHeapBytes) return Error{"Too small maximum heap: specify at least -Xmx2m"};
  if (flags_.InitialHeapSize > flags_.MaxHeapSize)
    return Error{"Initial heap size set to a larger value than the maximum heap size"};

  if (flags_.MaxHeapSize > kLargestCompressedHeap && std::exchange(flags_.UseCompressedOops, false) &&
      std::ranges::count(given_.names, "UseCompressedOops") != 0)
    warn("Max heap size too large for Compressed Oops");

  if (flags_.ThreadStackSize == 0) {
    flags_.ThreadStackSize = Flags().ThreadStackSize;
    flags_.isStackSizeGiven = false;
  }
  if (flags_.ThreadStackSize < kMinStackBytes)
    return Error{
        fmt::format("The Java thread stack size specified is too small. Specify at least {}k", kMinStackBytes / kKiB)};

  // Nothing could make room after the error, so HotSpot exits too.
  if (flags_.UseEpsilonGC && !contains(given_.names, "ExitOnOutOfMemoryError")) flags_.ExitOnOutOfMemoryError = true;
  flags_.DoEscapeAnalysis &= flags_.EliminateAllocations;

  settleTiering(flags_, given_);
  flags_.CompileCommand.confirmBlackholes();

  if (flags_.PrintCommandLineFlags) printLine(describeChangedFlags(flags_));
  if (flags_.PrintFlagsFinal) printLine(describeFlags(flags_));
  return {};
}

Expected<Flags> parseFlags(std::span<const std::string> options) {
  Flags flags;
  FlagParser parser(flags);
  const Expected<std::vector<std::string>> expanded = expandOptionFiles(options);
  if (!expanded) return expanded.error();
  for (const std::string& option : *expanded)
    if (auto parsed = parser.parse(option); !parsed) return parsed.error();
  if (auto finished = parser.finish(); !finished) return finished.error();
  return flags;
}

} // namespace hunch
