#include "TieringFixture.h"
#include "tiering/policy/Policy.h"

namespace hunch::tiering {
namespace {

int nextTier(int tier, size_t queued, const std::string& option) {
  const Situation now{.baselineTier = tier, .forBaseline = {.isMethodHot = true}, .optimizerLoad = {queued, 1}};
  return decide(flagsOf({option}), now).baselineTier;
}

TEST(DelayFlags, SayAboveWhichQueueTier2ReplacesTier3) {
  EXPECT_EQ(nextTier(0, 20, "-XX:Tier3DelayOn=20"), 3);
  EXPECT_EQ(nextTier(0, 21, "-XX:Tier3DelayOn=20"), 2);
}

TEST(DelayFlags, SayAtWhichQueueTier2GoesOnToTier3) {
  EXPECT_EQ(nextTier(2, 11, "-XX:Tier3DelayOff=10"), 0);
  EXPECT_EQ(nextTier(2, 10, "-XX:Tier3DelayOff=10"), 3);
}

} // namespace
} // namespace hunch::tiering
