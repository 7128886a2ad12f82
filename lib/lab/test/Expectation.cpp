#include "lab/test/Expectation.h"

#include "support/MethodPattern.h"
#include "support/TrapReason.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

namespace hunch::lab {

namespace {

using llvm::StringRef;
using Objection = std::optional<std::string>;
using Check = std::function<Objection(const RunRecords&)>;

constexpr std::string_view kForms = "a method pattern, then 'reaches tier N', 'inlines METHOD', 'bets on KIND', "
                                    "'keeps no allocation', 'never traps' or 'traps [once | N times] for REASON'";

std::optional<double> valueOf(StringRef operand, const Counters& counters) {
  std::string digits = operand.str();
  std::erase(digits, '_');
  if (double number = 0; llvm::to_float(digits, number)) return number;
  const auto found = counters.find(std::string_view(operand));
  return found == counters.end() ? std::nullopt : std::optional(found->second);
}

/// A pattern may name the guest function too, as in "Interpreter::run[main]".
bool matches(const MethodPattern& pattern, StringRef method) {
  const auto [holder, plain] = method.take_until([](char letter) { return letter == '['; }).rsplit("::");
  return pattern.matches(holder, plain) || pattern.matches(holder, method.substr(holder.size() + 2));
}

/// The events of one kind in the tier 4 compilations of the matching methods, wherever inlining has put them.
std::vector<const Event*> eventsIn(const MethodPattern& pattern, const RunRecords& run, std::string_view kind) {
  std::set<std::string_view> compilations;
  for (const Event& event : run.events)
    if (event.is("compile") && event["tier"] == "4" && matches(pattern, event["method"]))
      compilations.insert(event["compile_id"]);
  std::vector<const Event*> found;
  for (const Event& event : run.events)
    if (event.is(kind) && compilations.contains(event["compile_id"])) found.push_back(&event);
  return found;
}

std::string listValues(const std::vector<const Event*>& events, std::string_view key) {
  std::set<std::string_view> values;
  for (const Event* event : events) values.insert((*event)[key]);
  return values.empty() ? "nothing" : fmt::format("{}", fmt::join(values, ", "));
}

Check reachesTier(const MethodPattern& pattern, const std::string& tier) {
  return [=](const RunRecords& run) -> Objection {
    for (const Event& event : run.events)
      if (event.is("compile") && event["tier"] == tier && matches(pattern, event["method"])) return std::nullopt;
    return "it was never compiled at that tier";
  };
}

/// Some event of `kind` has a `key` that `accepts`.
Check hasEvent(const MethodPattern& pattern, std::string_view kind, std::string_view key, std::string_view verb,
               const std::function<bool(std::string_view)>& accepts) {
  return [=](const RunRecords& run) -> Objection {
    const std::vector<const Event*> events = eventsIn(pattern, run, kind);
    if (llvm::any_of(events, [&](const Event* event) { return accepts((*event)[key]); })) return std::nullopt;
    return fmt::format("it {} {}", verb, listValues(events, key));
  };
}

/// Judges the first compilation: a later one may rightly allocate on a path that a trap has shown to be taken.
Check keepsNoAllocation(const MethodPattern& pattern) {
  return [=](const RunRecords& run) -> Objection {
    std::set<std::string_view> seen;
    for (const Event* event : eventsIn(pattern, run, "compile"))
      if (seen.insert((*event)["method"]).second && (*event)["allocations"] != "0")
        return fmt::format("{} kept {}", (*event)["method"], (*event)["allocations"]);
    return std::nullopt;
  };
}

/// An empty reason stands for any but a forced one.
Check traps(const MethodPattern& pattern, const std::string& reason, size_t least, size_t most) {
  return [=](const RunRecords& run) -> Objection {
    std::map<std::string_view, size_t> counts;
    size_t count = 0;
    for (const Event* event : eventsIn(pattern, run, "deoptimize")) {
      const std::string_view actual = (*event)["reason"];
      ++counts[actual];
      count += reason.empty() ? actual != "forced" : actual == reason;
    }
    if (count >= least && count <= most) return std::nullopt;
    std::string seen;
    for (const auto& [actual, times] : counts)
      seen += fmt::format("{}{} for {}", seen.empty() ? "" : ", ", times, actual);
    return seen.empty() ? "it never trapped" : "its traps were " + seen;
  };
}

Expected<Check> parseTraps(const MethodPattern& pattern, StringRef rest) {
  size_t least = 1;
  size_t most = SIZE_MAX;
  if (rest.consume_front("once "))
    most = 1;
  else if (!rest.consumeInteger(10, least) && rest.consume_front(" times "))
    most = least;
  if (!rest.consume_front("for ")) return Error{fmt::format("expected {}", kForms)};
  if (parseTrapReason(rest) || rest.starts_with(kPluginReasonPrefix)) return traps(pattern, rest.str(), least, most);
  std::string reasons;
  for (const TrapReasonInfo& info : kTrapReasons) reasons.append(reasons.empty() ? "" : ", ").append(info.name);
  return Error{fmt::format("unknown reason '{}': the reasons are {}", rest.str(), reasons)};
}

Expected<Check> parseTier4Check(const MethodPattern& pattern, StringRef rest) {
  if (rest == "keeps no allocation") return keepsNoAllocation(pattern);
  if (rest == "never traps") return traps(pattern, "", 0, 0);
  if (rest.consume_front("traps ")) return parseTraps(pattern, rest);
  if (rest.consume_front("bets on "))
    return hasEvent(pattern, "speculate", "kind", "bet on",
                    [kind = rest.str()](auto actual) { return actual == kind; });
  if (!rest.consume_front("inlines ")) return Error{fmt::format("expected {}", kForms)};
  const Expected<MethodPattern> callee = MethodPattern::parse(rest);
  if (!callee) return callee.error();
  return hasEvent(pattern, "inline", "callee", "inlined",
                  [callee = *callee](std::string_view actual) { return matches(callee, actual); });
}

} // namespace

Expected<Expectation> parseClaim(std::string_view text) {
  constexpr std::string_view kSigns = "<>=!";
  constexpr std::string_view kRelations[] = {"<", "<=", "==", "!=", ">=", ">"};
  const StringRef whole(text);
  const size_t start = whole.find_first_of(kSigns);
  const size_t end = whole.find_first_not_of(kSigns, start);
  const std::string left = whole.substr(0, start).trim().str();
  const std::string relation = whole.slice(start, end).str();
  const std::string right = whole.substr(end).trim().str();
  if (left.empty() || right.empty() || !llvm::is_contained(kRelations, relation))
    return Error{fmt::format("cannot read '{}': expected a comparison such as 'heap.collections >= 1'", text)};

  const auto check = [=](const RunRecords& run) -> Objection {
    const std::optional<double> a = valueOf(left, run.statistics);
    const std::optional<double> b = valueOf(right, run.statistics);
    if (!a || !b) return fmt::format("the statistics have no key {}", a ? right : left);
    const char actual = *a < *b ? '<' : (*a > *b ? '>' : '=');
    if (relation == "!=" ? actual != '=' : StringRef(relation).contains(actual)) return std::nullopt;
    return fmt::format("{} {} {} is false", *a, relation, *b);
  };
  return Expectation{std::string(text), check, false};
}

Expected<Expectation> parseExpectation(std::string_view text) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(text, words);
  if (words.size() < 2) return Error{fmt::format("expected {}", kForms)};
  const Expected<MethodPattern> pattern = MethodPattern::parse(words[0]);
  if (!pattern) return pattern.error();
  const std::string rest = llvm::join(words.begin() + 1, words.end(), " ");
  for (const char* tier : {"1", "2", "3", "4"})
    if (rest == fmt::format("reaches tier {}", tier))
      return Expectation{std::string(text), reachesTier(*pattern, tier)};

  const Expected<Check> check = parseTier4Check(*pattern, rest);
  if (!check) return check.error();
  // Otherwise a misspelled method would keep no allocation and never trap.
  return Expectation{std::string(text), [pattern = *pattern, check = *check](const RunRecords& run) {
                       return eventsIn(pattern, run, "compile").empty() ? "it never reached tier 4" : check(run);
                     }};
}

} // namespace hunch::lab
