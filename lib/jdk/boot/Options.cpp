#include "jdk/boot/Options.h"

#include "jdk/boot/Installation.h"
#include "support/FlagParser.h"
#include "support/HostHooks.h"
#include "support/Log.h"

#include <cstdio>
#include <cstdlib>
#include <fmt/core.h>
#include <ranges>

namespace hunch::jdk {
namespace {

/// The module system reads its options from properties. Those that may be repeated are numbered.
struct ModuleOption {
  std::string_view prefix;
  std::string_view property;
  bool isNumbered;
};
constexpr ModuleOption kModuleOptions[] = {
    {"--add-modules=", "jdk.module.addmods", true},
    {"--add-exports=", "jdk.module.addexports", true},
    {"--add-opens=", "jdk.module.addopens", true},
    {"--add-reads=", "jdk.module.addreads", true},
    {"--patch-module=", "jdk.module.patch", true},
    {"--enable-native-access=", "jdk.module.enable.native.access", true},
    {"--limit-modules=", "jdk.module.limitmods", false},
    {"--module-path=", "jdk.module.path", false},
    {"--upgrade-module-path=", "jdk.module.upgrade.path", false},
};

struct Refusal {
  std::string_view prefix;
  std::string_view feature;
};
constexpr Refusal kRefusals[] = {
    {"-Xbootclasspath:", "replacing the boot class path"},
    {"-Xbootclasspath/p:", "prepending to the boot class path"},
};

/// Splits at white space outside quotes.
Expected<void> appendFromEnvironment(const char* variable, std::vector<std::string>& words) {
  const char* text = std::getenv(variable);
  if (!text) return {};
  printMessage(stderr, fmt::format("Picked up {}: {}\n", variable, text));
  std::string word;
  char quote = 0;
  for (const char c : std::string(text) + ' ') {
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? '\0' : c;
    else if (quote || !std::isspace(static_cast<unsigned char>(c)))
      word += c;
    else if (!word.empty())
      words.push_back(std::exchange(word, {}));
  }
  if (quote) return Error{fmt::format("Unmatched quote in {}", variable)};
  return {};
}

bool takeAssertionOption(std::string_view option, AssertionOptions& assertions) {
  const std::string_view name = option.substr(0, option.find(':'));
  const bool isEnabled = name.starts_with("-e");
  if (option == "-esa" || option == "-dsa" || option == "-enablesystemassertions" ||
      option == "-disablesystemassertions") {
    assertions.systemDefault = isEnabled;
    return true;
  }
  if (name != "-ea" && name != "-da" && name != "-enableassertions" && name != "-disableassertions") return false;
  const std::string target(option.substr(std::min(name.size() + 1, option.size())));
  if (target.empty())
    assertions.userDefault = isEnabled;
  else if (target.ends_with("..."))
    assertions.packages.push_back({target.substr(0, target.size() - 3), isEnabled});
  else
    assertions.classes.push_back({target, isEnabled});
  return true;
}

bool takeModuleOption(std::string_view option, std::map<std::string, std::string>& properties) {
  for (const ModuleOption& known : kModuleOptions) {
    if (!option.starts_with(known.prefix)) continue;
    std::string key(known.property);
    if (known.isNumbered) {
      int number = 0;
      while (properties.contains(fmt::format("{}.{}", key, number))) ++number;
      key = fmt::format("{}.{}", key, number);
    }
    properties[key] = option.substr(known.prefix.size());
    return true;
  }
  return false;
}

/// The properties that carry other options to the library can be set only through those options.
void defineProperty(std::string_view definition, std::map<std::string, std::string>& properties) {
  const std::string key(definition.substr(0, definition.find('=')));
  if (key == "jdk.boot.class.path.append" || key == "sun.nio.MaxDirectMemorySize") return;
  for (const ModuleOption& known : kModuleOptions)
    if ((key + '.').starts_with(std::string(known.property) + '.'))
      return warn(fmt::format("-D{} is ignored: use {}", key, known.prefix));
  properties[key] = definition.substr(std::min(key.size() + 1, definition.size()));
}

bool takeLibraryOption(std::string_view option, Options& options) {
  constexpr std::string_view kBootAppend = "-Xbootclasspath/a:";
  if (option.starts_with("-D")) {
    defineProperty(option.substr(2), options.properties);
  } else if (option.starts_with(kBootAppend)) {
    std::string& path = options.properties["jdk.boot.class.path.append"];
    path.append(path.empty() ? "" : ":").append(option.substr(kBootAppend.size()));
  } else if (option == "--enable-preview") {
    options.enablesPreview = true;
  } else if (option == "-Xverify:none") {
    warn("-Xverify:none and -noverify have no effect: classes are verified all the same");
  } else if (option == "-Xrs") {
    options.handlesSignals = false;
  } else if (!option.starts_with("--illegal-access=")) { // Java 17 ignores this one too.
    return takeModuleOption(option, options.properties) || takeAssertionOption(option, options.assertions);
  }
  return true;
}

/// Whether the launcher made the option up to describe the program.
bool isFromLauncher(std::string_view option) {
  return option.starts_with("-Djava.class.path") || option.starts_with("-Dsun.java.command") ||
         option.starts_with("-Dsun.java.launcher");
}

} // namespace

bool AssertionOptions::isEnabledFor(std::string_view className, bool isBoot) const {
  for (const Rule& rule : std::views::reverse(classes))
    if (rule.name == className) return rule.isEnabled;
  std::string_view package = className;
  do {
    const size_t dot = package.rfind('.');
    package = package.substr(0, dot == std::string_view::npos ? 0 : dot);
    for (const Rule& rule : std::views::reverse(packages))
      if (rule.name == package) return rule.isEnabled;
  } while (package.find('.') != std::string_view::npos);
  return isBoot ? systemDefault : userDefault;
}

Expected<Options> parseOptions(std::span<const std::string> given, bool ignoreUnrecognized) {
  std::vector<std::string> words;
  if (auto read = appendFromEnvironment("JAVA_TOOL_OPTIONS", words); !read) return read.error();
  words.insert(words.end(), given.begin(), given.end());
  if (auto read = appendFromEnvironment("_JAVA_OPTIONS", words); !read) return read.error();

  Options options;
  options.flags.IgnoreUnrecognizedVMOptions = ignoreUnrecognized;
  FlagParser parser(options.flags);
  if (isLoadedAsClient()) words.insert(words.begin(), "-client");
  for (const std::string& word : words) {
    for (const Refusal& refusal : kRefusals)
      if (word.starts_with(refusal.prefix))
        return Error{fmt::format("{}: Hunch does not support {}", word, refusal.feature)};
    if (!isFromLauncher(word)) options.arguments.push_back(word);
    if (takeLibraryOption(word, options)) continue;
    if (auto parsed = parser.parse(word); !parsed) return parsed.error();
  }
  if (auto finished = parser.finish(); !finished) return finished.error();
  return options;
}

} // namespace hunch::jdk
