#include "lab/report/Page.h"

#include "lab/Text.h"
#include "support/files/InputFile.h"

#include "lab/report/CallTree.h"
#include "lab/report/TimeByLine.h"
#include <nlohmann/json.hpp>

namespace hunch::lab {

namespace {

using Json = nlohmann::json;

/// All that the page's script shows. It reaches the page as data alone, and the script makes text nodes of it.
class PageData {
public:
  explicit PageData(const PageContents& contents) : contents_(contents) {}

  Json gather() {
    const RunLog& log = contents_.log;
    Json data = {{"title", contents_.title},
                 {"diagnosis", contents_.diagnosis},
                 {"duration", log.duration},
                 {"programMs", log.samples.programMs()}};
    data["bets"] = convertAll(contents_.ledger.bets);
    data["remarks"] = convertAll(contents_.ledger.remarks);
    data["compiles"] = convertAll(log.compiles | std::views::values);
    data["failures"] = convertAll(log.failures);
    data["collections"] = convertAll(log.collections);
    data["time"] = convertTime();
    data["flames"] = convert(makeCallTree(log));
    data["sources"] = convertAll(contents_.sources.files());
    if (!contents_.benchJson.empty()) data["bench"] = Json::parse(contents_.benchJson);
    return data;
  }

private:
  Json convertAll(auto&& items) {
    Json all = Json::array();
    for (const auto& item : items) all.push_back(convert(item));
    return all;
  }

  std::string named(std::string_view text) const { return contents_.log.lambdas.applyTo(text); }

  Json linesOf(const Place* place) {
    const int file = place && place->hasLine() ? contents_.sources.find(*place) : -1;
    return file < 0 ? Json::array() : Json::array({{file, place->line}});
  }

  Json convertTime() {
    constexpr size_t kExplained = 100;
    Json rows = Json::array();
    for (const TimeRow& row : chargeTimeToLines(contents_.log, kExplained)) {
      Json& json = rows.emplace_back(Json{{"place", named(row.title)},
                                          {"lines", linesOf(row.place)},
                                          {"ms", row.ms},
                                          {"frame", named(row.place ? row.place->method : row.title)},
                                          {"spentIn", named(row.spentIn)},
                                          {"reasons", Json::array()}});
      for (const std::string& reason : row.reasons) json["reasons"].push_back(named(reason));
    }
    return rows;
  }

  /// Flat, since a stack may be deeper than a parser nests.
  Json convert(const CallTree& tree) {
    Json nodes = Json::array();
    Json names = Json::array();
    std::map<std::string_view, size_t> numbers;
    for (const CallTree::Node& node : tree.nodes) {
      const auto [name, isNew] = numbers.try_emplace(node.name, names.size());
      if (isNew) names.push_back(node.name);
      nodes.push_back({node.parent, name->second, node.kind, node.ms, linesOf(node.place)});
    }
    return {{"names", names}, {"nodes", nodes}};
  }

  Json convert(const Path& path) {
    // A line of library code that has its source is annotated as well as the user's own.
    Json lines = Json::array();
    for (const Place* place : {&path.own(), &path.innermost()})
      if (const int file = contents_.sources.find(*place); file >= 0 && (lines.empty() || place != &path.own()))
        lines.push_back({file, place->line});
    return {{"place", path.own().text()}, {"path", named(path.text())}, {"lines", lines}};
  }

  Json convert(const BetEntry& entry) {
    Json json = convert(entry.bet->path);
    json.update({{"kind", entry.title()},
                 {"name", entry.bet->name},
                 {"evidence", named(entry.evidence)},
                 {"compiles", entry.compileIds}});
    if (entry.failures != 0)
      json.update({{"failures", entry.failures},
                   {"met", named(entry.describeMet())},
                   {"cause", entry.cause},
                   {"lostMs", entry.lostMs},
                   {"next", named(entry.afterwards)}});
    return json;
  }

  Json convert(const RemarkEntry& entry) {
    Json json = convert(entry.remark->path);
    json.update({{"text", named(entry.text())},
                 {"isLeft", entry.remark->kind != Remark::Kind::Replaced},
                 {"compiles", Json::array({entry.compileId})}});
    return json;
  }

  Json convert(const InliningStep& step) {
    return {step.depth, step.isInlined, named(step.callee), step.reason, step.call.text()};
  }

  Json convert(const Compile& compile) {
    Json json = {{"id", compile.id},
                 {"tier", compile.tier},
                 {"method", compile.method},
                 {"name", named(compile.method)},
                 {"time", compile.installedAt},
                 {"ms", compile.ms},
                 {"bytes", compile.codeBytes}};
    if (compile.loop) json["loop"] = compile.loop->text();
    if (const double ms = contents_.ledger.costs.of(compile); ms > 0) json["ranMs"] = ms;
    if (!compile.inlining.empty()) json["inlining"] = convertAll(compile.inlining);
    if (!compile.listings.empty()) json["listings"] = compile.listings;
    return json;
  }

  static Json convert(const Failure& failure) {
    return {
        {"time", failure.time}, {"isTrap", failure.isTrap}, {"text", failure.reason + " at " + failure.place.text()}};
  }
  static Json convert(const Collection& each) { return {{"time", each.endedAt}, {"ms", each.ms}, {"kind", each.kind}}; }
  static Json convert(const Sources::File& file) { return {{"name", file.name}, {"text", file.text}}; }

  const PageContents& contents_;
};

/// With no `<`, nothing in it can end its script element.
std::string embed(const Json& data) {
  return replaceAll(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c");
}

} // namespace

Expected<std::string> formatPage(const PageContents& contents, const std::string& assets) {
  const Expected<std::string> frame = readFile(assets + "/page.html");
  if (!frame) return frame.error();
  // Each {{NAME}} stands for the data, or for a file of that name.
  std::string page;
  std::string_view rest = *frame;
  for (size_t start = rest.find("{{"); start != std::string_view::npos; start = rest.find("{{")) {
    const size_t end = rest.find("}}", start);
    const std::string name(rest.substr(start + 2, end - start - 2));
    const Expected<std::string> part =
        name == "data" ? embed(PageData(contents).gather()) : readFile((assets + '/').append(name));
    if (!part) return part.error();
    page.append(rest.substr(0, start)).append(*part);
    rest.remove_prefix(end + 2);
  }
  return page.append(rest);
}

} // namespace hunch::lab
