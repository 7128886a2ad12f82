#include "lab/report/Samples.h"

#include <algorithm>

namespace hunch::lab {

size_t findOwnFrame(Stack stack) {
  return std::ranges::find_if(stack, [](const Frame* frame) { return !frame->place.isInLibrary; }) - stack.begin();
}

const Frame* findMachineFrame(Stack stack) {
  const auto found = std::ranges::find(stack, false, &Frame::isInlined);
  return found != stack.end() ? *found : stack.empty() ? nullptr : stack.back();
}

Stack Sample::chargedStack() const {
  if (!isAtEntry) return stack;
  const size_t entered = std::ranges::find(stack, false, &Frame::isInlined) - stack.begin();
  return entered + 1 < stack.size() ? stack.subspan(entered + 1) : stack;
}

double Samples::programMs() const {
  double ms = 0;
  for (const Sample& sample : times) ms += isCompiler(sample.work) ? 0 : sample.ms;
  return ms;
}

double Samples::allocatedBytes() const {
  double bytes = 0;
  for (const AllocationSample& sample : allocations) bytes += sample.bytes;
  return bytes;
}

bool Samples::areEnough() const {
  constexpr double kLeastMs = 400;
  return programMs() >= kLeastMs;
}

} // namespace hunch::lab
