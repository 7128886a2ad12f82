#include "lab/report/Diagnosis.h"

#include "lab/Text.h"
#include "lab/report/sections/Layout.h"
#include "lab/report/sections/TimeSections.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "lab/report/sections/CacheSection.h"
#include <algorithm>
#include <ranges>
#include <set>

namespace hunch::lab {

namespace {

/// A lost bet is paid for once, so even a small cost may tell of something that the program has changed.
constexpr double kLossToLeast = 0.25;

std::string describe(const BetEntry& entry, const std::string& path) {
  std::string fate = entry.failures == 0 ? "held" : "failed " + countOf(entry.failures, "time");
  if (entry.lostMs > 0) fate += " and cost " + formatTime(entry.lostMs);
  return oneLine(fmt::format("  {}: {} {}", entry.bet->path.own().text(), entry.title(), fate)) +
         detail(entry.failures == 0 ? "evidence" : "expected", entry.evidence) + detail("met", entry.describeMet()) +
         detail("cause", entry.cause) + detail("next code", entry.afterwards) + detail("in", path);
}

std::string describe(const RemarkEntry& entry, const std::string& path) {
  return oneLine(fmt::format("  {}: {}", entry.remark->path.own().text(), entry.text())) + detail("in", path);
}

std::string summarize(const RunLog& log, const Ledger& ledger) {
  size_t optimized = 0;
  double optimizingMs = 0;
  for (const auto& [id, compile] : log.compiles) {
    optimized += compile.tier == kOptimizingTier;
    optimizingMs += compile.tier == kOptimizingTier ? compile.ms : 0;
  }
  double pauseMs = 0;
  for (const Collection& collection : log.collections) pauseMs += collection.ms;
  const size_t traps = std::ranges::count_if(log.failures, &Failure::isTrap);
  const size_t forced = std::ranges::count(log.failures, "forced", &Failure::reason);

  std::string text = fmt::format("\nThe run took {}, with {} ({}).\n", formatTime(log.duration),
                                 countOf(log.collections.size(), "collection"), formatTime(pauseMs));
  text += fmt::format("It had {}, {} of them at tier 4 ({}).\n", countOf(log.compiles.size(), "compilation"), optimized,
                      formatTime(optimizingMs));
  text += fmt::format("It made {} and lost {}, in {}{} and {}.\n", countOf(ledger.bets.size(), "bet"),
                      std::ranges::count_if(ledger.bets, &BetEntry::failures), countOf(traps, "trap"),
                      forced == 0 ? "" : fmt::format(" ({} forced)", forced),
                      countOf(log.failures.size() - traps, "invalidation"));
  if (!log.hasEnded) text += "The log stops before the end of the run, and is read up to there.\n";
  return text;
}

/// One line may lose its bet in each method that it is inlined into. It then counts for the nearest of those.
std::vector<BetEntry> gatherLosses(const Ledger& ledger) {
  std::vector<BetEntry> losses;
  std::map<std::string, size_t> indexOfSite;
  for (const BetEntry& entry : ledger.bets | std::views::filter(&BetEntry::failures)) {
    const auto [place, isNew] = indexOfSite.try_emplace(entry.bet->kind + entry.site(), losses.size());
    if (isNew) {
      losses.push_back(entry);
      continue;
    }
    BetEntry& sum = losses[place->second];
    if (entry.bet->path.places.size() < sum.bet->path.places.size()) sum.lostIn = entry.lostIn;
    sum.failures += entry.failures;
    sum.lostMs += entry.lostMs;
    for (const auto& [what, count] : entry.met) sum.met[what] += count;
  }
  std::ranges::sort(losses, {},
                    [](const BetEntry& entry) { return std::tuple(-entry.lostMs, std::string_view(entry.bet->name)); });
  return losses;
}

/// The user's own lines have sections of their own, which the library cannot crowd out.
struct Findings {
  std::vector<std::string> own;
  std::vector<std::string> library;

  void add(const Path& path, std::string text) { (path.own().isInLibrary ? library : own).push_back(std::move(text)); }
};

class Diagnostician {
public:
  Diagnostician(const RunLog& log, const Ledger& ledger, size_t most)
      : log_(log), ledger_(ledger), most_(most), isMeasured_(log.samples.areEnough()),
        leastMs_(isMeasured_ ? kLeastShare * log.samples.programMs() : 0) {}

  std::string run() const {
    const Findings losses = findLosses();
    const Findings leftovers = findLeftovers();
    const size_t mostOfLibrary = losses.own.empty() && leftovers.own.empty() ? most_ : (most_ + 1) / 2;
    return describeTime(log_, most_) + summarize(log_, ledger_) + describeCache(log_, ledger_, most_) +
           section("Lost bets, costliest first", losses.own, most_) + section("Given up", findNotices(), most_) +
           section("Left in hot code, hottest first", leftovers.own, most_) +
           section("Lost bets in library code", losses.library, mostOfLibrary) +
           section("Left in hot library code", leftovers.library, mostOfLibrary) +
           section("The hottest bets that held", findWinners(), most_);
  }

private:
  /// One entry for each method, which leads with its costliest bet.
  Findings findLosses() const {
    const std::vector<BetEntry> losses = gatherLosses(ledger_);
    std::map<std::string_view, std::vector<const BetEntry*>> byMethod;
    Tally<std::string_view> costs;
    for (const BetEntry& entry : losses) {
      byMethod[entry.lostIn->method].push_back(&entry);
      costs.add(entry.lostIn->method, entry.lostMs);
    }
    Tally<std::string_view> compilations;
    for (const auto& [id, compile] : log_.compiles)
      if (compile.tier == kOptimizingTier) compilations.add(compile.method, 1);

    Findings findings;
    for (const auto& [method, ms] : costs.ranked()) {
      // The cost of the last loss is not in a log that a crash has cut short.
      if (ms < leastMs_ * kLossToLeast && log_.hasEnded) break;
      const std::vector<const BetEntry*>& bets = byMethod[method];
      std::string text = describe(*bets[0], bets[0]->bet->path.shortText());
      if (const auto count = static_cast<size_t>(compilations.of(method)); count > 1)
        text += detail("method", fmt::format("{} was compiled {} times, and its lost bets cost {}",
                                             withoutPackage(method), count, formatTime(ms)));
      findings.add(bets[0]->bet->path, text + describeOthers(std::span(bets).subspan(1)));
    }
    return findings;
  }

  std::string describeOthers(std::span<const BetEntry* const> bets) const {
    std::string text;
    for (const BetEntry* entry : bets | std::views::take(most_))
      text += detail("also lost", fmt::format("{}: {}{}{}", entry->bet->path.own().text(), entry->title(),
                                              entry->met.empty() ? "" : ", met ", entry->describeMet()));
    return bets.size() <= most_ ? text : text + detail("also lost", fmt::format("{} more", bets.size() - most_));
  }

  /// The code of several methods may hold the same line.
  Findings findLeftovers() const {
    Tally<std::string> costs;
    std::map<std::string, const RemarkEntry*> hottest;
    for (const RemarkEntry& entry : ledger_.remarks) {
      const std::string key = entry.remark->path.own().text() + entry.remark->subject;
      if (hottest.try_emplace(key, &entry).second || isMeasured_) costs.add(key, entry.heat);
    }

    Findings findings;
    for (const auto& [key, heat] : costs.ranked()) {
      if (heat <= leastMs_) break;
      const Path& path = hottest[key]->remark->path;
      findings.add(path,
                   describe(*hottest[key], path.shortText()) + detail("cost", isMeasured_ ? formatTime(heat) : ""));
    }
    return findings;
  }

  std::vector<std::string> findNotices() const {
    Tally<std::string> notices;
    for (const Notice& notice : log_.notices) {
      const std::string text = oneLine(fmt::format("  {}: {}", notice.place.text(), notice.text));
      if (const double ms = ledger_.costs.of(notice); ms >= leastMs_ && notices.of(text) == 0) notices.add(text, ms);
    }
    std::vector<std::string> entries;
    for (const auto& [text, ms] : notices.ranked()) entries.push_back(text);
    return entries;
  }

  std::vector<std::string> findWinners() const {
    std::vector<std::string> winners;
    std::set<std::string> seen;
    for (const BetEntry* entry : hottestBets(ledger_, SIZE_MAX)) {
      const Place& place = entry->bet->path.own();
      if (winners.size() == most_ || entry->heat < leastMs_ || isRoutine(*entry->bet) || place.isInLibrary) continue;
      if (seen.insert(place.text() + entry->title()).second)
        winners.push_back(describe(*entry, entry->bet->path.shortText()));
    }
    return winners;
  }

  const RunLog& log_;
  const Ledger& ledger_;
  const size_t most_;
  const bool isMeasured_;
  const double leastMs_;
};

} // namespace

std::string diagnose(const RunLog& log, const Ledger& ledger, size_t most) {
  return log.lambdas.applyTo(Diagnostician(log, ledger, most).run().substr(1));
}

std::string describeLedger(const RunLog& log, const Ledger& ledger) {
  std::vector<std::string> bets;
  bets.reserve(ledger.bets.size());
  for (const BetEntry& entry : ledger.bets)
    bets.push_back(log.lambdas.applyTo(describe(entry, entry.bet->path.text())) + detail("name", entry.bet->name));
  std::vector<std::string> remarks;
  remarks.reserve(ledger.remarks.size());
  for (const RemarkEntry& entry : ledger.remarks)
    remarks.push_back(log.lambdas.applyTo(describe(entry, entry.remark->path.text())));
  return section("All bets", bets, bets.size()) + section("All calls and allocations", remarks, remarks.size());
}

} // namespace hunch::lab
