#include "tiering/Heat.h"

#include "bytecode/Code.h"
#include "profile/MethodProfile.h"
#include "support/Flags.h"

#include <gtest/gtest.h>

namespace hunch::tiering {
namespace {

// Interpreting 2^32 events takes minutes, so these tests set the counters instead.
constexpr uint64_t kPast32Bits = uint64_t{1} << 32;

class HeatTest : public testing::Test {
protected:
  HeatTest() {
    method_.code = &code_;
    flags_.CompileThreshold = kMaxIntFlag;
    flags_.BackEdgeThreshold = kMaxIntFlag;
  }

  Heat heatAt(uint64_t invocations, uint64_t backEdges, const CompileHistory& history = {}) const {
    profile::MethodProfile profile(method_);
    profile.invocations.count = invocations;
    profile.backEdges.count = backEdges;
    return {flags_, profile, history};
  }

private:
  bytecode::Code code_;
  runtime::Method method_;
  Flags flags_;
};

TEST_F(HeatTest, TheLargestThresholdsAreReachedExactly) {
  EXPECT_FALSE(heatAt(kMaxIntFlag - 1, 0).isMethodHot());
  EXPECT_EQ(heatAt(kMaxIntFlag - 1, 0).invocationsUntilReport(), 1U);
  EXPECT_TRUE(heatAt(kMaxIntFlag, 0).isMethodHot());
  EXPECT_FALSE(heatAt(1, kMaxIntFlag - 1).isLoopHot());
  EXPECT_TRUE(heatAt(1, kMaxIntFlag).isLoopHot());
}

TEST_F(HeatTest, CountsPast32BitsStayHot) {
  EXPECT_TRUE(heatAt(kPast32Bits, 0).isMethodHot());
  EXPECT_TRUE(heatAt(1, kPast32Bits).deservesOsr());
  EXPECT_FALSE(heatAt(kPast32Bits, kPast32Bits).deservesOsr()) << "one iteration to a call is a short loop";
  EXPECT_GT(heatAt(1, kPast32Bits).backEdgesUntilReport(), 0U);
}

TEST_F(HeatTest, RewarmingCountsFromTheRetirement) {
  const CompileHistory retired{.retirements = 1, .invocationsBefore = kPast32Bits};
  EXPECT_FALSE(heatAt(kPast32Bits + 1, 0, retired).isMethodHot());
  EXPECT_TRUE(heatAt(2 * kPast32Bits, 0, retired).isMethodHot());
}

TEST(HeatCounterTest, ReportsOnTimeAcross32Bits) {
  profile::HeatCounter counter{.count = kPast32Bits - 1, .reportAt = kPast32Bits + 1};
  EXPECT_FALSE(counter.tick());
  EXPECT_TRUE(counter.tick());
}

} // namespace
} // namespace hunch::tiering
