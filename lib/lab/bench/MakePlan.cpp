#include "lab/bench/MakePlan.h"

#include "lab/RunArguments.h"
#include "lab/Text.h"
#include "lab/bench/SuiteFile.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace hunch::lab {

namespace {

std::string nameOfProgram(const BenchSettings& settings) {
  const Words& words = settings.arguments;
  const size_t program = findProgram(words);
  if (!settings.timing.method.empty()) return settings.timing.method;
  return program == words.size() ? words.back() : std::filesystem::path(words[program]).filename().string();
}

/// "MaxInlineSize" with "35", "Inline" with "false", and "-Xmx" with "1g".
std::string makeOption(llvm::StringRef flag, llvm::StringRef value) {
  flag.consume_front("-XX:");
  if (flag.starts_with("-")) return fmt::format("{}{}{}", flag.str(), flag.starts_with("-X") ? "" : "=", value.str());
  if (value == "true" || value == "false") return fmt::format("-XX:{}{}", value == "true" ? '+' : '-', flag.str());
  return fmt::format("-XX:{}={}", flag.str(), value.str());
}

/// Puts one configuration for each value in the place of each of Hunch's.
Expected<void> sweep(std::vector<Configuration>& configurations, const std::string& text, bool dropsName) {
  const auto [flag, values] = llvm::StringRef(text).split('=');
  if (flag.empty() || values.empty()) return Error{fmt::format("--sweep takes FLAG=VALUE,VALUE, not '{}'", text)};
  std::vector<Configuration> swept;
  for (const Configuration& base : configurations) {
    if (base.isPeer) swept.push_back(base);
    for (const llvm::StringRef value : llvm::split(values, ',')) {
      if (base.isPeer) break;
      Configuration& added = swept.emplace_back(base);
      added.name = fmt::format("{}{}={}", dropsName ? "" : base.name + " ", flag.str(), value.str());
      added.options.push_back(makeOption(flag, value));
    }
    if (swept.size() > kMostConfigurations)
      return Error{fmt::format("The sweeps give over {} configurations", kMostConfigurations)};
  }
  configurations = std::move(swept);
  return {};
}

Expected<void> addConfigurations(std::vector<Configuration>& all, const BenchSettings& settings) {
  const bool hasDefault = all.empty() && settings.configurations.size() < 2;
  if (hasDefault) all.push_back({"hunch"});
  for (const std::string& text : settings.configurations) {
    const auto [name, options] = llvm::StringRef(text).split('=');
    if (text.starts_with('-'))
      all.push_back({text, splitWords(text)});
    else if (!name.empty() && name.size() < text.size())
      all.push_back({name.str(), splitWords(options)});
    else
      return Error{fmt::format("--config takes NAME=OPTIONS, not '{}'", text)};
  }
  for (const std::string& text : settings.sweeps)
    if (Expected<void> swept = sweep(all, text, hasDefault && all.size() == 1 && &text == settings.sweeps.data());
        !swept)
      return swept;
  for (const std::string& text : settings.peers) {
    if (splitWords(text).empty()) return Error{"--against needs a command"};
    all.push_back({text, {}, splitWords(text), true});
  }
  for (Configuration& each : all) {
    if (each.name.empty()) return Error{"A configuration needs a name"};
    if (std::ranges::count(all, each.name, &Configuration::name) > 1)
      return Error{fmt::format("Two configurations are named '{}'", each.name)};
    // Another build of Hunch has its flags and its platforms.
    if (each.command.size() >= 2 && each.command[1] == "run" && each.command[0].ends_with("hunch")) each.isPeer = false;
    if (&each != all.data()) each.reference = all.front().name;
    if (each.isPeer) continue;
    if (each.command.empty()) each.command = splitWords(settings.vm);
    each.options.insert(each.options.begin(), settings.options.begin(), settings.options.end());
  }
  return {};
}

} // namespace

Expected<Plan> makePlan(const BenchSettings& settings, const std::string& work, const Toolchain& toolchain) {
  if (settings.suiteFile.empty() == settings.arguments.empty())
    return Error{"Give a suite with --suite, or else the words of a `hunch run` after --"};
  Expected<Plan> plan = settings.suiteFile.empty()
                            ? Plan{.workloads = {{nameOfProgram(settings), settings.arguments, "", settings.timing}}}
                            : readSuite(settings.suiteFile, settings.timing, work, toolchain);
  if (!plan) return plan;
  const auto matches = [](const Workload& workload, const std::string& filter) {
    return llvm::StringRef(workload.name).contains_insensitive(filter);
  };
  for (const std::string& filter : settings.filters)
    if (llvm::none_of(plan->workloads, [&](const Workload& each) { return matches(each, filter); }))
      return Error{fmt::format("No program's name holds '{}'", filter)};
  std::erase_if(plan->workloads, [&](const Workload& each) {
    return !settings.filters.empty() &&
           llvm::none_of(settings.filters, [&](const auto& filter) { return matches(each, filter); });
  });
  if (settings.runs != 0) plan->runs = settings.runs;
  if (Expected<void> added = addConfigurations(plan->configurations, settings); !added) return added.error();
  if ((settings.ablates || settings.pricedBets != 0) &&
      llvm::all_of(plan->configurations, std::mem_fn(&Configuration::isPeer)))
    return Error{"--ablate and --price need a configuration of Hunch"};
  return plan;
}

} // namespace hunch::lab
