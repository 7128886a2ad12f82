#pragma once

#include "lab/report/Costs.h"

// docs/report.md says how heat and lost time are reckoned.
namespace hunch::lab {

/// Whether it is one of the checks that the language demands, in place or hoisted. They are so many, and so alike, that
/// they would hide the other bets.
bool isRoutine(const Bet& bet);

/// One speculation, over all the compilations that made it.
struct BetEntry {
  const Bet* bet = nullptr; ///< As it was when first lost, or else last made.
  std::string evidence;
  std::vector<int> compileIds;
  double heat = 0;

  size_t failures = 0;
  std::map<std::string, size_t> met; ///< Each class or value, with how often.
  std::string cause;                 ///< Of an assumption that broke.
  double lostMs = 0;
  const Compile* lostIn = nullptr; ///< The first to lose it.
  std::string afterwards;          ///< What the next compilation did.

  /// The end of its name, from the user's own line inwards: that is alike in each method that the line is inlined into.
  std::string site() const;
  /// "monomorphic_call", or with its label: "promoted_value 'shape'".
  std::string title() const;
  /// "Square 2 times, Triangle"
  std::string describeMet() const;
};

/// A remark about code that was still in use at the end.
struct RemarkEntry {
  const Remark* remark;
  int compileId;
  double heat; ///< With enough samples, in milliseconds.

  /// "calls Shape::area: too many receivers: ..."
  std::string text() const;
};

/// It points into its log.
struct Ledger {
  Costs costs;
  std::vector<BetEntry> bets;       ///< Those that were lost, costliest first, and then the others, hottest first.
  std::vector<RemarkEntry> remarks; ///< Hottest first.
};

Ledger makeLedger(const RunLog& log);

/// The hottest bets that held, one for each site. With samples, one that has none is left out.
std::vector<const BetEntry*> hottestBets(const Ledger& ledger, size_t most);

} // namespace hunch::lab
