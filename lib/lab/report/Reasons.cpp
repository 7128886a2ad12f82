#include "lab/report/Reasons.h"

#include "lab/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::lab {

namespace {

/// Of a line's time.
constexpr double kTellingShare = 0.2;
constexpr double kWaitingShare = 0.4;

/// A line that allocates less for each millisecond of its time hardly notices that.
constexpr double kTellingBytesInMs = 200'000;
/// At this rate, allocating is all that it does.
constexpr double kFullBytesInMs = 2'000'000;

/// From the program's own frame inwards.
Stack underLine(const Sample& sample) {
  const Stack stack = sample.chargedStack();
  return stack.first(std::min(findOwnFrame(stack) + 1, stack.size()));
}

bool isForException(const Sample& sample) {
  return sample.work == Work::Exception || llvm::any_of(underLine(sample), [](const Frame* frame) {
           return frame->place.className() == "java.lang.Throwable";
         });
}

std::string describeCall(const Remark& call) {
  return fmt::format("{}, so {} stays a call", call.reason, withoutPackage(call.subject));
}

} // namespace

std::string describeCallees(SampleList samples) {
  double ms = 0;
  Tally<std::string_view> called;
  std::map<std::string_view, Tally<std::string_view>> innermost;
  for (const Sample* sample : samples) {
    ms += sample->ms;
    const Stack stack = sample->chargedStack();
    auto shown =
        llvm::make_filter_range(stack.first(findOwnFrame(stack)), [](const Frame* each) { return !each->isHidden; });
    if (shown.empty()) continue;
    const std::string_view entry = (*std::prev(shown.end()))->place.method;
    called.add(entry, sample->ms);
    innermost[entry].add((*shown.begin())->place.method, sample->ms);
  }

  const auto [entry, entryMs] = called.largest();
  if (entryMs <= kTellingShare * ms) return "";
  const auto [leaf, leafMs] = innermost[entry].largest();
  const std::string text = fmt::format("{} ({})", withoutPackage(entry), formatShare(entryMs, ms));
  return leaf == entry || leafMs <= kTellingShare * ms
             ? text
             : fmt::format("{}, and under it {} ({})", text, withoutPackage(leaf), formatShare(leafMs, ms));
}

Reasons::Reasons(const RunLog& log) : log_(log) {
  for (const auto& [id, compile] : log.compiles)
    for (const Remark& remark : compile.remarks)
      remarks_.try_emplace({siteOf(id, remark.path.innermost()), remark.kind}, &remark);
}

const Remark* Reasons::findRemark(const Frame& frame, Remark::Kind kind) const {
  const auto found = remarks_.find({siteOf(frame.compileId, frame.place), kind});
  return found == remarks_.end() ? nullptr : found->second;
}

/// The call that the sample is at, or else the one that has entered its code from under the same line.
const Remark* Reasons::findCall(const Sample& sample) const {
  const Stack stack = underLine(sample);
  if (stack.empty() || stack[0]->isNative) return nullptr;
  if (const Remark* call = findRemark(*stack[0], Remark::Kind::Call)) return call;
  const size_t caller = std::ranges::find(stack, false, &Frame::isInlined) - stack.begin() + 1;
  const Remark* call = caller < stack.size() ? findRemark(*stack[caller], Remark::Kind::Call) : nullptr;
  // The other calls are left because inlining them would gain little.
  return call && (call->reason.starts_with("too many") || call->reason.starts_with("too large")) ? call : nullptr;
}

std::string Reasons::explainWaiting(std::string_view method, double share) const {
  const std::string name = withoutPackage(method);
  for (const Notice& notice : log_.notices) {
    if (!notice.isBailout || notice.place.method != method) continue;
    const bool isTooLarge = notice.text.find("bytes of bytecode") != std::string::npos;
    return fmt::format("{}{}: {}", isTooLarge ? "too large: " : "", name, notice.text);
  }
  const size_t compilations = llvm::count_if(llvm::make_second_range(log_.compiles), [&](const Compile& compile) {
    return compile.tier == kOptimizingTier && compile.method == method;
  });
  return fmt::format("still waiting for tier 4: {} ran in lower tiers, most of it in {}{}", formatShare(share, 1), name,
                     compilations < 2 ? "" : fmt::format(", which was compiled {} times", compilations));
}

std::string Reasons::explainAllocation(const AllocationRow& allocated) const {
  std::string amount =
      fmt::format("allocates {}, mostly {}", formatBytes(allocated.bytes), describeType(allocated.typical->type));
  const Remark* remark = findRemark(*allocated.typical->stack[0], Remark::Kind::Allocation);
  if (!remark) return amount;
  return fmt::format("{}: {}{}", amount, remark->reason,
                     remark->escape.places.empty() ? "" : " at " + remark->escape.own().text());
}

std::vector<std::string> Reasons::ofLine(SampleList samples, const AllocationRow& allocated) const {
  double ms = 0;
  double exceptionMs = 0;
  Tally<std::string_view> waiting;
  Tally<std::string> calls;
  for (const Sample* sample : samples) {
    ms += sample->ms;
    const Frame* machine = findMachineFrame(sample->stack);
    if (isForException(*sample))
      exceptionMs += sample->ms;
    else if (machine && (sample->work == Work::Interpreter || sample->work == Work::Baseline))
      waiting.add(machine->place.method, sample->ms);
    else if (const Remark* call = findCall(*sample))
      calls.add(describeCall(*call), sample->ms);
  }

  Tally<std::string> found;
  if (exceptionMs > kTellingShare * ms)
    found.add(fmt::format("exceptions: {} goes into making and throwing them", formatShare(exceptionMs, ms)),
              exceptionMs);
  if (waiting.total() > kWaitingShare * ms)
    found.add(explainWaiting(waiting.largest().key, waiting.total() / ms), waiting.total());
  if (calls.largest().sum > kTellingShare * ms) found.add(calls.largest().key, calls.largest().sum);
  if (allocated.bytes > kTellingBytesInMs * ms && exceptionMs <= kTellingShare * ms)
    found.add(explainAllocation(allocated), allocated.bytes / kFullBytesInMs);

  std::vector<std::string> reasons;
  for (const auto& [text, weight] : found.ranked()) reasons.push_back(text);
  if (reasons.empty()) reasons.emplace_back("none that Hunch knows");
  return reasons;
}

std::vector<std::string> Reasons::ofCollector(std::span<const AllocationRow> allocations) const {
  Tally<std::string_view> pauses;
  for (const Collection& collection : log_.collections) pauses.add(collection.cause, collection.ms);
  if (pauses.total() > 0 && pauses.largest().key != "allocation")
    return {fmt::format("most of its pauses have the cause '{}'", pauses.largest().key)};
  if (allocations.empty() || allocations[0].bytes < kTellingShare * log_.samples.allocatedBytes()) return {};
  return {fmt::format("{} {}", allocations[0].place->text(), explainAllocation(allocations[0]))};
}

} // namespace hunch::lab
