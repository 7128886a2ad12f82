#include "lab/report/Ledger.h"

#include <fmt/format.h>

#include <set>

namespace hunch::lab {

namespace {

constexpr int kOptimizingTier = 4;

/// The checks that the language demands, in place or hoisted. They are so many, and so alike, that they would hide the
/// other bets.
bool isRoutine(const Bet& bet) {
  constexpr std::string_view kKinds[] = {"non_null",         "in_range",      "cast_succeeds", "store_accepted",
                                         "non_zero_divisor", "heap_has_room", "no_exception",  "unresolved",
                                         "uninitialized",    "loop_predicate"};
  return std::ranges::count(kKinds, bet.kind) != 0;
}

std::string describeDecisionsAt(const Compile& compile, const Bet& lost) {
  const Place& place = lost.path.innermost();
  std::vector<std::string> parts;
  const auto add = [&](std::string part) {
    if (std::ranges::count(parts, part) == 0) parts.push_back(std::move(part));
  };
  for (const Bet& bet : compile.bets)
    if (bet.path.innermost().isSameInstruction(place) && (bet.kind == lost.kind || !isRoutine(bet)))
      add(bet.evidence.empty() ? "bet " + bet.kind : fmt::format("bet {} ({})", bet.kind, bet.evidence));
  for (const InliningStep& step : compile.inlining)
    if (step.isInlined && step.call.isSameInstruction(place)) add("inlined " + step.callee);
  for (const Remark& remark : compile.remarks)
    if (remark.kind == Remark::Kind::Call && remark.path.innermost().isSameInstruction(place))
      add(fmt::format("left a call of {} ({})", remark.subject, remark.reason));
  if (!parts.empty()) return fmt::format("{}", fmt::join(parts, "; "));
  return lost.kind == "pruned_branch" ? "compiled both ways" : "made no such bet here";
}

class Bookkeeper {
public:
  explicit Bookkeeper(const RunLog& log) : log_(log) {
    for (const auto& [id, compile] : log.compiles) {
      if (compile.tier != kOptimizingTier) continue;
      byRoot_[compile.method].push_back(&compile);
      for (const InliningStep& step : compile.inlining)
        if (step.isInlined) byInlinee_[step.callee].push_back(&compile);
    }
    for (const Failure& failure : log.failures)
      if (failure.reason != "forced") lostCompiles_.insert(failure.compileId);
  }

  Ledger finish() && {
    for (const auto& [id, compile] : log_.compiles) enter(compile);
    for (const Failure& failure : log_.failures)
      if (failure.reason != "forced") enter(failure);
    Ledger ledger{.remarks = std::move(remarks_)};
    for (auto& [name, entry] : bets_) ledger.bets.push_back(std::move(entry));
    std::ranges::sort(ledger.bets, {}, [](const BetEntry& entry) {
      return std::tuple(entry.failures == 0, -entry.lostMs, -entry.heat, std::string_view(entry.bet->name));
    });
    std::ranges::sort(ledger.remarks, {},
                      [](const RemarkEntry& entry) { return std::tuple(-entry.heat, entry.compileId, entry.remark); });
    return ledger;
  }

private:
  /// What turns the runs of an instruction into its heat.
  double weightOf(const Compile& compile) const {
    if (log_.samples() == 0) return 1;
    double most = 1;
    for (const Bet& bet : compile.bets) most = std::max(most, bet.runs);
    for (const Remark& remark : compile.remarks) most = std::max(most, remark.runs);
    return static_cast<double>(compile.samples) / static_cast<double>(log_.samples()) / most;
  }

  void enter(const Compile& compile) {
    const double weight = weightOf(compile);
    for (const Bet& bet : compile.bets) {
      BetEntry& entry = bets_[bet.name];
      entry.bet = &bet;
      entry.evidence = bet.evidence;
      if (entry.compileIds.empty() || entry.compileIds.back() != compile.id) entry.compileIds.push_back(compile.id);
      entry.heat += bet.runs * weight;
    }
    if (lostCompiles_.contains(compile.id) && findNext(compile, compile.installedAt)) return;
    for (const Remark& remark : compile.remarks) remarks_.push_back({&remark, compile.id, remark.runs * weight});
  }

  /// The first compilation of the same method to begin after `time`, or else the first to inline it.
  const Compile* findNext(const Compile& lost, double time) const {
    for (const auto* index : {&byRoot_, &byInlinee_}) {
      const auto found = index->find(lost.method);
      if (found == index->end()) continue;
      for (const Compile* next : found->second)
        if (next->installedAt - next->ms >= time && (index != &byRoot_ || next->descriptor == lost.descriptor))
          return next;
    }
    return nullptr;
  }

  /// A hoisted guard has only its kind to show; the bet that it was hoisted from has the evidence.
  static std::string evidenceOf(const Bet& bet, const Compile& compile) {
    if (bet.kind != "loop_predicate") return bet.evidence;
    const std::string name = bet.evidence.substr(0, bet.evidence.find(' ')) + bet.name.substr(bet.kind.size());
    const auto hoisted = std::ranges::find(compile.bets, name, &Bet::name);
    return hoisted == compile.bets.end() || hoisted->evidence.empty() ? bet.evidence
                                                                      : hoisted->evidence + "; " + bet.evidence;
  }

  void enter(const Failure& failure) {
    const auto found = log_.compiles.find(failure.compileId);
    if (found == log_.compiles.end()) return;
    const Compile& compile = found->second;
    const auto bet = std::ranges::find_if(compile.bets, [&](const Bet& each) {
      return each.name == failure.bet && (failure.evidence.empty() || each.evidence == failure.evidence);
    });
    if (bet == compile.bets.end()) return;
    BetEntry& entry = bets_[bet->name];
    if (!failure.met.empty()) ++entry.met[failure.met];
    if (!failure.isTrap) entry.cause = failure.reason;
    if (entry.failures++ == 0) {
      entry.bet = &*bet;
      entry.evidence = evidenceOf(*bet, compile);
    }
    // Other frames that are still in the code may trap too, but it is thrown away once.
    const bool isFirstLoss = charged_.insert(compile.id).second;
    if (!isFirstLoss && !entry.afterwards.empty()) return;
    const Compile* next = findNext(compile, failure.time);
    entry.afterwards = next ? describeDecisionsAt(*next, *bet) : "none came";
    if (isFirstLoss && next) entry.lostMs += next->installedAt - std::max(next->queuedAt, failure.time);
  }

  const RunLog& log_;
  std::unordered_map<std::string_view, std::vector<const Compile*>> byRoot_;
  std::unordered_map<std::string_view, std::vector<const Compile*>> byInlinee_;
  std::set<int> lostCompiles_;
  std::set<int> charged_;
  std::unordered_map<std::string_view, BetEntry> bets_;
  std::vector<RemarkEntry> remarks_;
};

} // namespace

std::string BetEntry::site() const {
  // Each part of a name but the last ends in a bci and `>`. That sign alone is in `<init>` too.
  size_t start = bet->name.find('@') + 1;
  const std::vector<Place>& places = bet->path.places;
  for (size_t i = places.size() - 1; i > bet->path.ownIndex(); --i) {
    const std::string end = fmt::format(":{}>", places[i].bci);
    if (const size_t at = bet->name.find(end, start); at != std::string::npos) start = at + end.size();
  }
  return bet->name.substr(start);
}

std::string BetEntry::title() const {
  return bet->label.empty() ? bet->kind : fmt::format("{} '{}'", bet->kind, bet->label);
}

std::string BetEntry::describeMet() const {
  constexpr size_t kMostShown = 6;
  std::vector<std::string> parts;
  for (const auto& [what, count] : met | std::views::take(kMostShown))
    parts.push_back(count == 1 ? what : fmt::format("{} {} times", what, count));
  return fmt::format("{}{}", fmt::join(parts, ", "), met.size() > kMostShown ? ", ..." : "");
}

std::string RemarkEntry::text() const {
  if (remark->kind == Remark::Kind::Replaced) return fmt::format("a {} is replaced by scalars", remark->subject);
  return fmt::format("{} {}: {}{}", remark->kind == Remark::Kind::Call ? "calls" : "allocates", remark->subject,
                     remark->reason, remark->escape.places.empty() ? "" : " at " + remark->escape.own().text());
}

Ledger makeLedger(const RunLog& log) { return Bookkeeper(log).finish(); }

std::vector<const BetEntry*> hottestBets(const Ledger& ledger, size_t most) {
  std::vector<const BetEntry*> hottest;
  std::set<std::string> sites;
  for (const BetEntry& entry : ledger.bets)
    if (entry.failures != 0) sites.insert(entry.bet->kind + entry.site());
  for (const bool wantsRoutine : {false, true})
    for (const BetEntry& entry : ledger.bets)
      if (hottest.size() < most && entry.heat > 0 && isRoutine(*entry.bet) == wantsRoutine &&
          sites.insert(entry.bet->kind + entry.site()).second)
        hottest.push_back(&entry);
  return hottest;
}

} // namespace hunch::lab
