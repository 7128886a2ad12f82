#include "runtime/GuardSweep.h"

#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "support/EventLog.h"
#include "support/files/InputFile.h"

#include <algorithm>
#include <ranges>
#include <sstream>

namespace hunch::runtime {

namespace {

/// A guard has the name of its speculation, and a call has its inlining path in the same form.
std::string nameOfLastSite(const CompiledCode& code, GuardSweep::Kind kind) {
  const EncodedState& state = code.states.back();
  std::string name = "call";
  if (kind == GuardSweep::Kind::Guard) {
    name = code.speculations[*state.speculation].name();
  } else {
    char separator = '@';
    for (const FrameRecipe& frame : std::views::reverse(state.frames))
      name += std::exchange(separator, '>') + frame.position.method().qualifiedName() + ':' +
              std::to_string(frame.position.bci);
  }
  // A name must fit on a line of a list, and a class file's names may hold anything.
  std::ranges::replace_if(name, [](unsigned char byte) { return byte <= ' ' || byte >= 0x7F; }, '_');
  return code.osrBci ? name + '%' + std::to_string(*code.osrBci) : name;
}

} // namespace

Expected<std::unique_ptr<GuardSweep>> GuardSweep::create(const std::string& chosen, CodeCache& cache) {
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

GuardSweep::Site& GuardSweep::addSite(const CompiledCode& code, Kind kind) {
  std::string name = nameOfLastSite(code, kind);
  const auto state = static_cast<uint32_t>(code.states.size() - 1);
  const std::lock_guard lock(mutex_);
  Compilation& compilation = compilations_[&code];
  if (!compilation.siteOfState.empty() && compilation.siteOfState.rbegin()->first >= state) compilation = {};
  if (const unsigned uses = ++compilation.usesOfName[name]; uses > 1) name += '#' + std::to_string(uses);
  Site& site = sites_.emplace_back();
  site.kind = kind;
  site.isChosen = choosesAll_ || chosen_.contains(name);
  site.name = std::move(name);
  compilation.siteOfState[state] = &site;
  return site;
}

bool GuardSweep::recordTrap(const CompiledCode& code, uint32_t state) {
  const std::lock_guard lock(mutex_);
  const std::map<uint32_t, Site*>& sites = compilations_[&code].siteOfState;
  const auto found = sites.find(state);
  if (found == sites.end()) return false;
  Site& site = *found->second;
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

} // namespace hunch::runtime
