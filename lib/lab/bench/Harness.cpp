#include "lab/bench/Harness.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace hunch::lab {

namespace {

bool isHarnessFrame(const Frame* frame) { return isInHarness(frame->place); }

bool isReflection(const Frame* frame) {
  return frame->place.method.starts_with("java.lang.reflect.") ||
         frame->place.method.starts_with("jdk.internal.reflect.");
}

/// Empty if the stack is not in the method, nor in a thread that it may have started.
Stack cutAtMethod(Stack stack) {
  const auto driver = llvm::find_if(stack, isHarnessFrame);
  if (driver == stack.end())
    return !stack.empty() && stack.back()->place.method.ends_with("Thread::run") ? stack : Stack();
  if (!llvm::StringRef((*driver)->place.method).contains_insensitive("batch")) return {};
  stack = stack.first(driver - stack.begin());
  while (!stack.empty() && isReflection(stack.back())) stack = stack.first(stack.size() - 1);
  return stack;
}

} // namespace

bool isInHarness(const Place& place) {
  return place.method.starts_with("hunch.bench.") || llvm::StringRef(place.method).contains_insensitive("HunchBench");
}

void dropHarness(RunLog& log) {
  if (llvm::none_of(log.samples.frames, [](const Frame& frame) { return isInHarness(frame.place); })) return;
  for (Sample& sample : log.samples.times) sample.stack = cutAtMethod(sample.stack);
  std::erase_if(log.samples.times, [](const Sample& sample) { return sample.stack.empty(); });
  // The outermost frames, which tell the program's jar, have changed.
  markLibraries(log, {});
  log.forEachPlace([](Place& place) { place.isInLibrary |= isInHarness(place); });
}

} // namespace hunch::lab
