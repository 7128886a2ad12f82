#include "lab/report/Diff.h"

#include "lab/Text.h"
#include "lab/report/Ledger.h"
#include "lab/report/Reasons.h"
#include "lab/report/sections/Layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <cmath>
#include <set>

namespace hunch::lab {

namespace {

/// An amount in each run, by a key that both have.
struct Amounts {
  Tally<std::string> sums;
  std::map<std::string, Tally<std::string>> lines; ///< By key.
};

/// What the compiler has made of one thing, perhaps in several compilations.
struct Fact {
  std::string line;
  std::set<std::string> outcomes;
  double heat = 0;
  bool isOwn = false; ///< At a line of the program's.
};
using Facts = std::map<std::string, Fact>;

/// One run, in terms that compare.
class Digest {
public:
  explicit Digest(const RunLog& log)
      : ledger_(makeLedger(log)),
        leastMs_(log.samples.areEnough() ? kLeastShare * log.samples.programMs() : -HUGE_VAL) {
    for (const TimeRow& row : chargeTimeToLines(log, 0)) add(time, row.place, row.title, row.ms);
    for (const AllocationRow& row : chargeAllocationsToLines(log)) add(bytes, row.place, "", row.bytes);
    for (const Sample& sample : log.samples.times) work.sums.add(std::string(nameOf(sample.work)), sample.ms);
    gatherBets();
    for (const auto& [id, compile] : log.compiles)
      if (compile.tier == kOptimizingTier) gatherDecisions(compile);
  }

  Amounts time;
  Amounts bytes;
  Amounts work;
  Facts bets;
  Facts inlining;
  Facts escapes;

private:
  /// The class of a lambda has a number that differs from run to run.
  static std::string stableName(std::string_view name) {
    const size_t lambda = name.find("$$Lambda");
    return lambda == std::string_view::npos ? describeType(name)
                                            : "lambda of " + withoutPackage(name.substr(0, lambda));
  }

  static void add(Amounts& amounts, const Place* place, const std::string& otherwise, double amount) {
    const std::string key = place ? stableName(place->method) : otherwise;
    amounts.sums.add(key, amount);
    if (place && place->hasLine()) amounts.lines[key].add(place->text(), amount);
  }

  void note(Facts& facts, const Place& place, const std::string& subject, std::string outcome, double heat) const {
    if (heat < leastMs_) return;
    Fact& fact = facts[fmt::format("{} in {}", subject, stableName(place.method))];
    if (heat >= fact.heat && place.hasLine()) fact.line = place.text();
    fact.isOwn = !place.isInLibrary;
    fact.outcomes.insert(std::move(outcome));
    fact.heat = std::max(fact.heat, heat);
  }

  void gatherBets() {
    for (const BetEntry* entry : hottestBets(ledger_, SIZE_MAX))
      if (!isRoutine(*entry->bet)) note(bets, entry->bet->path.own(), entry->title(), "held", entry->heat);
    for (const BetEntry& entry : ledger_.bets)
      if (entry.failures != 0) note(bets, entry.bet->path.own(), entry.title(), "lost", entry.lostMs);
  }

  void gatherDecisions(const Compile& compile) {
    const double heat = ledger_.costs.of(compile);
    for (const InliningStep& step : compile.inlining)
      if (step.isInlined && !step.call.isInLibrary)
        note(inlining, step.call, "the call of " + stableName(step.callee), "inlined", heat);
    for (const Remark& remark : compile.remarks) {
      // What follows a colon are counts, which never repeat.
      const std::string reason = remark.reason.substr(0, remark.reason.find(": "));
      if (remark.kind != Remark::Kind::Call)
        note(escapes, remark.path.own(), "a new " + stableName(remark.subject),
             remark.kind == Remark::Kind::Replaced ? "replaced by scalars" : "allocated (" + reason + ")", heat);
      else if (!remark.path.innermost().isInLibrary)
        note(inlining, remark.path.innermost(), "the call of " + stableName(remark.subject), "left (" + reason + ")",
             heat);
    }
  }

  const Ledger ledger_;
  const double leastMs_;
};

std::string describeLines(const Amounts& run, const std::string& key, double least, std::string (*format)(double)) {
  constexpr size_t kMostLines = 3;
  std::vector<std::string> parts;
  if (const auto lines = run.lines.find(key); lines != run.lines.end())
    for (const auto& [line, sum] : lines->second.ranked())
      if (sum > least && parts.size() < kMostLines) parts.push_back(fmt::format("{} at {}", format(sum), line));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::vector<std::string> compare(const Amounts& before, const Amounts& after, std::string (*format)(double)) {
  Tally<std::string> changes;
  for (const Amounts* run : {&before, &after})
    for (const auto& [key, sum] : run->sums.ranked())
      if (changes.of(key) == 0) changes.add(key, std::abs(after.sums.of(key) - before.sums.of(key)));

  // Smaller changes are mostly the noise of sampling.
  const double least = 2 * kLeastShare * std::max(before.sums.total(), after.sums.total());
  std::vector<std::string> entries;
  for (const auto& [key, change] : changes.ranked()) {
    if (change <= least) break;
    const double from = before.sums.of(key);
    const double to = after.sums.of(key);
    entries.push_back(oneLine(fmt::format("  {}: {} to {} ({}{})", key, from == 0 ? "0" : format(from),
                                          to == 0 ? "0" : format(to), to < from ? '-' : '+', format(change))) +
                      detail("before", describeLines(before, key, least, format)) +
                      detail("after", describeLines(after, key, least, format)));
  }
  return entries;
}

/// What both runs have comes first, since the rest may only have moved. Then come the program's own lines.
std::vector<std::string> compare(const Facts& before, const Facts& after) {
  const Fact absent = {.outcomes = {"not in hot code"}};
  std::set<std::tuple<bool, bool, double, std::string>> changes;
  for (const auto& [key, fact] : llvm::concat<const Facts::value_type>(before, after)) {
    const Fact& from = before.contains(key) ? before.at(key) : absent;
    const Fact& to = after.contains(key) ? after.at(key) : absent;
    if (from.outcomes == to.outcomes) continue;
    const std::string& line = to.line.empty() ? from.line : to.line;
    changes.emplace(&from == &absent || &to == &absent, !from.isOwn && !to.isOwn, -std::max(from.heat, to.heat),
                    oneLine(fmt::format("  {}{}{}", line, line.empty() ? "" : ": ", key)) +
                        detail("before", fmt::to_string(fmt::join(from.outcomes, "; "))) +
                        detail("after", fmt::to_string(fmt::join(to.outcomes, "; "))));
  }
  std::vector<std::string> entries;
  entries.reserve(changes.size());
  for (const auto& change : changes) entries.push_back(std::get<std::string>(change));
  return entries;
}

std::string summarize(const RunLog& before, const RunLog& after) {
  std::vector<std::vector<std::string>> rows = {{"", "before", "after", "ratio"}};
  const auto addRow = [&](const char* title, auto measure, std::string (*format)(double)) {
    const double from = measure(before);
    const double to = measure(after);
    if (from > 0 || to > 0)
      rows.push_back({title, format(from), format(to), from > 0 ? fmt::format("{:.2f}", to / from) : ""});
  };
  const auto formatCount = [](double count) { return fmt::format("{:.0f}", count); };
  addRow("the run", [](const RunLog& log) { return log.duration; }, formatTime);
  addRow("the program on a processor", [](const RunLog& log) { return log.samples.programMs(); }, formatTime);
  addRow("allocated", [](const RunLog& log) { return log.samples.allocatedBytes(); }, formatBytes);
  addRow("compilations", [](const RunLog& log) { return static_cast<double>(log.compiles.size()); }, formatCount);
  addRow(
      "traps and invalidations", [](const RunLog& log) { return static_cast<double>(log.failures.size()); },
      formatCount);
  return "What changed\n" + formatTable(rows, "lrrr");
}

} // namespace

std::string describeDifference(const RunLog& before, const RunLog& after, size_t most) {
  const Digest from(before);
  const Digest to(after);
  const std::string sections =
      section("Time, by the program's own methods", compare(from.time, to.time, formatTime), most) +
      section("Time, by kind of work", compare(from.work, to.work, formatTime), most) +
      section("Allocation", compare(from.bytes, to.bytes, formatBytes), most) +
      section("Bets", compare(from.bets, to.bets), most) +
      section("Inlining", compare(from.inlining, to.inlining), most) +
      section("Escapes", compare(from.escapes, to.escapes), most);
  return summarize(before, after) + (sections.empty() ? "\nNothing else differs by more than noise.\n"
                                                      : before.lambdas.applyTo(after.lambdas.applyTo(sections)));
}

} // namespace hunch::lab
