#include "lab/report/sections/CacheSection.h"

#include "lab/Text.h"
#include "lab/report/Ledger.h"
#include "lab/report/RunLog.h"
#include "lab/report/sections/Layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace hunch::lab {

namespace {

std::string nameOf(const Compile& compile) {
  return fmt::format("  {}{}", withoutPackage(compile.method),
                     compile.loop ? ", the loop at " + compile.loop->text() : "");
}

} // namespace

std::string describeCache(const RunLog& log, const Ledger& ledger, size_t most) {
  std::vector<const Compile*> hits;
  std::vector<const Compile*> misses;
  for (const Compile& compile : log.compiles | std::views::values)
    if (compile.isFromCache || !compile.cacheMiss.empty()) (compile.isFromCache ? hits : misses).push_back(&compile);
  if (hits.empty() && misses.empty()) return {};

  const auto list = [&](std::vector<const Compile*>& compiles) {
    std::ranges::sort(compiles, {}, [&](const Compile* each) { return std::pair(-ledger.costs.of(*each), each->id); });
    std::vector<std::string> entries;
    for (const Compile* compile : compiles) {
      const double ms = ledger.costs.of(*compile);
      entries.push_back(oneLine(nameOf(*compile) + (ms > 0 ? " ran " + formatTime(ms) : "")) +
                        detail("reason", compile->cacheMiss));
    }
    return entries;
  };
  return fmt::format("\nThe cache had {} of {}.\n", hits.size(),
                     countOf(hits.size() + misses.size(), "tier-4 compilation")) +
         section("From the cache, hottest first", list(hits), most) +
         section("Not in the cache, hottest first", list(misses), most);
}

} // namespace hunch::lab
