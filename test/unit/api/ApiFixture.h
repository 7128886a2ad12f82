#pragma once

#include <gmock/gmock.h>
#include <hunch/Hunch.h>

namespace hunch {

using testing::AllOf;
using testing::HasSubstr;

/// An engine that compiles early, and waits for the compiler.
inline Engine eagerEngine(std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"-Xbatch", "-XX:CompileThreshold=100", "-XX:BackEdgeThreshold=500"});
  return Engine({.flags = flags, .keepsEvents = true});
}

template <class Failure = UsageError, class Action>
std::string failureOf(Action action) {
  try {
    action();
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "no failure";
}

} // namespace hunch
