#include "support/SettleTiering.h"

#include "support/Flags.h"

#include <algorithm>
#include <bit>

namespace hunch {

namespace {

constexpr int32_t kClientCompileThreshold = 1500;
constexpr int32_t kClientOsrPercentage = 933;

struct TierThreshold {
  std::string_view name;
  int32_t Flags::* flag;
  bool countsBackEdges;
};

constexpr TierThreshold kTierThresholds[] = {
    {"Tier3InvocationThreshold", &Flags::Tier3InvocationThreshold, false},
    {"Tier3MinInvocationThreshold", &Flags::Tier3MinInvocationThreshold, false},
    {"Tier3CompileThreshold", &Flags::Tier3CompileThreshold, false},
    {"Tier3BackEdgeThreshold", &Flags::Tier3BackEdgeThreshold, true},
    {"Tier4InvocationThreshold", &Flags::Tier4InvocationThreshold, false},
    {"Tier4MinInvocationThreshold", &Flags::Tier4MinInvocationThreshold, false},
    {"Tier4CompileThreshold", &Flags::Tier4CompileThreshold, false},
    {"Tier4BackEdgeThreshold", &Flags::Tier4BackEdgeThreshold, true},
};

bool isGiven(const GivenOptions& given, std::string_view name) {
  return std::ranges::find(given.names, name) != given.names.end();
}

int32_t scaled(int32_t threshold, double factor, double divisor = 1) {
  return static_cast<int32_t>(std::clamp<double>(threshold * factor / divisor, 0, kMaxIntFlag));
}

void settleSingleTier(Flags& flags, const GivenOptions& given) {
  // Profiles would be gathered for nobody.
  const bool isBaseline = flags.TieredStopAtLevel < 4;
  if (isBaseline) {
    flags.TieredStopAtLevel = std::min(flags.TieredStopAtLevel, 1);
    if (!isGiven(given, "CompileThreshold")) flags.CompileThreshold = kClientCompileThreshold;
    if (!isGiven(given, "OnStackReplacePercentage")) flags.OnStackReplacePercentage = kClientOsrPercentage;
  }
  const int32_t percentage = flags.OnStackReplacePercentage - (isBaseline ? 0 : flags.InterpreterProfilePercentage);
  if (!isGiven(given, "BackEdgeThreshold")) flags.BackEdgeThreshold = scaled(flags.CompileThreshold, percentage, 100);
}

/// With tiers, the two classic thresholds say when tier 4 comes, and the other thresholds keep their proportions.
void followClassicThresholds(Flags& flags, const GivenOptions& given) {
  const Flags defaults;
  for (const auto& [name, flag, countsBackEdges] : kTierThresholds) {
    if (isGiven(given, name) || !isGiven(given, countsBackEdges ? "BackEdgeThreshold" : "CompileThreshold")) continue;
    flags.*flag = countsBackEdges ? scaled(flags.*flag, flags.BackEdgeThreshold, defaults.Tier4BackEdgeThreshold)
                                  : scaled(flags.*flag, flags.CompileThreshold, defaults.Tier4InvocationThreshold);
  }
}

/// Grows as log n times log log n.
int32_t compilerThreadsFor(int processors) {
  const auto log2 = [](int n) { return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(n, 1)))) - 1; };
  return std::max(log2(processors) * log2(log2(processors)) * 3 / 2, 2);
}

} // namespace

void settleTiering(Flags& flags, const GivenOptions& given) {
  if (given.isClient) {
    if (!isGiven(given, "TieredCompilation")) flags.TieredCompilation = false;
    if (!isGiven(given, "TieredStopAtLevel")) flags.TieredStopAtLevel = 1;
  }
  if (flags.CompileThresholdScaling == 0 || flags.TieredStopAtLevel == 0) flags.mode = ExecutionMode::Interpret;
  if (flags.mode == ExecutionMode::Compile) flags.BackgroundCompilation = false;
  // A program that waits for each compilation, or that chooses LLVM's passes, wants the final code.
  if (!isGiven(given, "UseDrafts")) flags.UseDrafts = flags.BackgroundCompilation && flags.LLVMPasses.empty();
  // Baseline code pays after a few dozen calls, if another thread makes it. Whoever sets a threshold means that number.
  const auto isThreshold = [](std::string_view name) {
    return name.starts_with("CompileThreshold") || name == "BackEdgeThreshold" ||
           (name.starts_with("Tier3") && std::ranges::count(kTierThresholds, name, &TierThreshold::name) != 0);
  };
  if (!isGiven(given, "Tier3ThresholdScaling") &&
      (!flags.BackgroundCompilation || std::ranges::any_of(given.names, isThreshold)))
    flags.Tier3ThresholdScaling = 1;

  if (flags.TieredCompilation)
    followClassicThresholds(flags, given);
  else
    settleSingleTier(flags, given);
  for (int32_t* threshold : {&flags.CompileThreshold, &flags.BackEdgeThreshold})
    *threshold = scaled(*threshold, flags.CompileThresholdScaling);
  for (const TierThreshold& threshold : kTierThresholds)
    flags.*threshold.flag = scaled(flags.*threshold.flag, flags.CompileThresholdScaling);

  if (flags.CICompilerCount == 0) flags.CICompilerCount = compilerThreadsFor(flags.processorCount());
}

} // namespace hunch
