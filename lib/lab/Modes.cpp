#include "lab/Modes.h"

#include <algorithm>
#include <random>

namespace hunch::lab {

namespace {

constexpr unsigned kCompiles = Mode::kForcesCompilation;
constexpr unsigned kTraps = Mode::kForcesCompilation | Mode::kForcesTraps;
constexpr unsigned kSweeps = kTraps | Mode::kSweeps;

// clang-format off
#define HUNCH_TIER4_ALONE "-Xbatch -XX:-TieredCompilation "
#define HUNCH_EARLY_TIER4 HUNCH_TIER4_ALONE "-XX:CompileThreshold=1000 -XX:BackEdgeThreshold=5000 "
#define HUNCH_EARLY_TIERS "-Xbatch -XX:CompileThreshold=1000 -XX:BackEdgeThreshold=5000 "
#define HUNCH_COLLECT "-XX:CollectEvery={allocations} -XX:+VerifyHeap "
constexpr Mode kModes[] = {
  {"int",          0,         "-Xint", "compilations.total == 0"},
  {"default",      0,         ""},
  {"tier1",        0,         "-Xbatch -XX:TieredStopAtLevel=1 -XX:CompileThresholdScaling=0.01"},
  {"tier2",        0,         "-Xcomp -XX:TieredStopAtLevel=2"},
  {"tier3",        0,         HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:TieredStopAtLevel=3"},
  {"tier4",        kCompiles, HUNCH_EARLY_TIER4},
  {"osr",          kCompiles, HUNCH_TIER4_ALONE "-XX:CompileThreshold=1000000000 -XX:BackEdgeThreshold=200"},
  {"comp",         kCompiles, "-Xcomp -XX:-TieredCompilation"},
  {"no-speculate", kCompiles, HUNCH_EARLY_TIER4 "-XX:-Speculate", "deoptimizations.total == 0"},
  {"fail-guards",  kTraps,    HUNCH_EARLY_TIER4 "-XX:FailGuardsEvery={guards}"},
  {"collect",      kCompiles, HUNCH_EARLY_TIER4 HUNCH_COLLECT},
  {"tiered",       kTraps,    HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:FailGuardsEvery=1009"},
  {"wide",         kTraps,    HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:FailGuardsEvery=1009 -XX:-UseCompressedOops"},
  {"high-heap",    kCompiles, HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:HeapBaseMinAddress=32g"},
  {"unload",       kTraps,    HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:FailGuardsEvery=1009 -XX:+StressUnloading "
                              "-XX:ParallelGCThreads=3"},
  {"draft",        kTraps,    HUNCH_EARLY_TIERS HUNCH_COLLECT "-XX:FailGuardsEvery=1009 -XX:+UseDrafts -XX:PolishThreshold=2000000000"},
  {"polish",       kCompiles, HUNCH_EARLY_TIERS "-XX:+UseDrafts -XX:PolishThreshold=20"},
  {"sampling",     kCompiles, "-Xbatch -XX:HotSpotDetection=sampling -XX:SamplingIntervalMicros=100"},
  {"traces",       kCompiles, HUNCH_EARLY_TIERS "-XX:HotSpotDetection=traces"},
  {"random",       kTraps,    HUNCH_TIER4_ALONE "-XX:CompileThreshold={2..3000} -XX:BackEdgeThreshold={50..9000} "
                              "-XX:FailGuardsEvery={100..5000} -XX:MaxInlineLevel={0..9}"},
  {"sweep",        kSweeps,   HUNCH_EARLY_TIER4 "-XX:+CountGuards"},
  {"draft-sweep",  kSweeps,   HUNCH_EARLY_TIER4 "-XX:+UseDrafts -XX:PolishThreshold=300 -XX:+CountGuards"},
  {"cache",        kSweeps | Mode::kUsesCache, HUNCH_EARLY_TIER4 "-XX:+CountGuards"},
};
// clang-format on

uint64_t valueOf(const std::string& placeholder, const ModeSettings& settings, std::mt19937_64& random) {
  if (placeholder == "guards") return settings.guardPeriod;
  if (placeholder == "allocations") return settings.allocationPeriod;
  const uint64_t least = std::stoull(placeholder);
  const uint64_t greatest = std::stoull(placeholder.substr(placeholder.find("..") + 2));
  return least + (random() % (greatest - least + 1));
}

} // namespace

std::span<const Mode> allModes() { return kModes; }

const Mode* findMode(std::string_view name) {
  const Mode* found = std::ranges::find(kModes, name, &Mode::name);
  return found == std::end(kModes) ? nullptr : found;
}

std::string listModeNames() {
  std::string names;
  for (const Mode& mode : kModes) names.append(names.empty() ? "" : ", ").append(mode.name);
  return names;
}

Words optionsFor(const Mode& mode, const ModeSettings& settings) {
  std::mt19937_64 random(settings.seed);
  Words options;
  for (std::string_view rest = mode.options; !rest.empty();) {
    std::string option(rest.substr(0, rest.find(' ')));
    rest.remove_prefix(std::min(option.size() + 1, rest.size()));
    if (const size_t brace = option.find('{'); brace != std::string::npos) {
      const uint64_t value = valueOf(option.substr(brace + 1, option.size() - brace - 2), settings, random);
      option = option.substr(0, brace) + std::to_string(value);
    }
    options.push_back(std::move(option));
  }
  if (!mode.has(Mode::kForcesCompilation)) return options;
  options.emplace_back("-XX:+VerifyIR");
  for (const std::string& pattern : settings.ownMethods) options.push_back("-XX:CompileCommand=compileonly," + pattern);
  return options;
}

} // namespace hunch::lab
