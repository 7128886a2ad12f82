#include "lab/bench/Ablation.h"

#include "lab/Text.h"

#include "lab/bench/Harness.h"
#include "support/Log.h"
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::lab {

namespace {

struct Optimization {
  std::string_view flag;
  /// Those without which it can do little, directly or not.
  std::vector<std::string_view> needs;
};

const std::vector<Optimization>& optimizations() {
  static const std::vector<Optimization> all = {
      {"Speculate", {}},
      {"Inline", {}},
      {"PruneBranches", {"Speculate", "Inline"}},
      {"UseTypeProfile", {"Speculate", "Inline"}},
      {"UseCHA", {"Speculate", "Inline"}},
      {"DoEscapeAnalysis", {"Speculate", "Inline"}},
      {"PartialEscapeAnalysis", {"Speculate", "Inline", "DoEscapeAnalysis", "DeferCollections"}},
      {"EliminateLocks", {"Speculate", "Inline", "DoEscapeAnalysis"}},
      {"EliminateAutoBox", {"Speculate", "Inline", "DoEscapeAnalysis", "DeferCollections", "UseIntrinsics"}},
      {"UseLoopPredicate", {"Speculate", "Inline"}},
      {"UseSuperWord", {"Speculate", "Inline", "UseLoopPredicate"}},
      {"FoldStableFields", {"Speculate", "Inline"}},
      {"FoldUnchangedFields", {"Speculate", "Inline"}},
      {"UseContextProfiles", {"Speculate", "Inline", "UseTypeProfile"}},
      {"UseDrafts", {}},
      {"ProfileDrafts", {"UseDrafts"}},
      {"BetOnSettledBranches", {"Speculate", "Inline", "UseDrafts", "ProfileDrafts"}},
      {"BetOnSettledTypes", {"Speculate", "Inline", "UseDrafts", "ProfileDrafts"}},
      {"BetOnSettledValues", {"Speculate", "Inline", "UseDrafts", "ProfileDrafts"}},
      {"BetOnSettledLengths", {"Speculate", "Inline", "UseDrafts", "ProfileDrafts"}},
      {"BetOnNarrowOperands", {"Speculate", "Inline", "UseDrafts", "ProfileDrafts"}},
      {"UseSpecialization", {"Speculate", "Inline", "FoldStableFields"}},
      {"UseMergePoints", {"Speculate", "FoldStableFields", "UseSpecialization"}},
      {"UseUnrollAnnotation", {"Speculate", "Inline", "FoldStableFields", "UseSpecialization"}},
      {"IncrementalInline", {"Speculate", "Inline"}},
      {"DeferCollections", {"Speculate"}},
      {"LoopPeeling", {"Speculate", "Inline"}},
      {"ImplicitNullChecks", {"Speculate"}},
      {"UseIntrinsics", {"Inline"}}};
  return all;
}

/// An optimization gets the credit from one that it needs if it accounts for this share of that one's effect.
constexpr double kShareForCredit = 0.3;

constexpr std::string_view kOff = "-";

Configuration derive(const Configuration& base, std::string name, const Words& options, Configuration::Role role) {
  Configuration derived = base;
  derived.name = std::move(name);
  llvm::append_range(derived.options, options);
  derived.role = role;
  derived.reference = base.name;
  return derived;
}

bool needs(std::string_view flag, std::string_view other) {
  const auto found = std::ranges::find(optimizations(), flag, &Optimization::flag);
  const bool isPlugin = found == optimizations().end();
  return isPlugin ? other == "Speculate" || other == "Inline" : llvm::is_contained(found->needs, other);
}

} // namespace

std::vector<Configuration> makeAblations(const Configuration& base, const RunLog& log) {
  std::vector<Configuration> all;
  const auto add = [&](std::string_view name, const std::string& option) {
    all.push_back(derive(base, fmt::format("{}{}", kOff, name), {option}, Configuration::Role::Ablation));
  };
  for (const Optimization& each : optimizations()) add(each.flag, fmt::format("-XX:-{}", each.flag));
  for (const auto& [name, option] : log.pluginFeatures) add(name, option);
  return all;
}

std::vector<Configuration> makePricings(const Configuration& base, const RunLog& log, size_t count) {
  std::vector<Configuration> all;
  const Ledger ledger = makeLedger(log);
  for (const BetEntry* entry : hottestBets(ledger, SIZE_MAX)) {
    const Bet& bet = *entry->bet;
    // The driver and the method may both have inlined a helper, and its samples do not say for which.
    const bool isDrivers = bet.path.own().isInLibrary && llvm::any_of(bet.path.places, isInHarness);
    if (isDrivers || all.size() == count) continue;
    // Another run may compile the line within another method.
    const Words options = {fmt::format("-XX:DisableSpeculation={}@{}", bet.kind, entry->site()),
                           fmt::format("-XX:DisableSpeculation={}@*>{}", bet.kind, entry->site())};
    std::string name = fmt::format("{}{} at {}", kOff, entry->title(), bet.path.own().text());
    if (std::ranges::count(all, name, &Configuration::name) != 0) name += fmt::format(" ({})", entry->site());
    all.push_back(derive(base, name, options, Configuration::Role::Price));
  }
  if (all.size() < count)
    warn(fmt::format("--price asks for {}, but the code that was sampled has {} that held", countOf(count, "bet"),
                     all.empty() ? "none" : "only " + std::to_string(all.size())));
  return all;
}

std::string judgeAblations(const ProgramResults& program) {
  struct Effect {
    std::string_view flag;
    Ratio ratio;
  };
  std::vector<Effect> effects;
  bool hasAblations = false;
  size_t unsteady = 0;
  for (const Series& series : program.series) {
    const std::optional<Ratio> ratio = program.ratioOf(series);
    if (series.configuration.role != Configuration::Role::Ablation || !ratio) continue;
    hasAblations = true;
    unsteady += ratio->isSteady ? 0 : 1;
    if (ratio->isSlower()) effects.push_back({std::string_view(series.configuration.name).substr(kOff.size()), *ratio});
  }
  // One of those may well be the one that matters.
  std::string caveat =
      unsteady == 0 ? ""
                    : fmt::format("For lack of a steady state, {} cannot be judged.", countOf(unsteady, "ablation"));
  if (effects.empty() && unsteady != 0) return caveat;
  if (effects.empty()) return hasAblations ? "No optimization makes a difference that these runs can show." : "";

  // Turning off what others need loses all their gains, so the largest effect alone would nearly always be Inline's.
  std::ranges::sort(effects, std::greater(), [](const Effect& effect) { return effect.ratio.logarithm; });
  const Effect* chosen = &effects.front();
  std::vector<std::string_view> foundations;
  for (const Effect& effect : effects) {
    if (!needs(effect.flag, chosen->flag) || effect.ratio.logarithm < kShareForCredit * chosen->ratio.logarithm)
      continue;
    foundations.push_back(chosen->flag);
    chosen = &effect;
  }
  return fmt::format("The optimization that matters is {}: without it, the program takes {:.2f} times as long.{}{}",
                     chosen->flag, chosen->ratio.value(),
                     foundations.empty() ? "" : fmt::format(" It stands on {}.", fmt::join(foundations, ", ")),
                     caveat.empty() ? "" : " " + caveat);
}

} // namespace hunch::lab
