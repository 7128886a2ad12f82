#include "lab/bench/SuiteFile.h"

#include "lab/Text.h"
#include "lab/bench/LinePattern.h"
#include "support/files/JsonFile.h"

#include <fmt/format.h>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

constexpr uint64_t kVersion = 1;
constexpr uint64_t kHighestCount = 1'000'000;

class SuiteReader {
public:
  SuiteReader(const std::string& path, const std::string& work, const Toolchain& toolchain)
      : folder_(fs::absolute(path).parent_path()), variables_{{"WORK", work}} {
    if (toolchain.jdk) variables_["JDK"] = *toolchain.jdk;
  }

  Plan read(JsonValue root, Timing timing) const {
    root.requireVersion(kVersion);
    root.allowKeys({"version", "setup", "runs", "configurations", "defaults", "programs"});
    Plan plan{.runs = root.countOf("runs", kHighestCount)};
    Words environment;
    for (const auto& [name, value] : variables_) environment.push_back(fmt::format("{}={}", name, value));
    for (const std::string& line : root.textsOf("setup"))
      plan.setup.push_back({.words = {"sh", "-c", line}, .directory = folder_, .environment = environment});
    for (const JsonValue each : root.itemsOf("configurations", kMostConfigurations))
      addUnique(plan.configurations, readConfiguration(each), each);
    if (const std::optional<JsonValue> defaults = root.find("defaults")) {
      defaults->allowKeys(
          {"method", "setup_method", "params", "seconds", "iterations", "max_warm_up", "pattern", "unit", "ignore"});
      timing = readTiming(*defaults, timing);
    }
    for (const JsonValue each : root["programs"].items(kMostPrograms))
      addUnique(plan.workloads, readWorkload(each, timing), each);
    if (plan.workloads.empty()) root["programs"].refuse("the suite has no program");
    return plan;
  }

private:
  template <class Named>
  static void addUnique(std::vector<Named>& all, Named added, JsonValue source) {
    if (std::ranges::count(all, added.name, &Named::name) != 0)
      source["name"].refuse(fmt::format("{:?} is named twice", added.name));
    all.push_back(std::move(added));
  }

  std::string expand(std::string text) const {
    for (const auto& [name, value] : variables_) text = replaceAll(text, "$" + name, value);
    return text;
  }

  Words expandAll(Words words) const {
    for (std::string& word : words) word = expand(word);
    return words;
  }

  Configuration readConfiguration(JsonValue object) const {
    object.allowKeys({"name", "options", "against", "vm"});
    if (object.find("against") && object.find("vm")) object.refuse(R"(give "against" or "vm", not both)");
    const bool isPeer = object.find("against").has_value();
    return {object["name"].text(), expandAll(object.textsOf("options")),
            expandAll(object.textsOf(isPeer ? "against" : "vm")), isPeer};
  }

  static double readSeconds(JsonValue value) {
    if (value.number() < 0 || value.number() > kMostSeconds)
      value.refuse(fmt::format("expected seconds from 0 to {:.0f}", kMostSeconds));
    return value.number();
  }

  static std::string readPattern(JsonValue object, std::string_view key, const std::string& otherwise) {
    const std::optional<JsonValue> found = object.find(key);
    if (!found) return otherwise;
    if (const Expected<LinePattern> pattern = LinePattern::compile(found->text()); !pattern)
      found->refuse(pattern.error().message);
    return found->text();
  }

  static Timing readTiming(JsonValue object, Timing timing) {
    if (object.find("method") || object.find("pattern")) {
      timing.method = object.textOf("method");
      timing.pattern = readPattern(object, "pattern", "");
    }
    timing.setup = object.textOf("setup_method", timing.setup);
    if (const std::optional<JsonValue> parameters = object.find("params")) {
      timing.parameters.clear();
      for (const auto& [name, values] : parameters->members()) {
        timing.parameters.push_back({name, values.texts()});
        if (timing.parameters.back().values.empty()) values.refuse("expected at least one value");
      }
    }
    if (object.find("seconds")) timing.seconds = readSeconds(object["seconds"]);
    if (object.find("max_warm_up")) timing.maxWarmUp = readSeconds(object["max_warm_up"]);
    if (object.find("iterations")) timing.iterations = object["iterations"].count(kHighestCount);
    timing.unit = object.textOf("unit", timing.unit);
    timing.ignored = readPattern(object, "ignore", timing.ignored);
    return timing;
  }

  Workload readWorkload(JsonValue object, const Timing& defaults) const {
    object.allowKeys({"name", "args", "args_for", "directory", "method", "setup_method", "params", "seconds",
                      "iterations", "max_warm_up", "pattern", "unit", "ignore"});
    Workload workload{object["name"].text(), expandAll(object.textsOf("args")),
                      folder_ / expand(object.textOf("directory", ".")), readTiming(object, defaults)};
    if (workload.arguments.empty()) object["args"].refuse("a program needs its arguments");
    if (const std::optional<JsonValue> others = object.find("args_for"))
      for (const auto& [name, words] : others->members()) workload.argumentsFor[name] = expandAll(words.texts());
    return workload;
  }

  const fs::path folder_;
  std::map<std::string, std::string> variables_;
};

} // namespace

Expected<Plan> readSuite(const std::string& path, const Timing& defaults, const std::string& work,
                         const Toolchain& toolchain) {
  Plan plan;
  const SuiteReader reader(path, work, toolchain);
  if (auto read = readJsonFile(path, [&](JsonValue root) { plan = reader.read(root, defaults); }); !read)
    return read.error();
  return plan;
}

} // namespace hunch::lab
