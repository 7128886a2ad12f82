#include "lab/bench/results/ResultsFile.h"

#include "lab/bench/Ablation.h"
#include "lab/bench/results/Tables.h"
#include "support/files/JsonFile.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace hunch::lab {

namespace {

using Json = nlohmann::ordered_json;

constexpr uint64_t kVersion = 1;
constexpr std::string_view kRoles[] = {"plain", "ablation", "price"};
/// With room for the ablations and the priced bets.
constexpr size_t kMostSeries = 3 * kMostConfigurations;

Json toJson(const Ratio& ratio) {
  Json json = {{"value", ratio.value()}, {"verdict", verdictOn(ratio)}};
  if (const std::optional<Interval> interval = ratio.interval())
    json.update({{"low", interval->low}, {"high", interval->high}});
  return json;
}

Json toJson(const VmCounts& counts) {
  return {{"bytes_allocated", counts.bytesAllocated}, {"traps", counts.traps}, {"compile_ms", counts.compileMs}};
}

void addUsage(Json& json, std::optional<double> cpuMs, const EventCounts& events) {
  if (cpuMs) json["cpu_ms"] = *cpuMs;
  for (const auto& [name, count] : events) json[name] = count;
}

Json toJson(const Run& run) {
  Json json = {{"process_ms", run.processMs}, {"peak_bytes", run.peakBytes}};
  addUsage(json, run.cpuMs, run.events);
  if (run.counts) json.update(toJson(*run.counts));
  if (!run.iterationMs.empty())
    json.update({{"warm_up_iterations", run.warmUp.iterations}, {"iterations_ms", run.iterationMs}});
  if (!run.calls.empty())
    json.update({{"calls", run.calls}, {"settled", run.warmUp.trend != WarmUp::Trend::Unsettled}});
  return json;
}

Json toJson(const ProgramResults& program, const Series& series) {
  const Configuration& configuration = series.configuration;
  Json json = {{"name", configuration.name},
               {"role", kRoles[static_cast<size_t>(configuration.role)]},
               {"flags", configuration.options},
               {"command", series.command}};
  if (!configuration.reference.empty()) json["reference"] = configuration.reference;
  if (series.runs.empty()) {
    json["error"] = series.error;
    return json;
  }
  const Summary summary = summarize(series);
  json.update({{"median_ms", summary.time.middle}, {"low_ms", summary.time.low}, {"high_ms", summary.time.high}});
  if (const std::optional<Ratio> ratio = program.ratioOf(series)) json["ratio"] = toJson(*ratio);
  if (summary.counts) json.update(toJson(*summary.counts));
  json["peak_bytes"] = summary.peakBytes;
  addUsage(json, summary.cpuMs, summary.events);
  if (summary.warmUpMs) json["warm_up_ms"] = *summary.warmUpMs;
  if (!summary.doubt.empty()) json["remark"] = summary.doubt;
  json["samples_ms"] = series.times();
  for (const Run& run : series.runs) json["runs"].push_back(toJson(run));
  return json;
}

double readPositive(JsonValue value) {
  if (value.number() <= 0) value.refuse("expected a number above 0");
  return value.number();
}

Run readRun(JsonValue object) {
  Run run{readPositive(object["process_ms"]), readPositive(object["peak_bytes"])};
  if (object.find("cpu_ms")) run.cpuMs = object["cpu_ms"].number();
  for (const std::string_view name : kCounterNames)
    if (const std::optional<JsonValue> count = object.find(name)) run.events.emplace(name, count->number());
  for (const JsonValue time : object.itemsOf("iterations_ms")) run.iterationMs.push_back(readPositive(time));
  for (const JsonValue calls : object.itemsOf("calls")) run.calls.push_back(readPositive(calls));
  if (!run.calls.empty() && run.calls.size() != run.iterationMs.size())
    object["calls"].refuse("expected one for each iteration");
  if (object.find("traps"))
    run.counts = {object["bytes_allocated"].number(), object["traps"].number(), object["compile_ms"].number()};
  if (run.iterationMs.empty()) return run;
  // Only the run itself could see the compilers, so its finding is kept.
  if (const std::optional<JsonValue> settled = object.find("settled"))
    run.warmUp =
        endWarmUpAt(run.iterationMs, object["warm_up_iterations"].count(run.iterationMs.size() - 1), settled->truth());
  else
    run.warmUp = findWarmUp(run.iterationMs);
  return run;
}

Series readSeries(JsonValue object) {
  const auto* role = std::ranges::find(kRoles, object["role"].text());
  if (role == std::end(kRoles)) object["role"].refuse("expected plain, ablation or price");
  if (object["name"].text().empty()) object["name"].refuse("expected a name");
  Series series{{.name = object["name"].text(),
                 .options = object.textsOf("flags"),
                 .role = static_cast<Configuration::Role>(role - kRoles),
                 .reference = object.textOf("reference")},
                object.textOf("command"),
                {},
                object.textOf("error")};
  for (const JsonValue run : object.itemsOf("runs")) series.runs.push_back(readRun(run));
  return series;
}

} // namespace

std::string formatJson(const BenchResults& results) {
  const Setting& setting = results.setting;
  Json root = {{"version", kVersion},
               {"hunch", setting.hunch},
               {"llvm", setting.llvm},
               {"jdk", setting.jdk},
               {"system", setting.system},
               {"cpu", setting.processor},
               {"processors", setting.processors},
               {"confidence", 0.99},
               {"programs", Json::array()}};
  for (const ProgramResults& program : results.programs) {
    Json json = {{"name", program.name}, {"mode", program.mode}, {"open_ended", program.isOpenEnded}};
    if (const std::string judgement = judgeAblations(program); !judgement.empty()) json["ablation"] = judgement;
    json["configurations"] = Json::array();
    for (const Series& series : program.series) json["configurations"].push_back(toJson(program, series));
    root["programs"].push_back(std::move(json));
  }
  for (const Mean& mean : results.means())
    root["geometric_means"].push_back({{"name", mean.configuration},
                                       {"reference", mean.reference},
                                       {"ratio", toJson(mean.time)},
                                       {"memory_ratio", mean.memory}});
  return root.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Expected<BenchResults> readBenchResults(const std::string& path) {
  BenchResults results;
  const Expected<void> read = readJsonFile(path, [&](JsonValue root) {
    root.requireVersion(kVersion);
    results.setting = {root["hunch"].text(),  root.textOf("llvm"), root.textOf("jdk"),
                       root.textOf("system"), root.textOf("cpu"),  root.countOf("processors", UINT32_MAX)};
    for (const JsonValue each : root["programs"].items(kMostPrograms)) {
      ProgramResults& program = results.programs.emplace_back(each["name"].text(), each["mode"].text());
      program.isOpenEnded = each.find("open_ended") && each["open_ended"].truth();
      for (const JsonValue series : each["configurations"].items(kMostSeries))
        program.series.push_back(readSeries(series));
    }
  });
  if (!read) return read.error();
  return results;
}

bool holdsBenchResults(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false; // A pipe can be read only once.
  bool hasPrograms = false;
  return readJsonFile(path, [&](JsonValue root) { hasPrograms = root.find("programs").has_value(); }) && hasPrograms;
}

} // namespace hunch::lab
