// The policy against a model of a program, in which time is computed and not measured.

#include "heap/SizingPolicy.h"
#include "support/FlagParser.h"

#include <gtest/gtest.h>

namespace hunch::heap {
namespace {

using namespace std::chrono_literals;

/// Allocates a megabyte in a millisecond, and a share of that survives, to be copied at the same speed.
struct Program {
  double survivingShare;
  size_t oldBytes;
  std::chrono::nanoseconds timeInRoots = 100us;

  YoungCollection collect(const SizingPolicy& policy) const {
    const size_t eden = policy.edenBytes();
    const auto copied = static_cast<size_t>(static_cast<double>(eden) * survivingShare);
    return {std::chrono::nanoseconds(eden),
            timeInRoots + std::chrono::nanoseconds(copied),
            timeInRoots,
            eden,
            eden,
            0,
            copied,
            oldBytes};
  }

  /// Returns the last collection.
  YoungCollection settle(SizingPolicy& policy) const {
    for (int i = 0; i < 100; ++i) policy.adaptEden(collect(policy));
    return collect(policy);
  }
};

SizingPolicy policyFor(const std::vector<std::string>& options) { return SizingPolicy(*parseFlags(options)); }

TEST(SizingPolicy, PausesMeetTheGoalWithoutWastingIt) {
  for (const int goal : {10, 50, 200}) {
    SizingPolicy policy = policyFor({"-Xmx8g", "-XX:MaxGCPauseMillis=" + std::to_string(goal)});
    const std::chrono::nanoseconds pause = Program{0.5, kGiB}.settle(policy).pause;
    EXPECT_LE(pause, goal * 1ms);
    EXPECT_GE(pause, goal * 1ms / 4);
  }
}

TEST(SizingPolicy, SlowRootsDoNotStarveEden) {
  SizingPolicy policy = policyFor({"-Xmx8g"});
  Program{0.5, kGiB, 300ms}.settle(policy);
  EXPECT_GE(policy.edenBytes(), 256 * kMiB);
}

TEST(SizingPolicy, EdenAndItsCopiesFitInTheHeap) {
  for (const size_t oldMiB : {100, 600, 900, 1000}) {
    SizingPolicy policy = policyFor({"-Xmx1g", "-XX:MaxGCPauseMillis=100000"});
    const YoungCollection last = Program{1, oldMiB * kMiB}.settle(policy);
    EXPECT_LE(last.oldBytes + last.edenBytes + last.promotedBytes, kGiB + kKiB);
  }
}

TEST(SizingPolicy, EdenTakesHalfOfASmallHeapIfLittleSurvives) {
  SizingPolicy policy = policyFor({"-Xmx256m"});
  Program{0.1, 50 * kMiB}.settle(policy);
  EXPECT_GE(policy.edenBytes(), 128 * kMiB);
  Program{0, 50 * kMiB, 1us}.settle(policy);
  EXPECT_EQ(policy.edenBytes(), 8 * kMiB);
}

TEST(SizingPolicy, AFullCollectionReplacesAYoungOneThatWouldOverflow) {
  SizingPolicy policy = policyFor({"-Xms8m", "-Xmx1g"});
  policy.adaptOld(100 * kMiB);
  Program{1, 150 * kMiB}.settle(policy);
  EXPECT_FALSE(policy.expectsOverflow(40 * kMiB, 150 * kMiB));
  EXPECT_TRUE(policy.expectsOverflow(60 * kMiB, 150 * kMiB));
}

} // namespace
} // namespace hunch::heap
