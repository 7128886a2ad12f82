#include "profile/SavedProfile.h"

#include "runtime/classes/Class.h"
#include "runtime/code/Speculation.h"
#include "support/files/JsonFile.h"
#include "support/files/JsonText.h"

#include <fmt/format.h>

#include "support/files/InputFile.h"
#include <ranges>

namespace hunch::profile {

namespace {

using runtime::Sharing;

constexpr uint64_t kVersion = 1;
/// Sums and products of counts stay far from overflowing.
constexpr uint64_t kHighestCount = 1'000'000'000'000;
constexpr uint64_t kHighestBci = UINT16_MAX;
/// No list in a method can be longer than its bytecode.
constexpr size_t kMostInMethod = UINT16_MAX;
constexpr size_t kMostCopies = 1000;
constexpr size_t kMostClasses = 16;

SavedMethod readMethod(JsonValue object);

SavedSite readSite(JsonValue object) {
  object.allowKeys(
      {"bci", "line", "taken", "not_taken", "calls", "cases", "classes", "others", "nulls", "traps", "copies"});
  const auto countOf = [&](std::string_view key) { return object.countOf(key, kHighestCount); };
  SavedSite site{.bci = static_cast<uint32_t>(object["bci"].count(kHighestBci)),
                 .line = object.find("line") ? static_cast<int>(object["line"].count(INT32_MAX)) : -1,
                 .branch = {countOf("taken"), countOf("not_taken")},
                 .calls = countOf("calls"),
                 .others = countOf("others"),
                 .nulls = countOf("nulls")};
  for (const JsonValue count : object.itemsOf("cases", kMostInMethod)) site.cases.push_back(count.count(kHighestCount));
  if (const std::optional<JsonValue> classes = object.find("classes"))
    for (const auto& [name, count] : classes->members()) site.classes.emplace_back(name, count.count(kHighestCount));
  keepCommonestClasses(site);
  for (const JsonValue trap : object.itemsOf("traps", kMostInMethod)) {
    if (const std::optional<TrapReason> reason = parseTrapReason(trap.text()))
      site.traps.push_back(*reason);
    else if (!trap.text().starts_with(kPluginReasonPrefix)) // That plugin need not be loaded now.
      trap.refuse(fmt::format("no trap has the reason {:?}", trap.text()));
  }
  for (const JsonValue copy : object.itemsOf("copies", kMostCopies)) site.copies.push_back(readMethod(copy));
  return site;
}

SavedMethod readMethod(JsonValue object) {
  object.allowKeys({"method", "descriptor", "bytes", "invocations", "back_edges", "shared", "optimized", "inlined",
                    "loops", "priority", "sites"});
  SavedMethod method{.name = object["method"].text(),
                     .descriptor = object["descriptor"].text(),
                     .bytes = object.countOf("bytes", kHighestCount),
                     .invocations = object.countOf("invocations", kHighestCount),
                     .backEdges = object.countOf("back_edges", kHighestCount)};
  if (const std::optional<JsonValue> shared = object.find("shared")) {
    if (shared->text() != "call" && shared->text() != "loop") shared->refuse(R"(expected "call" or "loop")");
    method.sharing = shared->text() == "call" ? Sharing::Call : Sharing::Loop;
  }
  const auto isSet = [&](std::string_view key) { return object.find(key) && object[key].truth(); };
  method.outcome = {isSet("optimized"), isSet("inlined"), {}, object.countOf("priority", kHighestCount)};
  for (const JsonValue head : object.itemsOf("loops", kMostInMethod))
    method.outcome.loops.push_back(head.count(kHighestBci));
  for (const JsonValue site : object.itemsOf("sites", kMostInMethod)) method.sites.push_back(readSite(site));
  return method;
}

uint64_t capped(uint64_t count) { return std::min(count, kHighestCount); }

/// A method and each of its sites take one line, so that a search or a diff shows them whole.
class Writer {
public:
  std::string text;

  template <class Item>
  void writeList(std::string_view key, std::span<const Item> items) {
    put(R"(, "{}": [)", key);
    ++depth_;
    for (const Item& item : items) {
      put("{}\n{:{}}", &item == items.data() ? "" : ",", "", 2 * depth_);
      write(item);
    }
    --depth_;
    text += ']';
  }

private:
  template <class... Values>
  void put(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
  }

  void putCount(std::string_view key, uint64_t count) { put(R"(, "{}": {})", key, capped(count)); }

  void write(const SavedSite& site) {
    put(R"({{"bci": {})", site.bci);
    if (site.line >= 0) putCount("line", site.line);
    if (site.branch.taken + site.branch.notTaken != 0) {
      putCount("taken", site.branch.taken);
      putCount("not_taken", site.branch.notTaken);
    }
    if (site.calls != 0) putCount("calls", site.calls);
    if (!site.cases.empty()) put(R"(, "cases": [{}])", fmt::join(site.cases | std::views::transform(capped), ", "));
    std::vector<std::string> classes;
    classes.reserve(site.classes.size());
    for (const auto& [name, count] : site.classes)
      classes.push_back(fmt::format("{}: {}", quoteJson(name), capped(count)));
    if (!classes.empty()) put(R"(, "classes": {{{}}})", fmt::join(classes, ", "));
    if (site.others != 0) putCount("others", site.others);
    if (site.nulls != 0) putCount("nulls", site.nulls);
    std::vector<std::string> traps;
    traps.reserve(site.traps.size());
    for (const TrapReason reason : site.traps) traps.push_back(quoteJson(trapReasonName(reason)));
    if (!traps.empty()) put(R"(, "traps": [{}])", fmt::join(traps, ", "));
    if (!site.copies.empty()) writeList("copies", std::span(site.copies));
    text += '}';
  }

  void write(const SavedMethod& method) {
    put(R"({{"method": {}, "descriptor": {})", quoteJson(method.name), quoteJson(method.descriptor));
    putCount("bytes", method.bytes);
    putCount("invocations", method.invocations);
    putCount("back_edges", method.backEdges);
    if (method.sharing == Sharing::Call) text += R"(, "shared": "call")";
    if (method.sharing == Sharing::Loop) text += R"(, "shared": "loop")";
    if (method.outcome.isOptimized) text += R"(, "optimized": true)";
    if (method.outcome.isInlined) text += R"(, "inlined": true)";
    if (!method.outcome.loops.empty()) put(R"(, "loops": [{}])", fmt::join(method.outcome.loops, ", "));
    if (method.outcome.priority != 0) putCount("priority", method.outcome.priority);
    if (!method.sites.empty()) writeList("sites", std::span(method.sites));
    text += '}';
  }

  unsigned depth_ = 0;
};

} // namespace

void keepCommonestClasses(SavedSite& site) {
  if (site.classes.size() <= kMostClasses) return;
  std::ranges::sort(site.classes,
                    [](const auto& a, const auto& b) { return std::tie(b.second, a) < std::tie(a.second, b); });
  for (const auto& [name, count] : site.classes | std::views::drop(kMostClasses))
    site.others = capped(site.others + count);
  site.classes.resize(kMostClasses);
}

Expected<std::vector<SavedMethod>> readProfile(const std::string& path) {
  const Expected<std::string> text = readFile(path);
  return text ? parseProfile(path, *text) : Error{"Cannot load the profile: " + text.error().message};
}

Expected<std::vector<SavedMethod>> parseProfile(const std::string& path, const std::string& text) {
  std::vector<SavedMethod> methods;
  const Expected<void> read = readJsonText(path, text, [&](JsonValue root) {
    root.requireVersion(kVersion);
    root.allowKeys({"version", "methods"});
    for (const JsonValue method : root["methods"].items()) methods.push_back(readMethod(method));
  });
  if (!read) return Error{"Cannot load the profile: " + read.error().message};
  return methods;
}

std::string formatProfile(std::span<const SavedMethod> methods) {
  Writer writer;
  writer.text = fmt::format(R"({{"version": {})", kVersion);
  writer.writeList("methods", methods);
  return writer.text + "}\n";
}

std::string savedNameOf(const runtime::Class& type) { return toStandardUtf8(runtime::repeatableNameOf(type)); }

std::string savedNameOf(const runtime::Method& method) {
  return savedNameOf(*method.holder) + "::" + toStandardUtf8(method.name);
}

} // namespace hunch::profile
