#include "jdk/boot/Options.h"

#include "jdk/boot/Installation.h"
#include "support/FlagParser.h"
#include "support/HostHooks.h"
#include "support/Log.h"
#include "support/options/OptionFiles.h"

#include <fmt/core.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <cstdio>
#include <cstdlib>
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

/// Options that the library finds in a property, with the values that each may have.
struct Choice {
  std::string_view prefix;
  std::string_view property;
  std::string_view values;
};

constexpr Choice kChoices[] = {
    {"--illegal-native-access=", "jdk.module.illegal.native.access", "allow warn deny"},
    {"--sun-misc-unsafe-memory-access=", "sun.misc.unsafe.memory.access", "allow warn debug deny"},
};

Expected<void> appendFromEnvironment(const char* variable, std::vector<std::string>& words) {
  const char* text = std::getenv(variable);
  if (!text) return {};
  printMessage(stderr, fmt::format("Picked up {}: {}\n", variable, text));
  const Expected<std::vector<std::string>> split = splitOptions(text, variable);
  if (!split) return split.error();
  words.insert(words.end(), split->begin(), split->end());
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

bool takeChoice(std::string_view option, std::map<std::string, std::string>& properties) {
  for (const auto& [prefix, property, values] : kChoices) {
    if (!option.starts_with(prefix)) continue;
    const llvm::StringRef value = option.substr(prefix.size());
    if (!llvm::is_contained(llvm::split(values, ' '), value)) return false;
    properties[std::string(property)] = value;
    return true;
  }
  return false;
}

bool takeAgentOption(llvm::StringRef option, Options& options) {
  const auto [kind, rest] = option.split(':');
  const auto [name, text] = rest.split('=');
  if (kind == "-javaagent")
    options.agents.push_back({"instrument", false, rest.str()});
  else if ((kind == "-agentlib" && name != "jdwp") || kind == "-agentpath")
    options.agents.push_back(
        {name.str(), kind == "-agentpath", rest.contains('=') ? std::optional(text.str()) : std::nullopt});
  else
    return false;
  if (options.agents.back().library == "instrument")
    takeModuleOption("--add-modules=java.instrument", options.properties);
  return true;
}

bool takeLibraryOption(std::string_view option, Options& options) {
  constexpr std::string_view kBootAppend = "-Xbootclasspath/a:";
  if (option.starts_with("-D")) {
    defineProperty(option.substr(2), options.properties);
    options.startsManagementServer |= option.starts_with("-Dcom.sun.management");
  } else if (option.starts_with(kBootAppend)) {
    std::string& path = options.properties["jdk.boot.class.path.append"];
    path.append(path.empty() ? "" : ":").append(option.substr(kBootAppend.size()));
  } else if (option == "--enable-preview") {
    options.enablesPreview = true;
  } else if (option == "-Xverify:none") {
    warn("-Xverify:none and -noverify have no effect: classes are verified all the same");
  } else if (option == "--finalization=enabled" || option == "--finalization=disabled") {
    options.runsFinalizers = option.ends_with("=enabled");
  } else if (option == "-XX:+ManagementServer" || option == "-XX:-ManagementServer") {
    options.startsManagementServer = option == "-XX:+ManagementServer";
  } else if (!option.starts_with("--illegal-access=")) { // HotSpot ignores this one too.
    return takeModuleOption(option, options.properties) || takeAssertionOption(option, options.assertions) ||
           takeChoice(option, options.properties) || takeAgentOption(option, options);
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
  const Expected<std::vector<std::string>> expanded = expandOptionFiles(words);
  if (!expanded) return expanded.error();
  for (const std::string& word : *expanded) {
    if (!isFromLauncher(word)) options.arguments.push_back(word);
    if (takeLibraryOption(word, options)) continue;
    if (auto parsed = parser.parse(word); !parsed) return parsed.error();
  }
  if (auto finished = parser.finish(); !finished) return finished.error();
  if (options.startsManagementServer) takeModuleOption("--add-modules=jdk.management.agent", options.properties);
  return options;
}

} // namespace hunch::jdk
