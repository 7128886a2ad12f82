#include "lab/report/RunLog.h"

#include "lab/Records.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "lab/report/SampleReader.h"

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

void appendPlaces(Path& path, const Json& event, const char* key) {
  if (const auto rows = event.find(key); rows != event.end())
    for (const Json& row : *rows) path.places.push_back(readPlace(row));
}

Path pathOf(const Json& event) {
  Path path{{readPlace(event)}};
  appendPlaces(path, event, "callers");
  return path;
}

class Reader {
public:
  RunLog log;

  void read(const Json& event) {
    const auto& kind = event.at("event").get_ref<const std::string&>();
    now_ = event.at("time_us").get<double>() / 1000;
    log.duration = std::max(log.duration, now_);
    if (samples_.read(kind, event)) return;
    if (kind == "end")
      log.hasEnded = true;
    else if (kind == "plugin")
      log.pluginFeatures.emplace_back(event.at("feature"), event.at("off"));
    else if (kind == "collect")
      log.collections.push_back({now_, event.value("pause_us", 0.0) / 1000, event.value("kind", ""),
                                 event.value("used_after", int64_t{0}), event.value("cause", "")});
    else if (kind == "hot")
      queuedAt_[keyOf(event)] = now_;
    else if (kind == "load")
      log.sourceOfClass[event.at("class")] = event.at("from");
    else if (kind == "lambda")
      readLambda(event);
    else if (kind == "deoptimize" || kind == "invalidate")
      readFailure(event, kind == "deoptimize");
    else if (kind == "met")
      readLateWitness(event);
    else if (kind == "bailout")
      log.notices.push_back(
          {readPlace(event),
           fmt::format("tier {} cannot compile it: {}", event.value("tier", 0), event.value("reason", "")), true});
    else if (kind == "generic")
      log.notices.push_back({readPlace(event), fmt::format("'{}' keeps changing, and gets generic code: {}",
                                                           event.value("label", ""), event.value("values", ""))});
    else if (event.contains("compile_id"))
      readDetail(kind, event, log.compiles[event.at("compile_id")]);
  }

private:
  static std::string keyOf(const Json& event) {
    return fmt::format("{} {}{} {}", event.value("tier", 0), event.value("method", ""), event.value("descriptor", ""),
                       event.value("context", ""));
  }

  void readLambda(const Json& event) {
    const std::string line = readPlace(event).text();
    log.lambdas.add(event.at("class"), line);
    if (event.contains("body")) log.lambdas.add(event.at("body"), line);
  }

  void readFailure(const Json& event, bool isTrap) {
    log.failures.push_back({now_, event.value("compile_id", 0), event.value("speculation", ""),
                            event.value(isTrap ? "reason" : "cause", ""), event.value("met", ""), readPlace(event),
                            isTrap, event.value("evidence", "")});
    latestFailureOf_[log.failures.back().bet] = log.failures.size() - 1;
  }

  void readLateWitness(const Json& event) {
    const auto lost = latestFailureOf_.find(event.value("speculation", ""));
    if (lost != latestFailureOf_.end()) log.failures[lost->second].met = event.value("met", "");
  }

  void readDetail(const std::string& kind, const Json& event, Compile& compile) {
    if (kind == "speculate") {
      compile.bets.push_back({event.at("speculation"), event.at("kind"), event.value("evidence", ""),
                              event.value("label", ""), pathOf(event), event.value("runs", 0.0)});
    } else if (kind == "inline" || kind == "no_inline") {
      compile.inlining.push_back(
          {readPlace(event), event.at("callee"), event.value("reason", ""), event.value("depth", 0), kind == "inline"});
    } else if (kind == "call" || kind == "allocation" || kind == "scalar_replace") {
      using enum Remark::Kind;
      Remark remark{kind == "call"         ? Call
                    : kind == "allocation" ? Allocation
                                           : Replaced,
                    pathOf(event),
                    event.at(kind == "call" ? "callee" : "class"),
                    event.value("reason", ""),
                    {},
                    event.value("runs", 0.0)};
      appendPlaces(remark.escape, event, "escape");
      compile.remarks.push_back(std::move(remark));
    } else if (kind == "cache_miss") {
      compile.cacheMiss = event.at("reason");
    } else if (kind == "listing") {
      compile.listings[event.at("form")] = event.at("text");
    } else if (kind == "compile") {
      readCompile(event, compile);
    }
  }

  void readCompile(const Json& event, Compile& compile) {
    compile.id = event.at("compile_id");
    compile.method = event.at("method");
    compile.descriptor = event.value("descriptor", "");
    if (event.value("osr", false)) compile.loop = readPlace(event);
    compile.installedAt = now_;
    compile.ms = event.value("ms", 0.0);
    compile.queuedAt = queuedAt_.try_emplace(keyOf(event), now_ - compile.ms).first->second;
    compile.codeBytes = event.value("code_bytes", int64_t{0});
    compile.isFromCache = event.value("cached", false);
    compile.tier = std::clamp(event.at("tier").get<int>(), 0, 4);
  }

  SampleReader samples_{log.samples};
  double now_ = 0;
  std::unordered_map<std::string, double> queuedAt_;
  std::unordered_map<std::string, size_t> latestFailureOf_; ///< By the bet's name.
};

} // namespace

void RunLog::forEachPlace(const std::function<void(Place&)>& visit) {
  for (auto& [id, compile] : compiles) {
    if (compile.loop) visit(*compile.loop);
    for (Bet& bet : compile.bets) std::ranges::for_each(bet.path.places, std::cref(visit));
    for (InliningStep& step : compile.inlining) visit(step.call);
    for (Remark& remark : compile.remarks)
      for (Path* path : {&remark.path, &remark.escape}) std::ranges::for_each(path->places, std::cref(visit));
  }
  for (Failure& failure : failures) visit(failure.place);
  for (Notice& notice : notices) visit(notice.place);
  for (Frame& frame : samples.frames) visit(frame.place);
}

Expected<RunLog> readRunLog(const std::string& path, const LibraryOptions& libraries) {
  Reader reader;
  auto faultyLines = forEachEvent(path, [&](const Json& event) { reader.read(event); });
  if (!faultyLines) return faultyLines.error();
  reader.log.faultyLines = std::move(*faultyLines);
  std::erase_if(reader.log.compiles, [](const auto& entry) { return entry.second.tier == 0; });
  markLibraries(reader.log, libraries);
  return std::move(reader.log);
}

} // namespace hunch::lab
