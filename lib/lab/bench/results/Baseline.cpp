#include "lab/bench/results/Baseline.h"

#include "lab/Text.h"
#include "lab/bench/results/Tables.h"

namespace hunch::lab {

Expected<BaselineVerdict> compareWithBaseline(const BenchResults& now, const BenchResults& baseline, double tolerance) {
  BaselineVerdict verdict;
  std::vector<Words> rows = {{"program", "configuration", "baseline", "now", "ratio", "99% interval", "verdict"}};
  bool hasCompared = false;
  for (const ProgramResults& program : now.programs) {
    // Two single programs are meant to be the same, whatever their files are called.
    const bool areSingle = now.programs.size() == 1 && baseline.programs.size() == 1;
    const auto earlier = std::ranges::find_if(baseline.programs, [&](const ProgramResults& each) {
      return each.mode == program.mode && (areSingle || each.name == program.name);
    });
    for (const Series& series : program.series) {
      const Configuration& configuration = series.configuration;
      if (series.runs.empty() || configuration.isPeer || configuration.role != Configuration::Role::Plain) continue;
      const Series* before = earlier == baseline.programs.end() ? nullptr : earlier->find(configuration.name);
      if (!before) {
        rows.push_back(
            {program.name, configuration.name, "", formatTime(median(series.times())), "", "", "not in the baseline"});
        continue;
      }
      Ratio ratio = compareApart(series.times(), before->times());
      if (program.isOpenEnded || earlier->isOpenEnded) ratio = ratio.afterOpenEndedRuns();
      ratio.isSteady = series.isSteady() && before->isSteady();
      verdict.hasUnsteadyRow |= !series.isSteady();
      // The two were not run in turn, so the machine may have been busier for one. That shows least in the best runs.
      const double ofFastest = std::ranges::min(series.times()) / std::ranges::min(before->times());
      const bool counts = ratio.isSlower() && std::min(ratio.value(), ofFastest) > 1 + (tolerance / 100);
      hasCompared |= ratio.interval().has_value();
      verdict.hasSlowdown |= counts;
      rows.push_back({program.name, configuration.name, formatTime(median(before->times())),
                      formatTime(median(series.times())), formatRatio(ratio), formatInterval(ratio),
                      std::string(ratio.isSlower() && !counts ? "within the tolerance" : verdictOn(ratio))});
    }
  }
  if (!hasCompared)
    return Error{"Nothing can be compared with the baseline: that takes the same program, configuration and way of "
                 "timing, with two runs or more and a steady state"};
  verdict.table = "Against the baseline\n" + formatTable(rows, "llrrrrl");
  return verdict;
}

} // namespace hunch::lab
