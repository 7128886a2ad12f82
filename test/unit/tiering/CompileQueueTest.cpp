#include "tiering/compile/CompileQueue.h"

#include "TieringFixture.h"

namespace hunch::tiering {
namespace {

using namespace std::chrono_literals;

class CompileQueueTest : public TieringTest {
protected:
  void add(size_t index, bool isAwaited = false) {
    queue_.add({&version(index), 4, std::nullopt}, isAwaited, {}, [this] { ++announced_; });
  }
  std::string_view takeAt(std::chrono::milliseconds time) {
    const std::optional<CompileTask> task = queue_.tryTake(CompileQueue::Clock::time_point(time));
    return task ? task->version->method->name : "none";
  }

  CompileQueue queue_{50ms};
  int announced_ = 0;
};

TEST_F(CompileQueueTest, ServesTheMethodThatRunsMostNow) {
  profileOf(0).invocations.count = 1'000'000;
  for (const size_t index : {0, 1, 2}) add(index);
  profileOf(0).invocations.count += 10;
  profileOf(1).unprofiledInvocations.count += 200;
  profileOf(2).backEdges.count += 3000;
  EXPECT_EQ(takeAt(10ms), "c");
  EXPECT_EQ(takeAt(10ms), "b");
  EXPECT_EQ(takeAt(10ms), "a");
  EXPECT_EQ(takeAt(10ms), "none");
}

TEST_F(CompileQueueTest, DropsWhatHasGoneCold) {
  add(0);
  add(1);
  ++profileOf(1).invocations.count;
  EXPECT_EQ(takeAt(51ms), "b");
  EXPECT_FALSE(queue_.statusOf(version(0)).task);
  EXPECT_EQ(takeAt(51ms), "none");
}

TEST_F(CompileQueueTest, AMethodThatAThreadWaitsForGoesFirstAndIsNeverCold) {
  add(0);
  add(1, true);
  profileOf(0).invocations.count += 1000;
  EXPECT_EQ(takeAt(1000ms), "b");
}

TEST_F(CompileQueueTest, HoldsAMethodOnceUntilItIsFinished) {
  add(0);
  add(0);
  EXPECT_EQ(queue_.statusOf(version(0)).waiting, 1U);
  EXPECT_EQ(takeAt(0ms), "a");
  add(0);
  EXPECT_EQ(announced_, 1);
  EXPECT_TRUE(queue_.statusOf(version(0)).isStarted);
  queue_.finish(version(0));
  add(0);
  EXPECT_EQ(announced_, 2);
}

} // namespace
} // namespace hunch::tiering
