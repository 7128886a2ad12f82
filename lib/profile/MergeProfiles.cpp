#include "profile/MergeProfiles.h"

#include <algorithm>
#include <map>

namespace hunch::profile {

namespace {

void raise(uint64_t& count, uint64_t earlier) { count = std::max(count, earlier); }

void merge(SavedSite& site, SavedSite earlier) {
  raise(site.branch.taken, earlier.branch.taken);
  raise(site.branch.notTaken, earlier.branch.notTaken);
  raise(site.calls, earlier.calls);
  raise(site.others, earlier.others);
  raise(site.nulls, earlier.nulls);
  if (site.cases.empty()) site.cases.resize(earlier.cases.size());
  if (site.cases.size() == earlier.cases.size())
    for (size_t i = 0; i < site.cases.size(); ++i) raise(site.cases[i], earlier.cases[i]);
  for (auto& row : earlier.classes) {
    const auto known = std::ranges::find_if(site.classes, [&](const auto& each) { return each.first == row.first; });
    if (known == site.classes.end())
      site.classes.push_back(std::move(row));
    else
      raise(known->second, row.second);
  }
  keepCommonestClasses(site);
  for (const TrapReason reason : earlier.traps)
    if (std::ranges::count(site.traps, reason) == 0) site.traps.push_back(reason);
  mergeEarlier(site.copies, std::move(earlier.copies));
}

void merge(SavedMethod& method, SavedMethod earlier) {
  raise(method.invocations, earlier.invocations);
  raise(method.backEdges, earlier.backEdges);
  raise(method.outcome.priority, earlier.outcome.priority);
  if (method.sharing == runtime::Sharing::None) method.sharing = earlier.sharing;
  if (Outcome& outcome = method.outcome; !outcome.isOptimized && !outcome.isInlined && outcome.loops.empty())
    outcome = std::move(earlier.outcome);

  std::map<uint32_t, SavedSite> sites;
  for (std::vector<SavedSite>* source : {&method.sites, &earlier.sites}) {
    for (SavedSite& site : *source) {
      SavedSite& merged = sites.try_emplace(site.bci, site.bci, site.line).first->second;
      merge(merged, std::move(site));
    }
  }
  method.sites.clear();
  for (auto& [bci, site] : sites) method.sites.push_back(std::move(site));
}

} // namespace

void mergeEarlier(std::vector<SavedMethod>& methods, std::vector<SavedMethod> earlier) {
  // Two loaders may each have a method of one name. Each entry is merged once at most.
  std::map<std::pair<std::string, std::string>, std::vector<size_t>> unmerged;
  for (size_t i = 0; i < methods.size(); ++i) unmerged[{methods[i].name, methods[i].descriptor}].push_back(i);
  for (SavedMethod& entry : earlier) {
    const auto namesakes = unmerged.find({entry.name, entry.descriptor});
    if (namesakes == unmerged.end()) {
      methods.push_back(std::move(entry));
      continue;
    }
    const auto same = std::ranges::find_if(
        namesakes->second, [&](size_t index) { return entry.bytes == 0 || entry.bytes == methods[index].bytes; });
    if (same == namesakes->second.end()) continue;
    merge(methods[*same], std::move(entry));
    namesakes->second.erase(same);
  }
}

} // namespace hunch::profile
