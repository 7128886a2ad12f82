#include "lab/test/Sweep.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::lab {

namespace {

/// A trap hides the sites after it in code that runs just once, so each further round gets a little further there.
constexpr unsigned kFurtherRounds = 12;

class Sweep {
public:
  explicit Sweep(const SweepRun& run) : run_(run) {}

  SweepResult run(bool isolatesSites) && {
    if (tryWith({}) && !unfailed().empty()) {
      if (isolatesSites)
        sweepEach();
      else
        sweepInRounds();
    }
    for (const auto& [name, site] : sites_) {
      Coverage& coverage = site.isGuard ? result_.guards : result_.calls;
      ++coverage.emitted;
      coverage.reached += site.isReached;
      coverage.failed += site.hasFailed;
      if (site.isReached && !site.hasFailed) coverage.missed.push_back(name);
    }
    return std::move(result_);
  }

private:
  struct Site {
    bool isGuard = false;
    bool isReached = false;
    bool hasFailed = false;
  };

  void sweepEach() {
    for (const std::string& name : unfailed())
      if (!tryWith({name})) return;
  }

  void sweepInRounds() {
    Words chosen = {"*"};
    for (unsigned round = 0; round <= kFurtherRounds; ++round) {
      if (!tryWith(chosen)) return narrowDown(round == 0 ? reached() : chosen);
      Words left = unfailed();
      if (left.empty() || left == chosen) return;
      chosen = std::move(left);
    }
  }

  /// Halves the suspects for as long as one half is enough to go wrong.
  void narrowDown(Words suspects) {
    while (suspects.size() > 1) {
      const auto middle = suspects.begin() + (std::ssize(suspects) / 2);
      Words half(suspects.begin(), middle);
      if (tryWith(half)) {
        half.assign(middle, suspects.end());
        if (tryWith(half)) return;
      }
      suspects = std::move(half);
    }
  }

  bool tryWith(const Words& chosen) {
    const Expected<std::vector<Event>> events = run_(chosen);
    if (!events) {
      const bool isOne = chosen.size() == 1 && chosen[0] != "*";
      const std::string where = isOne ? "a trap at " + chosen[0] : (chosen.empty() ? "no trap" : "traps at many sites");
      result_.failure = fmt::format("with {} forced, {}", where, events.error().message);
      return false;
    }
    for (const Event& event : *events) {
      if (!event.is("guard_site")) continue;
      Site& site = sites_[std::string(event["name"])];
      site.isGuard = event["kind"] == "guard";
      site.hasFailed |= event["traps"] != "0";
      site.isReached |= site.hasFailed || event["visits"] != "0";
    }
    return true;
  }

  Words reached() const {
    Words names;
    for (const auto& [name, site] : sites_)
      if (site.isReached) names.push_back(name);
    return names;
  }

  Words unfailed() const {
    Words names = reached();
    std::erase_if(names, [&](const std::string& name) { return sites_.at(name).hasFailed; });
    return names;
  }

  const SweepRun& run_;
  std::map<std::string, Site> sites_;
  SweepResult result_;
};

} // namespace

Coverage& Coverage::operator+=(const Coverage& other) {
  emitted += other.emitted;
  reached += other.reached;
  failed += other.failed;
  return *this;
}

SweepResult sweep(const SweepRun& run, bool isolatesSites) { return Sweep(run).run(isolatesSites); }

} // namespace hunch::lab
