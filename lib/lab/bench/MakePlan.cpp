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

Expected<Timing> timingOf(const BenchSettings& settings) {
  Timing timing = settings.timing;
  for (const std::string& text : settings.parameters) {
    const auto [name, values] = llvm::StringRef(text).split('=');
    if (name.empty() || name.size() == text.size())
      return Error{fmt::format("--param takes NAME=VALUE,VALUE, not '{}'", text)};
    Parameter& added = timing.parameters.emplace_back(name.str());
    for (const llvm::StringRef value : llvm::split(values, ',')) added.values.push_back(value.str());
  }
  return timing;
}

/// Appends a program for each combination of the values of its parameters, from the one at `next` on.
Expected<void> expandParameters(Workload workload, size_t next, std::vector<Workload>& expanded) {
  std::vector<Parameter>& parameters = workload.timing.parameters;
  if (workload.timing.method.empty() && (!parameters.empty() || !workload.timing.setup.empty()))
    return Error{fmt::format("{}: a set-up method and parameters need a method to time", workload.name)};
  if (next == parameters.size()) {
    if (expanded.size() == kMostPrograms)
      return Error{fmt::format("The parameters give over {} programs", kMostPrograms)};
    expanded.push_back(std::move(workload));
    return {};
  }

  const Parameter parameter = parameters[next];
  if (std::ranges::count(parameters, parameter.name, &Parameter::name) > 1)
    return Error{fmt::format("The parameter '{}' is given twice", parameter.name)};
  const std::string name = workload.name;
  for (const std::string& value : parameter.values) {
    if (std::ranges::count(parameter.values, value) > 1 || value.find('\n') != std::string::npos)
      return Error{fmt::format("The values of the parameter '{}' must differ, and have one line each", parameter.name)};
    parameters[next].values = {value};
    workload.name = fmt::format("{} {}={}", name, parameter.name, value);
    if (Expected<void> added = expandParameters(workload, next + 1, expanded); !added) return added;
  }
  return {};
}

} // namespace

Expected<Plan> makePlan(const BenchSettings& settings, const std::string& work, const Toolchain& toolchain) {
  if (settings.suiteFile.empty() == settings.arguments.empty())
    return Error{"Give a suite with --suite, or else the words of a `hunch run` after --"};
  const Expected<Timing> timing = timingOf(settings);
  if (!timing) return timing.error();
  Expected<Plan> plan = settings.suiteFile.empty()
                            ? Plan{.workloads = {{nameOfProgram(settings), settings.arguments, "", *timing}}}
                            : readSuite(settings.suiteFile, *timing, work, toolchain);
  if (!plan) return plan;
  for (const Workload& workload : std::exchange(plan->workloads, {}))
    if (Expected<void> expanded = expandParameters(workload, 0, plan->workloads); !expanded) return expanded.error();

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
  for (Workload& workload : plan->workloads)
    workload.hasOwnVm = llvm::any_of(plan->configurations,
                                     [](const Configuration& each) { return !each.isPeer && !each.command.empty(); });
  return plan;
}

} // namespace hunch::lab
