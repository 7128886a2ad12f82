#include "support/Statistics.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <numeric>

namespace hunch {

namespace {

uint64_t sum(const auto& counters) { return std::accumulate(counters.begin(), counters.end(), uint64_t{0}); }

/// Milliseconds, to the microsecond.
double toMilliseconds(uint64_t nanoseconds) {
  const uint64_t microseconds = nanoseconds / 1000;
  return static_cast<double>(microseconds) / 1000;
}

} // namespace

void Statistics::recordCompilation(int tier, bool isOsr, std::chrono::nanoseconds time, size_t bytecodeBytes) {
  HUNCH_CHECK(tier >= 1 && tier <= kMaxTier, "compiled tiers count from 1");
  bytecodeBytesByTier_[tier - 1] += bytecodeBytes;
  ++compilationsByTier_[tier - 1];
  compileNanosByTier_[tier - 1] += time.count();
  if (isOsr) ++osrCompilations_;
}

void Statistics::recordDraft(std::chrono::nanoseconds time, size_t bytecodeBytes) {
  ++drafts_;
  draftNanos_ += time.count();
  draftBytes_ += bytecodeBytes;
}

void Statistics::recordCollection(bool isFull, std::chrono::nanoseconds pause) {
  ++collections_;
  if (isFull) ++fullCollections_;
  totalPauseNanos_ += pause.count();
  // Collections do not overlap, so this is not a race.
  maxPauseNanos_ = std::max<uint64_t>(maxPauseNanos_, pause.count());
}

std::chrono::nanoseconds Statistics::compileTime() const {
  uint64_t total = 0;
  for (const Counter& nanos : compileNanosByTier_) total += nanos;
  return std::chrono::nanoseconds(total);
}

uint64_t Statistics::compilations() const { return sum(compilationsByTier_); }

uint64_t Statistics::deoptimizations() const { return sum(deoptimizationsByReason_); }

void Statistics::recordPass(std::string_view name, std::chrono::nanoseconds time) {
  const std::lock_guard lock(passLock_);
  nanosByPass_[std::string(name)] += time.count();
}

std::string Statistics::describeCompileTimes() const {
  std::string table = "tier  compilations  bytes, with those inlined         ms  us for each byte";
  const auto addRow = [&](std::string_view name, uint64_t count, uint64_t bytes, uint64_t nanos) {
    const double milliseconds = toMilliseconds(nanos);
    table += fmt::format("\n{:>4}{:{}}{:27}{:11.1f}{:18.2f}", name, count, 18 - std::max<size_t>(name.size(), 4), bytes,
                         milliseconds, milliseconds * 1000 / std::max<uint64_t>(bytes, 1));
  };
  for (int i = 0; i < kMaxTier; ++i)
    addRow(std::to_string(i + 1), compilationsByTier_[i], bytecodeBytesByTier_[i], compileNanosByTier_[i]);
  if (drafts_ != 0) {
    addRow("     drafts", drafts_, draftBytes_, draftNanos_);
    addRow("     LLVM", compilationsByTier_.back() - drafts_, bytecodeBytesByTier_.back() - draftBytes_,
           compileNanosByTier_.back() - draftNanos_);
  }
  const std::lock_guard lock(passLock_);
  if (!nanosByPass_.empty()) table += fmt::format("\n\n{:45}{:>11}", "step of tier 4", "ms");
  for (const auto& [name, nanos] : nanosByPass_) table += fmt::format("\n{:45}{:11.1f}", name, toMilliseconds(nanos));
  return table;
}

std::string Statistics::toJson() const {
  nlohmann::ordered_json root;
  root["version"] = 1;

  auto& compiled = root["compilations"];
  compiled["total"] = compilations();
  compiled["osr"] = osrCompilations();
  compiled["drafts"] = drafts_.load();
  compiled["frames_out_of_drafts"] = framesOutOfDrafts.load();
  compiled["from_cache"] = compilationsFromCache.load();
  compiled["bailouts"] = bailouts.load();
  compiled["evicted"] = codeEvictions.load();
  for (int tier = 1; tier <= kMaxTier; ++tier) {
    compiled["by_tier"][std::to_string(tier)] = compilationsByTier_[tier - 1].load();
    compiled["ms_by_tier"][std::to_string(tier)] = toMilliseconds(compileNanosByTier_[tier - 1]);
    compiled["bytes_by_tier"][std::to_string(tier)] = bytecodeBytesByTier_[tier - 1].load();
  }

  auto& deoptimized = root["deoptimizations"];
  deoptimized["total"] = deoptimizations();
  for (size_t i = 0; i < countTrapReasons(); ++i)
    deoptimized["by_reason"][std::string(trapReasonName(TrapReason(i)))] = deoptimizations(TrapReason(i));
  deoptimized["frames_rebuilt"] = framesRebuilt.load();
  deoptimized["objects_rebuilt"] = objectsRebuilt.load();
  deoptimized["locks_retaken"] = locksRetaken.load();
  deoptimized["invalidations"] = invalidations.load();

  auto& heap = root["heap"];
  heap["bytes_allocated"] = bytesAllocated.load();
  heap["collections"] = collections();
  heap["full_collections"] = fullCollections();
  heap["max_pause_ms"] = toMilliseconds(maxPauseNanos_);
  heap["total_pause_ms"] = toMilliseconds(totalPauseNanos_);

  root["classes"] = {{"loaded", classesLoaded.load()},
                     {"unloaded", classesUnloaded.load()},
                     {"verified_from_cache", classesVerifiedBefore.load()}};
  return root.dump(2);
}

std::map<std::string, double> Statistics::flatten() const {
  std::map<std::string, double> numbers;
  const nlohmann::json byPointer = nlohmann::json::parse(toJson()).flatten();
  for (const auto& [pointer, number] : byPointer.items()) {
    std::string path = pointer.substr(1);
    std::ranges::replace(path, '/', '.');
    numbers[path] = number;
  }
  return numbers;
}

Expected<void> Statistics::open(std::string_view path) {
  if (path.empty()) return {};
  return file_.openToReplace(path, "-XX:StatsFile");
}

void Statistics::write() {
  if (file_.isOpen() && !written_.exchange(true)) file_.replace(toJson() + '\n');
}

} // namespace hunch
