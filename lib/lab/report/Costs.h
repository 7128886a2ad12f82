#pragma once

#include "lab/report/RunLog.h"
#include "lab/report/Tally.h"

#include <tuple>
#include <unordered_map>

namespace hunch::lab {

/// An instruction in one compilation: its id, the method and the bci.
using CodeSite = std::tuple<int, std::string_view, int>;

inline CodeSite siteOf(int compileId, const Place& place) { return {compileId, place.method, place.bci}; }

/// What the samples of a log say of single pieces of compiled code, in milliseconds. It points into its log.
class Costs {
public:
  explicit Costs(const RunLog& log);

  /// In the compilation's code.
  double of(const Compile& compile) const { return byCompile_.of(compile.id); }
  /// In that part of it which is this method, with what was inlined into that.
  double ofMethodIn(const Compile& compile, std::string_view method) const {
    return byMethod_.of({compile.id, method});
  }
  /// A call's own cost, without its callee's. An allocation's has its share of the collector's time.
  double of(const Compile& compile, const Remark& remark) const;
  /// In the method, or for a promotion under its instruction.
  double of(const Notice& notice) const;
  /// In the lower tiers between two times, by the method and those that it had inlined.
  double ofWaiting(const Compile& lost, double from, double until) const;

private:
  void add(const Sample& sample);

  Tally<int> byCompile_;
  Tally<std::pair<int, std::string_view>> byMethod_;
  Tally<CodeSite> bySite_;
  Tally<CodeSite> bytesBySite_;
  Tally<std::pair<std::string_view, int>> underInstruction_;
  double collectorMs_ = 0;
  /// By method: the time of each sample in a lower tier, with the sum up to and including it.
  std::unordered_map<std::string_view, std::vector<std::pair<double, double>>> waiting_;
};

} // namespace hunch::lab
