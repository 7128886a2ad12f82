#include "codegen/GuardSweep.h"

#include "support/EventLog.h"
#include "support/files/InputFile.h"

#include <algorithm>
#include <ranges>
#include <sstream>

namespace hunch::codegen {

Expected<std::unique_ptr<GuardSweep>> GuardSweep::create(const std::string& chosen, runtime::CodeCache& cache) {
  const Expected<std::string> list = chosen.starts_with('@') ? readFile(chosen.substr(1)) : chosen;
  if (!list) return Error{"-XX:FailGuardsAt: " + list.error().message};
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::istringstream names(list->substr(list->starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
  auto sweep = std::make_unique<GuardSweep>();
  for (std::string name; names >> name;) sweep->chosen_.insert(name);
  sweep->choosesAll_ = sweep->chosen_.contains("*");
  sweep->stubs_ = generateStubs(cache);
  return sweep;
}

GuardSweep::Site& GuardSweep::addSite(std::string name, Kind kind) {
  const std::lock_guard lock(mutex_);
  Site& site = sites_.emplace_back();
  site.number = sites_.size() - 1;
  site.kind = kind;
  site.isChosen = choosesAll_ || chosen_.contains(name);
  site.name = std::move(name);
  return site;
}

bool GuardSweep::recordTrap(uint32_t number) {
  const std::lock_guard lock(mutex_);
  Site& site = sites_[number];
  ++site.traps;
  // Another thread may have gone past since, so the counter need not stand at the visit that was forced.
  const uint64_t visits = site.visits;
  const uint64_t due = visits > kVisitsBetweenTraps ? kVisitsBetweenTraps + 1 : std::min<uint64_t>(visits, 1);
  return site.kind == Kind::Guard && site.isChosen && std::exchange(site.lastForcedVisit, due) != due;
}

void GuardSweep::report(EventLog& log) {
  const std::lock_guard lock(mutex_);
  for (const Site& site : sites_)
    log.record("guard_site", {{"name", site.name},
                              {"kind", site.kind == Kind::Guard ? "guard" : "call"},
                              {"visits", site.visits.load()},
                              {"traps", site.traps}});
}

} // namespace hunch::codegen
