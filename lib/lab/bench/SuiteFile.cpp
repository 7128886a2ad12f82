#include "lab/bench/SuiteFile.h"

#include "lab/Text.h"
#include "support/JsonFile.h"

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
    for (const JsonValue each : root.itemsOf("configurations"))
      addUnique(plan.configurations, readConfiguration(each), each);
    if (const std::optional<JsonValue> defaults = root.find("defaults")) {
      defaults->allowKeys({"method", "seconds", "iterations", "pattern", "unit", "ignore"});
      timing = readTiming(*defaults, timing);
    }
    for (const JsonValue each : root["programs"].items()) addUnique(plan.workloads, readWorkload(each, timing), each);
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

  Words wordsOf(JsonValue object, std::string_view key) const {
    Words words = object.textsOf(key);
    for (std::string& word : words) word = expand(word);
    return words;
  }

  Configuration readConfiguration(JsonValue object) const {
    object.allowKeys({"name", "options", "against", "vm"});
    if (object.find("against") && object.find("vm")) object.refuse(R"(give "against" or "vm", not both)");
    const bool isPeer = object.find("against").has_value();
    return {object["name"].text(), wordsOf(object, "options"), wordsOf(object, isPeer ? "against" : "vm"), isPeer};
  }

  static Timing readTiming(JsonValue object, Timing timing) {
    if (object.find("method") || object.find("pattern")) {
      timing.method = object.textOf("method");
      timing.pattern = object.textOf("pattern");
    }
    if (object.find("seconds")) timing.seconds = object["seconds"].number();
    if (object.find("iterations")) timing.iterations = object["iterations"].count(kHighestCount);
    timing.unit = object.textOf("unit", timing.unit);
    timing.ignored = object.textOf("ignore", timing.ignored);
    return timing;
  }

  Workload readWorkload(JsonValue object, const Timing& defaults) const {
    object.allowKeys(
        {"name", "args", "args_for", "directory", "method", "seconds", "iterations", "pattern", "unit", "ignore"});
    Workload workload{object["name"].text(), wordsOf(object, "args"), folder_ / expand(object.textOf("directory", ".")),
                      readTiming(object, defaults)};
    if (workload.arguments.empty()) object["args"].refuse("a program needs its arguments");
    if (const std::optional<JsonValue> others = object.find("args_for"))
      for (const auto& [name, words] : others->members()) workload.argumentsFor[name] = wordsOf(*others, name);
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
