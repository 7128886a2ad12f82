#include "lab/report/Diagnosis.h"

#include "lab/Text.h"

#include <fmt/format.h>

#include <set>

namespace hunch::lab {

namespace {

/// A name may hold any character, and must not pass for a line of the report.
std::string oneLine(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return makePrintable(text) + '\n';
}

std::string detail(std::string_view label, std::string_view text) {
  return text.empty() ? "" : oneLine(fmt::format("      {:<11}{}", std::string(label) + ":", text));
}

std::string describe(const BetEntry& entry) {
  const Path& path = entry.bet->path;
  std::string fate = entry.failures == 0 ? "held" : "failed " + countOf(entry.failures, "time");
  if (entry.lostMs > 0) fate += " and cost " + formatTime(entry.lostMs);
  return oneLine(fmt::format("  {}: {} {}", path.own().text(), entry.title(), fate)) +
         detail(entry.failures == 0 ? "evidence" : "expected", entry.evidence) + detail("met", entry.describeMet()) +
         detail("cause", entry.cause) + detail("next code", entry.afterwards) + detail("in", path.text());
}

std::string describe(const RemarkEntry& entry) {
  const Path& path = entry.remark->path;
  return oneLine(fmt::format("  {}: {}", path.own().text(), entry.text())) + detail("in", path.text());
}

std::string summarize(const RunLog& log, const Ledger& ledger) {
  size_t optimized = 0;
  double optimizingMs = 0;
  for (const auto& [id, compile] : log.compiles) {
    optimized += compile.tier == 4;
    optimizingMs += compile.tier == 4 ? compile.ms : 0;
  }
  double pauseMs = 0;
  for (const Collection& collection : log.collections) pauseMs += collection.ms;
  const size_t traps = std::ranges::count_if(log.failures, &Failure::isTrap);
  const size_t forced = std::ranges::count(log.failures, "forced", &Failure::reason);
  std::string text = fmt::format("The run took {}, with {} ({}).\n", formatTime(log.duration),
                                 countOf(log.collections.size(), "collection"), formatTime(pauseMs));
  text += fmt::format("It had {}, {} of them at tier 4 ({}).\n", countOf(log.compiles.size(), "compilation"), optimized,
                      formatTime(optimizingMs));
  text += fmt::format("It made {} and lost {}, in {}{} and {}.\n", countOf(ledger.bets.size(), "bet"),
                      std::ranges::count_if(ledger.bets, &BetEntry::failures), countOf(traps, "trap"),
                      forced == 0 ? "" : fmt::format(" ({} forced)", forced),
                      countOf(log.failures.size() - traps, "invalidation"));
  if (log.samples() != 0) {
    const auto share = [&](size_t samples) { return 100.0 * samples / log.samples(); };
    const auto& tiers = log.samplesByTier;
    text += fmt::format(
        "Of its samples, {:.0f}% were in the interpreter, {:.0f}% in baseline code and {:.0f}% at tier 4.\n",
        share(tiers[0]), share(tiers[1] + tiers[2] + tiers[3]), share(tiers[4]));
  }
  if (!log.hasEnded) text += "The log stops before the end of the run, and is read up to there.\n";
  return text;
}

std::string section(std::string_view heading, const std::vector<std::string>& entries, size_t most) {
  if (entries.empty()) return "";
  std::string text = fmt::format("\n{}\n{}", heading, fmt::join(entries | std::views::take(most), ""));
  if (entries.size() > most) text += fmt::format("  ... and {} more\n", entries.size() - most);
  return text;
}

/// One line may lose its bet in each method that it is inlined into.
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

  void add(const Path& path, std::string text) {
    (path.own().isInLibrary() ? library : own).push_back(std::move(text));
  }
};

} // namespace

std::string diagnose(const RunLog& log, const Ledger& ledger, size_t most) {
  std::vector<std::string> notices;
  notices.reserve(log.notices.size());
  for (const Notice& notice : log.notices)
    notices.push_back(oneLine(fmt::format("  {}: {}", notice.place.text(), notice.text)));
  Findings losses;
  for (const BetEntry& entry : gatherLosses(ledger)) losses.add(entry.bet->path, describe(entry));
  Findings leftovers;
  std::set<std::string> seen;
  for (const RemarkEntry& entry : ledger.remarks)
    if (entry.heat > 0 && seen.insert(entry.remark->path.own().text() + entry.remark->subject).second)
      leftovers.add(entry.remark->path, describe(entry));
  std::vector<std::string> winners;
  for (const BetEntry* entry : hottestBets(ledger, SIZE_MAX))
    if (winners.size() < most && !entry->bet->path.own().isInLibrary()) winners.push_back(describe(*entry));

  const size_t mostOfLibrary = losses.own.empty() && leftovers.own.empty() ? most : (most + 1) / 2;
  return summarize(log, ledger) + section("Lost bets, costliest first", losses.own, most) +
         section("Given up", notices, most) + section("Left in hot code, hottest first", leftovers.own, most) +
         section("Lost bets in library code", losses.library, mostOfLibrary) +
         section("Left in hot library code", leftovers.library, mostOfLibrary) +
         section("The hottest bets that held", winners, most);
}

std::string describeLedger(const Ledger& ledger) {
  std::vector<std::string> bets;
  bets.reserve(ledger.bets.size());
  for (const BetEntry& entry : ledger.bets) bets.push_back(describe(entry) + detail("name", entry.bet->name));
  std::vector<std::string> remarks;
  remarks.reserve(ledger.remarks.size());
  for (const RemarkEntry& entry : ledger.remarks) remarks.push_back(describe(entry));
  return section("All bets", bets, bets.size()) + section("All calls and allocations", remarks, remarks.size());
}

} // namespace hunch::lab
