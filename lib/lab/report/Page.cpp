#include "lab/report/Page.h"

#include "lab/Text.h"
#include "support/files/InputFile.h"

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
    Json data = {{"title", contents_.title}, {"diagnosis", contents_.diagnosis}, {"duration", log.duration}};
    data["bets"] = convertAll(contents_.ledger.bets);
    data["remarks"] = convertAll(contents_.ledger.remarks);
    data["compiles"] = convertAll(log.compiles | std::views::values);
    data["failures"] = convertAll(log.failures);
    data["collections"] = convertAll(log.collections);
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

  Json convert(const Path& path) {
    // A line of library code that has its source is annotated as well as the user's own.
    Json lines = Json::array();
    for (const Place* place : {&path.own(), &path.innermost()})
      if (const int file = contents_.sources.find(*place); file >= 0 && (lines.empty() || place != &path.own()))
        lines.push_back({file, place->line});
    return {{"place", path.own().text()}, {"path", path.text()}, {"lines", lines}};
  }

  Json convert(const BetEntry& entry) {
    Json json = convert(entry.bet->path);
    json.update({{"kind", entry.title()},
                 {"name", entry.bet->name},
                 {"evidence", entry.evidence},
                 {"compiles", entry.compileIds}});
    if (entry.failures != 0)
      json.update({{"failures", entry.failures},
                   {"met", entry.describeMet()},
                   {"cause", entry.cause},
                   {"lostMs", entry.lostMs},
                   {"next", entry.afterwards}});
    return json;
  }

  Json convert(const RemarkEntry& entry) {
    Json json = convert(entry.remark->path);
    json.update({{"text", entry.text()},
                 {"isLeft", entry.remark->kind != Remark::Kind::Replaced},
                 {"compiles", Json::array({entry.compileId})}});
    return json;
  }

  static Json convert(const InliningStep& step) {
    return {step.depth, step.isInlined, step.callee, step.reason, step.call.text()};
  }

  Json convert(const Compile& compile) {
    Json json = {{"id", compile.id},         {"tier", compile.tier},
                 {"method", compile.method}, {"time", compile.installedAt},
                 {"ms", compile.ms},         {"bytes", compile.codeBytes}};
    if (compile.loop) json["loop"] = compile.loop->text();
    if (compile.samples != 0) json["samples"] = compile.samples;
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
