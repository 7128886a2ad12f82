#include "lab/report/Ledger.h"

#include <fmt/format.h>

#include <set>

namespace hunch::lab {

bool isRoutine(const Bet& bet) {
  constexpr std::string_view kKinds[] = {"non_null",         "in_range",      "cast_succeeds", "store_accepted",
                                         "non_zero_divisor", "heap_has_room", "no_exception",  "unresolved",
                                         "uninitialized",    "loop_predicate"};
  return std::ranges::count(kKinds, bet.kind) != 0;
}

namespace {

/// Answers questions about one compilation without searching it, since a log may ask for each of its bets.
class CompileIndex {
public:
  explicit CompileIndex(const Compile& compile) {
    for (const Bet& bet : compile.bets) {
      bets_.try_emplace({bet.name, ""}, &bet);
      bets_.try_emplace({bet.name, bet.evidence}, &bet);
      addDecision(bet.path.innermost(),
                  bet.evidence.empty() ? "bet " + bet.kind : fmt::format("bet {} ({})", bet.kind, bet.evidence),
                  isRoutine(bet) ? std::string_view(bet.kind) : "");
    }
    for (const InliningStep& step : compile.inlining)
      if (step.isInlined) addDecision(step.call, "inlined " + step.callee);
    for (const Remark& remark : compile.remarks)
      if (remark.kind == Remark::Kind::Call)
        addDecision(remark.path.innermost(), fmt::format("left a call of {} ({})", remark.subject, remark.reason));
  }

  /// The first of that name, and with that evidence unless it is empty.
  const Bet* findBet(std::string_view name, std::string_view evidence = {}) const {
    const auto found = bets_.find({name, evidence});
    return found == bets_.end() ? nullptr : found->second;
  }

  /// What this compilation has done where an earlier one lost the bet.
  std::string describeDecisionsAt(const Bet& lost) const {
    const Place& place = lost.path.innermost();
    std::vector<std::string_view> parts;
    if (const auto found = decisions_.find({place.method, place.bci}); found != decisions_.end())
      for (const Decision& each : found->second)
        if (each.routineKind.empty() || each.routineKind == lost.kind) parts.push_back(each.text);
    if (!parts.empty()) return fmt::format("{}", fmt::join(parts, "; "));
    return lost.kind == "pruned_branch" ? "compiled both ways" : "made no such bet here";
  }

private:
  struct Decision {
    std::string text;
    std::string_view routineKind; ///< A routine bet is worth telling only beside a lost one of its kind.
  };

  void addDecision(const Place& place, std::string text, std::string_view routineKind = {}) {
    constexpr size_t kMostAtOnePlace = 32;
    std::vector<Decision>& known = decisions_[{place.method, place.bci}];
    if (known.size() < kMostAtOnePlace && std::ranges::count(known, text, &Decision::text) == 0)
      known.push_back({std::move(text), routineKind});
  }

  std::map<std::pair<std::string_view, std::string_view>, const Bet*> bets_;
  std::map<std::pair<std::string_view, int>, std::vector<Decision>> decisions_;
};

/// Compilations, added in the order of their ids.
class Succession {
public:
  void add(const Compile& compile) { byStart_.try_emplace(latestWith(compile.installedAt - compile.ms), &compile); }

  const Compile* firstToBeginAfter(double time) const {
    const auto found = byStart_.lower_bound(time);
    return found == byStart_.end() ? nullptr : found->second;
  }

private:
  /// One that began before an earlier id did is never the first after any time, so it gets a key that is taken.
  double latestWith(double start) const { return byStart_.empty() ? start : std::max(start, byStart_.rbegin()->first); }

  std::map<double, const Compile*> byStart_;
};

class Bookkeeper {
public:
  explicit Bookkeeper(const RunLog& log)
      : log_(log), costs_(log), isMeasured_(log.samples.areEnough()),
        hasSamples_(std::ranges::count(log.samples.times, Work::Optimized, &Sample::work) != 0) {
    for (const auto& [id, compile] : log.compiles) {
      if (compile.tier != kOptimizingTier) continue;
      byRoot_[{compile.method, compile.descriptor}].add(compile);
      for (const InliningStep& step : compile.inlining)
        if (step.isInlined) byInlinee_[step.callee].add(compile);
    }
    for (const Failure& failure : log.failures)
      if (failure.lostBet()) lostCompiles_.insert(failure.compileId);
  }

  Ledger finish() && {
    for (const auto& [id, compile] : log_.compiles) enter(compile);
    for (const Failure& failure : log_.failures)
      if (failure.lostBet()) enter(failure);
    Ledger ledger{.costs = std::move(costs_), .remarks = std::move(remarks_)};
    for (auto& [name, entry] : bets_) ledger.bets.push_back(std::move(entry));
    std::ranges::sort(ledger.bets, {}, [](const BetEntry& entry) {
      return std::tuple(entry.failures == 0, -entry.lostMs, -entry.heat, std::string_view(entry.bet->name));
    });
    std::ranges::sort(ledger.remarks, {},
                      [](const RemarkEntry& entry) { return std::tuple(-entry.heat, entry.compileId, entry.remark); });
    return ledger;
  }

private:
  void enter(const Compile& compile) {
    // A bet pays in the code around it. So the bets of a method share its time, by how often each ran.
    std::unordered_map<std::string_view, double> mostRuns;
    for (const Bet& bet : compile.bets) {
      double& most = mostRuns[bet.path.innermost().method];
      most = std::max({most, bet.runs, 1.0});
    }
    const auto heatOf = [&](const Bet& bet) {
      const std::string& method = bet.path.innermost().method;
      return hasSamples_ ? costs_.ofMethodIn(compile, method) * bet.runs / mostRuns[method] : bet.runs;
    };

    for (const Bet& bet : compile.bets) {
      BetEntry& entry = bets_[bet.name];
      entry.bet = &bet;
      entry.evidence = bet.evidence;
      if (entry.compileIds.empty() || entry.compileIds.back() != compile.id) entry.compileIds.push_back(compile.id);
      entry.heat += heatOf(bet);
    }
    if (lostCompiles_.contains(compile.id) && findNext(compile, compile.installedAt)) return;
    for (const Remark& remark : compile.remarks)
      remarks_.push_back({&remark, compile.id, isMeasured_ ? costs_.of(compile, remark) : remark.runs});
  }

  /// The first compilation of the same method to begin after `time`, or else the first to inline it.
  const Compile* findNext(const Compile& lost, double time) const {
    if (const auto own = byRoot_.find({lost.method, lost.descriptor}); own != byRoot_.end())
      if (const Compile* next = own->second.firstToBeginAfter(time)) return next;
    const auto callers = byInlinee_.find(lost.method);
    return callers == byInlinee_.end() ? nullptr : callers->second.firstToBeginAfter(time);
  }

  const CompileIndex& indexOf(const Compile& compile) {
    return indexes_.try_emplace(compile.id, compile).first->second;
  }

  /// A hoisted guard has only its kind to show; the bet that it was hoisted from has the evidence.
  static std::string evidenceOf(const Bet& bet, const CompileIndex& compile) {
    if (bet.kind != "loop_predicate") return bet.evidence;
    const std::string name =
        bet.evidence.substr(0, bet.evidence.find(' ')) + bet.name.substr(std::min(bet.kind.size(), bet.name.size()));
    const Bet* hoisted = compile.findBet(name);
    return !hoisted || hoisted->evidence.empty() ? bet.evidence : hoisted->evidence + "; " + bet.evidence;
  }

  void enter(const Failure& failure) {
    const auto found = log_.compiles.find(failure.compileId);
    if (found == log_.compiles.end()) return;
    const Compile& compile = found->second;
    const Bet* bet = indexOf(compile).findBet(failure.bet, failure.evidence);
    if (!bet) return;
    BetEntry& entry = bets_[bet->name];
    if (!failure.met.empty()) ++entry.met[failure.met];
    if (!failure.isTrap) entry.cause = failure.reason;
    if (entry.failures++ == 0) {
      entry.lostIn = &compile;
      entry.bet = bet;
      entry.evidence = evidenceOf(*bet, indexOf(compile));
    }
    // Other frames that are still in the code may trap too, but it is thrown away once.
    const bool isFirstLoss = charged_.insert(compile.id).second;
    if (!isFirstLoss && !entry.afterwards.empty()) return;
    const Compile* next = findNext(compile, failure.time);
    entry.afterwards = next ? indexOf(*next).describeDecisionsAt(*bet) : "none came";
    if (isFirstLoss) entry.lostMs += costOfLoss(compile, *bet, failure.time, next);
  }

  double costOfLoss(const Compile& lost, const Bet& bet, double time, const Compile* next) const {
    if (!isMeasured_) return next ? next->installedAt - std::max(next->queuedAt, time) : 0;
    // Code for another loop would have been compiled anyway. So would code that can leave its loop: no profile has seen
    // a running loop end.
    const auto loopOf = [](const Compile& compile) { return compile.loop ? compile.loop->bci : -1; };
    const bool leavesLoop = lost.loop && bet.kind == "pruned_branch" && bet.path.places.size() == 1;
    const bool isAgain = next && next->method == lost.method && loopOf(*next) == loopOf(lost) && !leavesLoop;
    return costs_.ofWaiting(lost, time, next ? next->installedAt : log_.duration) + (isAgain ? next->ms : 0);
  }

  const RunLog& log_;
  Costs costs_;
  const bool isMeasured_;
  const bool hasSamples_;                                                      ///< Of tier-4 code.
  std::map<std::pair<std::string_view, std::string_view>, Succession> byRoot_; ///< By method and descriptor.
  std::unordered_map<std::string_view, Succession> byInlinee_;
  std::unordered_map<int, CompileIndex> indexes_;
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
  const size_t own = bet->path.ownIndex();
  for (size_t i = places.size() - 1; i > own; --i) {
    const std::string end = fmt::format(":{}>", places[i].bci);
    const size_t at = bet->name.find(end, start);
    if (at == std::string::npos) break;
    start = at + end.size();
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
  return fmt::format("{} {}: {}{}", remark->kind == Remark::Kind::Call ? "calls" : "allocates",
                     remark->subject.starts_with('[') ? describeType(remark->subject) : remark->subject, remark->reason,
                     remark->escape.places.empty() ? "" : " at " + remark->escape.own().text());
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
