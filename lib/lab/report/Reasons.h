#pragma once

#include "lab/report/Costs.h"
#include "lab/report/TimeByLine.h"

namespace hunch::lab {

using SampleList = std::span<const Sample* const>;

/// The library methods that take the time of these samples, as in "LinkedList::get > LinkedList::node (96%)". Empty if
/// they take little of it.
std::string describeCallees(SampleList samples);

/// Finds what the VM knows of why some code is slow. Each reason accounts for a good share of the time in question.
class Reasons {
public:
  explicit Reasons(const RunLog& log);

  /// The weightiest first.
  std::vector<std::string> ofLine(SampleList samples, const AllocationRow& allocated) const;
  std::vector<std::string> ofCollector(std::span<const AllocationRow> allocations) const;

private:
  const Remark* findRemark(const Frame& frame, Remark::Kind kind) const;
  const Remark* findCall(const Sample& sample) const;
  std::string explainWaiting(std::string_view method, double share) const;
  std::string explainAllocation(const AllocationRow& allocated) const;

  const RunLog& log_;
  std::map<std::pair<CodeSite, Remark::Kind>, const Remark*> remarks_;
};

} // namespace hunch::lab
