// Collections that are large enough for the helpers to join, with far more workers than most machines have cores.

#include "HeapFixture.h"

#include "heap/tracing/WorkStealing.h"
#include <thread>

namespace hunch::heap {
namespace {

/// A graph in which most objects are shared, so that workers race for them. Each object's number decides its edges.
class Parallel : public HeapFixture, public testing::WithParamInterface<const char*> {
protected:
  static constexpr int32_t kNodes = 150'000;

  Parallel() { start({"-Xmx256m", "-Xmn96m", "-XX:+VerifyHeap", "-XX:ParallelGCThreads=16", GetParam()}); }

  static int32_t leftOf(int64_t number) { return static_cast<int32_t>(((number * 7919) + 1) % kNodes); }
  static int32_t payloadBytesOf(int64_t number) { return static_cast<int32_t>(number % 997 == 0 ? number % 9001 : 8); }
  Array& table() { return *(*tableRoot)->asArray(); }

  /// Gives the nodes from `first` on, in steps, a new payload. The old ones become holes.
  void renewPayloads(int32_t first, int32_t step) {
    for (int32_t i = first; i < kNodes; i += step) {
      Array* payload = heap->allocateArray(buffer, bytesShape, payloadBytesOf(i));
      std::ranges::fill(payload->elements<char>(), static_cast<char>(i));
      heap->storeReference(table().referenceAt(i), kRight, payload);
    }
  }

  void build() {
    *tableRoot = heap->allocateArray(buffer, objectsShape, kNodes);
    for (int32_t i = 0; i < kNodes; ++i) {
      Object* node = newNode(i);
      heap->storeReference(table().slotOf(i), node);
    }
    for (int32_t i = 0; i < kNodes; ++i)
      heap->storeReference(table().referenceAt(i), kLeft, table().referenceAt(leftOf(i)));
    renewPayloads(0, 1);
  }

  void check() {
    for (int32_t i = 0; i < kNodes; ++i) {
      const Object* node = table().referenceAt(i);
      ASSERT_EQ(numberOf(node), i);
      ASSERT_EQ(node->loadReference(kLeft), table().referenceAt(leftOf(i))) << "an object was duplicated";
      const std::span<char> payload = node->loadReference(kRight)->asArray()->elements<char>();
      ASSERT_EQ(std::ranges::count(payload, static_cast<char>(i)), payloadBytesOf(i));
    }
  }

  Root tableRoot = roots.add(nullptr);
};

TEST_P(Parallel, KeepsASharedGraphWhole) {
  heap->allocateArray(buffer, bytesShape, 1000);
  build();
  for (int32_t round = 0; round < 6; ++round) {
    heap->collect(round % 3 == 2 ? CollectionKind::Full : CollectionKind::Young);
    ASSERT_NO_FATAL_FAILURE(check());
    renewPayloads(round, round + 1);
  }
}

TEST_P(Parallel, DeliversEachDeadReferenceOnce) {
  const Shape& weakShape = newShape({.referenceStrength = ReferenceStrength::Weak,
                                     .instanceSize = kNodeBytes,
                                     .referenceOffsets = kReferenceSlots,
                                     .referentOffset = kLeft});
  for (const CollectionKind kind : {CollectionKind::Young, CollectionKind::Full}) {
    heap->collect();
    enqueued.clear();
    *tableRoot = heap->allocateArray(buffer, objectsShape, kNodes);
    for (int32_t i = 0; i < kNodes; ++i) {
      Object* reference = heap->allocateInstance(buffer, weakShape);
      Object* referent = newNode(i);
      heap->storeReference(reference, kLeft, referent);
      if (i % 3 != 0) heap->storeReference(reference, kRight, referent);
      heap->storeReference(table().slotOf(i), reference);
    }
    heap->collect(kind);
    EXPECT_EQ(enqueued.size(), kNodes / 3);
    for (int32_t i = 0; i < kNodes; ++i)
      ASSERT_EQ(table().referenceAt(i)->loadReference(kLeft), table().referenceAt(i)->loadReference(kRight));
  }
}

INSTANTIATE_TEST_SUITE_P(Widths, Parallel, testing::Values("-XX:+UseCompressedOops", "-XX:-UseCompressedOops"));

TEST(WorkStealing, RunsEachTaskOnceOnSeveralThreads) {
  // A binary tree whose nodes are numbered as in a heap. A task's address is eight times its number.
  constexpr uintptr_t kTasks = 200'000;
  const auto taskOf = [](uintptr_t number) { return Task(reinterpret_cast<Object*>(number * kObjectAlignment)); };
  CpuTicks ticks;
  WorkerGang gang(8, ticks);
  WorkStealing work(gang);
  std::vector<std::atomic<int>> runs(kTasks);
  std::atomic<bool> hasHelped = false;
  work.queueOf(0).tasks.push_back(taskOf(1));
  work.run([&](unsigned worker) {
    WorkStealing::Queue& queue = work.queueOf(worker);
    if (worker != 0) hasHelped = true;
    while (!queue.tasks.empty()) {
      const uintptr_t number = reinterpret_cast<uintptr_t>(queue.tasks.back().object()) / kObjectAlignment;
      queue.tasks.pop_back();
      ++runs[number];
      for (const uintptr_t child : {2 * number, (2 * number) + 1})
        if (child < kTasks) queue.tasks.push_back(taskOf(child));
      queue.account(1);
      // The first offer stays open until a helper has stolen it.
      while (queue.isShared() && !hasHelped) std::this_thread::yield();
    }
  });
  EXPECT_TRUE(hasHelped);
  EXPECT_EQ(std::ranges::count_if(runs, [](const auto& count) { return count == 1; }), kTasks - 1);
}

} // namespace
} // namespace hunch::heap
