#include "lab/report/Costs.h"

#include <set>

namespace hunch::lab {

Costs::Costs(const RunLog& log) {
  for (const Sample& sample : log.samples.times) add(sample);
  for (const AllocationSample& sample : log.samples.allocations)
    if (!sample.stack.empty())
      bytesBySite_.add(siteOf(sample.stack[0]->compileId, sample.stack[0]->place), sample.bytes);

  for (auto& [method, samples] : waiting_) {
    std::ranges::sort(samples);
    for (size_t i = 1; i < samples.size(); ++i) samples[i].second += samples[i - 1].second;
  }
}

void Costs::add(const Sample& sample) {
  if (sample.work == Work::Collector) collectorMs_ += sample.ms;
  const Frame* machine = findMachineFrame(sample.stack);
  if (!machine || sample.work == Work::Collector) return;
  byCompile_.add(machine->compileId, sample.ms);
  // Tier 4 would not have saved what the runtime does for the method, such as loading a class.
  if (sample.work != Work::Runtime && machine->tier != kOptimizingTier && !machine->isNative)
    waiting_[machine->place.method].emplace_back(sample.time, sample.ms);

  const Stack charged = sample.chargedStack();
  bySite_.add(siteOf(charged[0]->compileId, charged[0]->place), sample.ms);
  std::set<std::string_view> counted; // A method may have been inlined into itself.
  for (const Frame* frame : charged) {
    if (counted.insert(frame->place.method).second) {
      byMethod_.add({frame->compileId, frame->place.method}, sample.ms);
      underInstruction_.add({frame->place.method, frame->place.bci}, sample.ms);
    }
    if (!frame->isInlined) break;
  }
}

double Costs::of(const Compile& compile, const Remark& remark) const {
  if (remark.kind == Remark::Kind::Replaced) return 0;
  const CodeSite site = siteOf(compile.id, remark.path.innermost());
  const double bytes = bytesBySite_.of(site);
  return bySite_.of(site) + (bytes == 0 ? 0 : collectorMs_ * bytes / bytesBySite_.total());
}

double Costs::of(const Notice& notice) const {
  if (!notice.isBailout) return underInstruction_.of({notice.place.method, notice.place.bci});
  const auto found = waiting_.find(notice.place.method);
  return found == waiting_.end() ? 0 : found->second.back().second;
}

double Costs::ofWaiting(const Compile& lost, double from, double until) const {
  std::set<std::string_view> methods = {lost.method};
  for (const InliningStep& step : lost.inlining)
    if (step.isInlined) methods.insert(step.callee);

  double ms = 0;
  for (const std::string_view method : methods) {
    const auto found = waiting_.find(method);
    if (found == waiting_.end()) continue;
    const auto sumBefore = [&](double time) {
      const auto next = std::ranges::lower_bound(found->second, time, {}, &std::pair<double, double>::first);
      return next == found->second.begin() ? 0 : next[-1].second;
    };
    ms += sumBefore(until) - sumBefore(from);
  }
  return ms;
}

} // namespace hunch::lab
