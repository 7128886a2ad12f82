#include "RuntimeFixture.h"
#include "runtime/threads/Blocking.h"
#include "runtime/threads/MonitorTable.h"
#include "runtime/threads/Monitors.h"

#include <set>

namespace hunch::runtime {
namespace {

TEST(Parker, KeepsAtMostOnePermit) {
  Parker parker;
  EXPECT_FALSE(parker.tryPark());
  parker.unpark();
  parker.unpark();
  EXPECT_TRUE(parker.park());
  EXPECT_FALSE(parker.park(deadlineAfterMillis(1)));
}

TEST(Parker, LosesNoPermitWhileItSpinsOrSleeps) {
  constexpr int kTurns = 2000;
  Parker asked;
  Parker answered;
  int answers = 0;
  const std::jthread partner([&] {
    for (int turn = 0; turn < kTurns && asked.park(); ++turn) {
      if (turn % 100 == 0) std::this_thread::sleep_for(std::chrono::microseconds(200)); // Longer than any spin.
      ++answers;
      answered.unpark();
    }
  });
  for (int turn = 1; turn <= kTurns; ++turn) {
    asked.unpark();
    EXPECT_TRUE(answered.park());
    EXPECT_EQ(answers, turn);
  }
}

TEST(Parker, FarDeadlinesDoNotOverflow) {
  const Deadline last = kNoDeadline - std::chrono::nanoseconds(1);
  EXPECT_EQ(deadlineAfterNanos(INT64_MAX), last);
  EXPECT_EQ(deadlineAfterMillis(INT64_MAX), last);
  const Deadline past = deadlineAfterMillis(INT64_MIN);
  EXPECT_LE(past, std::chrono::steady_clock::now());
}

class ThreadsTest : public RuntimeTest {
protected:
  void SetUp() override { boot(); }
};

TEST_F(ThreadsTest, GeneratedCodeFindsItsThreadThroughGs) {
  const auto check = [](Thread& thread) {
    EXPECT_EQ(*reinterpret_cast<Thread * __seg_gs*>(offsetof(ThreadRegisters, self)), &thread);
    EXPECT_EQ(Thread::current(), &thread);
  };
  start(2, check);
  join();
  check(thread());
}

TEST_F(ThreadsTest, NoThreadRunsDuringASafepoint) {
  std::atomic<bool> inSafepoint = false;
  std::atomic<int> intrusions = 0;
  start(4, [&](Thread& thread) {
    for (int i = 0; i < 20'000; ++i) {
      if (i % 100 == 0) {
        engine().threads().stopAll(thread);
        intrusions += inSafepoint.exchange(true) ? 1 : 0;
        std::this_thread::yield();
        inSafepoint = false;
        engine().threads().resumeAll();
      } else if (i % 2 == 0) {
        const StoppedScope stopped(thread);
      } else if (thread.shouldPoll()) {
        thread.poll();
      }
      intrusions += inSafepoint ? 1 : 0;
    }
  });
  join();
  EXPECT_EQ(intrusions, 0);
}

TEST_F(ThreadsTest, ThreadsComeAndGoWhileTheWorldStops) {
  std::atomic<int> ran = 0;
  for (int round = 0; round < 50; ++round) {
    start(4, [&](Thread& thread) { ran += newInstance(thread, engine().objectClass()) ? 1 : 0; });
    engine().heap().collect(heap::CollectionKind::Young);
  }
  join();
  EXPECT_EQ(ran, 200);
}

TEST_F(ThreadsTest, HandlesAndHeldLocksFollowAMovedObject) {
  const Handle object(thread(), newObject());
  const Object* before = object;
  const int32_t hash = identityHash(thread(), object);
  enterMonitor(thread(), object);
  engine().heap().collect(heap::CollectionKind::Young);
  EXPECT_NE(object.get(), before);
  EXPECT_EQ(identityHash(thread(), object), hash);
  EXPECT_TRUE(tryExitMonitor(thread(), object));
}

TEST_F(ThreadsTest, LocksNestAndAreReleasedInAnyOrder) {
  const Handle first(thread(), newObject());
  const Handle second(thread(), newObject());
  for (Object* object : {first.get(), second.get(), first.get()}) EXPECT_TRUE(tryEnterMonitor(thread(), object));
  EXPECT_TRUE(tryExitMonitor(thread(), first));
  EXPECT_TRUE(holdsMonitor(thread(), first));
  EXPECT_TRUE(tryExitMonitor(thread(), first));
  EXPECT_FALSE(tryExitMonitor(thread(), first));
  start(1, [&](Thread& other) {
    EXPECT_TRUE(tryEnterMonitor(other, first));
    EXPECT_FALSE(tryEnterMonitor(other, second));
    EXPECT_FALSE(tryExitMonitor(other, second));
  });
  join();
  // The other thread gives up its lock by ending.
  enterMonitor(thread(), first);
  EXPECT_TRUE(holdsMonitor(thread(), first));
}

TEST_F(ThreadsTest, OnlyTheOwnerWaitsOrNotifies) {
  const Handle object(thread(), newObject());
  EXPECT_FALSE(waitOnMonitor(thread(), object, 1));
  EXPECT_EQ(takeError(), "IllegalMonitorStateException: current thread is not owner");
  EXPECT_FALSE(notifyMonitor(thread(), object, false));
  EXPECT_EQ(takeError(), "IllegalMonitorStateException: current thread is not owner");
}

TEST_F(ThreadsTest, AContendedLockExcludesWhileItsObjectMovesAndThenDeflates) {
  const Handle lock(thread(), newObject());
  int counter = 0;
  start(4, [&](Thread& thread) {
    for (int i = 0; i < 2'000; ++i) {
      enterMonitor(thread, lock);
      const int seen = counter;
      if (i % 100 == 0) engine().heap().collect(heap::CollectionKind::Young);
      if (i % 200 == 50) sleepThread(thread, deadlineAfterMillis(0));
      counter = seen + 1;
      tryExitMonitor(thread, lock);
    }
  });
  join();
  EXPECT_EQ(counter, 8'000);
  EXPECT_EQ(engine().monitors().size(), 0U);
  EXPECT_EQ(lock->mark() & heap::kLockMask, heap::kUnlocked);
}

TEST_F(ThreadsTest, NotifyFindsOneWaiterAfterAMoveAndRestoresItsDepth) {
  const Handle lock(thread(), newObject());
  std::atomic<int> waiting = 0;
  std::atomic<int> woken = 0;
  start(3, [&](Thread& thread) {
    enterMonitor(thread, lock);
    enterMonitor(thread, lock);
    ++waiting;
    EXPECT_TRUE(waitOnMonitor(thread, lock, 0));
    EXPECT_EQ(std::ranges::count(thread.heldLocks, lock.get()), 2);
    ++woken;
  });
  waitUntil([&] { return waiting == 3; });
  enterMonitor(thread(), lock);
  engine().heap().collect(heap::CollectionKind::Young);
  notifyMonitor(thread(), lock, false);
  tryExitMonitor(thread(), lock);
  waitUntil([&] { return woken != 0; });
  enterMonitor(thread(), lock);
  EXPECT_EQ(woken, 1);
  notifyMonitor(thread(), lock, true);
  tryExitMonitor(thread(), lock);
  join();
  EXPECT_EQ(woken, 3);
}

TEST_F(ThreadsTest, ATimedWaitEndsWithTheLockHeld) {
  const Handle lock(thread(), newObject());
  enterMonitor(thread(), lock);
  EXPECT_TRUE(waitOnMonitor(thread(), lock, 1));
  EXPECT_TRUE(holdsMonitor(thread(), lock));
  EXPECT_EQ(thread().guest->status, ThreadStatus::Runnable);
  EXPECT_EQ(engine().monitors().size(), 0U);
}

TEST_F(ThreadsTest, AParkedThreadShowsItsStatusAndLetsTheWorldStop) {
  std::atomic<Thread*> parked = nullptr;
  start(1, [&](Thread& thread) {
    parked = &thread;
    parkThread(thread);
  });
  waitUntil([&] { return parked && parked.load()->guest->status == ThreadStatus::Parked; });
  engine().heap().collect();
  EXPECT_FALSE(allFinished());
  unparkThread(*parked);
  join();
}

TEST_F(ThreadsTest, ThreadsDrawDifferentHashes) {
  std::set<int32_t> hashes;
  for (int i = 0; i < 20; ++i) {
    start(1, [&](Thread& thread) { hashes.insert(identityHash(thread, newInstance(thread, engine().objectClass()))); });
    join();
  }
  EXPECT_EQ(hashes.size(), 20U);
}

} // namespace
} // namespace hunch::runtime
