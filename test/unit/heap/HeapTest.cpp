#include "HeapFixture.h"
#include "heap/MoveSlots.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <shared_mutex>
#include <thread>
#include <unordered_map>

namespace hunch::heap {
namespace {

using HeapTest = HeapFixture;

TEST_F(HeapTest, MovingKeepsHashAndLockBits) {
  start({"-Xmx16m", "-XX:+VerifyHeap"});
  Root root = roots.add(newNode(7));
  const Object* before = *root;
  const uint32_t hash = (*root)->ensureHash(0xFFFFFFFF);
  (*root)->mark() |= kInflated;
  for (int i = 0; i < 20; ++i) heap->collect(CollectionKind::Young);
  EXPECT_FALSE(heap->isYoung(*root));
  heap->collect();
  EXPECT_NE(*root, before);
  EXPECT_EQ((*root)->ensureHash(1), hash);
  EXPECT_EQ((*root)->mark() & kLockMask, kInflated);
  EXPECT_EQ(numberOf(*root), 7);
  EXPECT_NE(newNode(0)->ensureHash(0), 0);
}

TEST_F(HeapTest, RootsMayPointOutsideTheHeap) {
  start({"-Xmx16m", "-XX:+VerifyHeap"});
  auto* outside = reinterpret_cast<Object*>(&buffer);
  Root strong = roots.add(outside);
  Root weak = weakRoots.add(outside);
  heap->collect();
  EXPECT_EQ(*strong, outside);
  EXPECT_EQ(*weak, outside);
}

TEST_F(HeapTest, ReusedMemoryIsZeroed) {
  start({"-Xmx16m"});
  for (int i = 0; i < 200; ++i) {
    const int32_t length = std::array{100, 20'000, 300'000, 3'000'000}[i % 4];
    const std::span<char> bytes = heap->allocateArray(buffer, bytesShape, length)->elements<char>();
    ASSERT_EQ(std::ranges::count(bytes, 0), length);
    std::ranges::fill(bytes, -1);
  }
  EXPECT_GT(statistics.fullCollections(), 0);
}

TEST_F(HeapTest, CountsAllocatedBytesExactly) {
  start({"-Xmx16m"});
  for (int i = 0; i < 500'000; ++i) newNode(i);
  heap->allocateArray(buffer, bytesShape, 3'000'001);
  heap->settleStatistics();
  EXPECT_GT(statistics.collections(), 0);
  EXPECT_EQ(statistics.bytesAllocated, (500'000 * kNodeBytes) + 3'000'024);
}

TEST_F(HeapTest, LiveDataFillsTheHeapAndThenRunsOut) {
  start({"-Xmx128m"});
  Root list = roots.add(nullptr);
  const size_t nodes = prepend(list, SIZE_MAX);
  EXPECT_GT(nodes * kNodeBytes, 125 * kMiB);
  EXPECT_LE(nodes * kNodeBytes, 128 * kMiB);
  EXPECT_NE(heap->allocateWithoutCollecting(buffer, objectsShape, 1000), nullptr);

  size_t found = 0;
  for (const Object* node = *list; node; node = node->loadReference(kLeft)) ++found;
  EXPECT_EQ(found, nodes);
  *list = nullptr;
  EXPECT_NE(heap->allocateArray(buffer, bytesShape, 120 * kMiB), nullptr);
  EXPECT_EQ(heap->allocateArray(buffer, objectsShape, INT32_MAX), nullptr);
}

TEST_F(HeapTest, ANearlyFullHeapFailsRatherThanThrashes) {
  start({"-Xmx8m"});
  prepend(roots.add(nullptr), (8 * kMiB - 1000) / kNodeBytes);
  const uint64_t before = statistics.fullCollections();
  while (newNode(0)) ASSERT_LT(statistics.fullCollections(), before + 10);
}

TEST_F(HeapTest, CapacityFollowsLiveData) {
  start({"-Xms8m", "-Xmx256m", "-Xmn2m"});
  Root list = roots.add(nullptr);
  prepend(list, 32 * kMiB / kNodeBytes);
  EXPECT_GE(heap->capacityBytes(), 32 * kMiB);
  *list = nullptr;
  heap->collect();
  EXPECT_EQ(heap->capacityBytes(), 8 * kMiB);
  EXPECT_EQ(heap->usedBytes(), 0);
}

TEST_F(HeapTest, TheReserveNeverCollects) {
  start({"-Xmx4m"});
  for (int i = 0; i < 200'000; ++i) heap->allocateWithoutCollecting(buffer, nodeShape);
  EXPECT_EQ(statistics.collections(), 0);
  heap->collectIfOverdue();
  heap->collectIfOverdue();
  EXPECT_EQ(statistics.collections(), 1);
}

TEST_F(HeapTest, StressCollectsAtEachNthAllocationAndPoisons) {
  start({"-Xmx16m", "-XX:CollectEvery=3"});
  for (int i = 0; i < 10; ++i) newNode(i);
  EXPECT_EQ(statistics.collections(), 0);
  heap->startStress();
  const Object* stale = newNode(5);
  for (int i = 1; i < 900; ++i) newNode(5);
  EXPECT_EQ(statistics.collections(), 300);
  EXPECT_GT(statistics.fullCollections(), 0);
  EXPECT_NE(numberOf(stale), 5);
}

TEST_F(HeapTest, CopiesOverlappingReferences) {
  start({"-Xmx16m", "-XX:+VerifyHeap"});
  constexpr int32_t kLength = 200;
  const Root root = roots.add(heap->allocateArray(buffer, objectsShape, kLength));
  for (const auto [to, from, count] :
       {std::array{0, 1, 199}, {1, 0, 199}, {130, 3, 64}, {3, 2, 2}, {0, 5, 13}, {9, 3, 0}}) {
    heap->collect();
    const Array& array = *(*root)->asArray();
    for (int i = 0; i < count; ++i) heap->storeReference(array.slotOf(from + i), newNode(i));
    heap->copyReferences(array.slotOf(to), array.slotOf(from), count * references.slotBytes());
    heap->collect(CollectionKind::Young);
    for (int i = 0; i < count; ++i) ASSERT_EQ(numberOf(array.referenceAt(to + i)), i);
  }
}

TEST(MoveSlots, AgreesWithMemmove) {
  constexpr size_t kSlots = 260;
  std::vector<uint32_t> original(kSlots);
  std::iota(original.begin(), original.end(), 1);
  for (size_t count = 0; count <= 180; ++count) {
    for (const auto& [to, from] : {std::pair{0, 1}, {1, 0}, {7, 7}, {3, 40}, {40, 3}, {79, 18}, {5, 6}}) {
      std::vector<uint32_t> expected = original;
      std::vector<uint32_t> actual = original;
      std::memmove(&expected[to], &expected[from], count * sizeof(uint32_t));
      moveSlots(HeapSlot(&actual[to]), HeapSlot(&actual[from]), count * sizeof(uint32_t));
      ASSERT_EQ(actual, expected) << count << " slots from " << from << " to " << to;
    }
  }
}

TEST(MetadataArena, ReusesTheMemoryOfADeadArenaZeroed) {
  MetadataPool pool;
  std::atomic<size_t> account = 0;
  std::optional<MetadataArena> arena(std::in_place, pool, account);
  const std::span<char> first = arena->allocateArray<char>(300);
  std::ranges::fill(first, 'x');
  arena->charge(1);
  EXPECT_EQ(account, MetadataPool::kSmallestChunk + 1);
  arena.emplace(pool, account);
  EXPECT_EQ(account, 0);
  const std::span<char> second = arena->allocateArray<char>(300);
  EXPECT_EQ(second.data(), first.data());
  EXPECT_EQ(std::ranges::count(second, 0), 300);
}

TEST_F(HeapTest, VerificationNamesAMissingBarrier) {
  start({"-Xmx16m", "-XX:+VerifyHeap"});
  Root old = roots.add(newNode(0));
  heap->collect();
  references.storeWithoutBarrier((*old)->slotAt(kLeft), newNode(1));
  EXPECT_DEATH(heap->collect(), "write barrier is missing");
}

TEST_F(HeapTest, VerificationNamesAReferenceIntoAnObject) {
  start({"-Xmx16m", "-XX:+VerifyHeap"});
  Root node = roots.add(newNode(0));
  auto* inside = reinterpret_cast<Object*>((*node)->address() + kObjectAlignment);
  references.storeWithoutBarrier((*node)->slotAt(kLeft), inside);
  EXPECT_DEATH(heap->collect(), "which is not an object");
}

/// Mutates a graph of nodes and arrays at random, next to a model of it.
class RandomGraph : public HeapFixture, public testing::WithParamInterface<std::tuple<int, const char*>> {
protected:
  // An array's first element is a node with its number.
  static int64_t identify(Object* object) {
    return !object ? -1 : numberOf(object->isArray() ? object->asArray()->referenceAt(0) : object);
  }
  static size_t edge(Object* object, size_t index) {
    return object->isArray() ? object->asArray()->offsetOf(static_cast<int32_t>(1 + index)) : kNodeSlots[index];
  }

  void create(Root root, int32_t edges) {
    *root = newNode(static_cast<int64_t>(model.size()));
    model.emplace_back(edges, -1);
    if (edges == 2) return;
    Array* array = heap->allocateArray(buffer, objectsShape, edges + 1);
    heap->storeReference(array->slotOf(0), *root);
    *root = array;
  }

  void expectModel(const std::vector<Root>& starts) {
    std::unordered_map<int64_t, Object*> seen;
    std::vector<Object*> pending(starts.size());
    std::ranges::transform(starts, pending.begin(), [](Root root) { return *root; });
    while (!pending.empty()) {
      Object* object = pending.back();
      pending.pop_back();
      const auto [entry, isNew] = seen.emplace(identify(object), object);
      ASSERT_EQ(entry->second, object) << "an object was duplicated";
      if (!isNew) continue;
      const std::vector<int64_t>& edges = model.at(entry->first);
      for (size_t i = 0; i < edges.size(); ++i) {
        ASSERT_EQ(identify(object->loadReference(edge(object, i))), edges[i]);
        if (edges[i] >= 0) pending.push_back(object->loadReference(edge(object, i)));
      }
    }
  }

  std::vector<std::vector<int64_t>> model;
};

TEST_P(RandomGraph, SurvivesCollections) {
  start({"-Xms2m", "-Xmx64m", "-Xmn1m", "-XX:+VerifyHeap", std::get<1>(GetParam())});
  heap->startStress();
  std::mt19937 random(std::get<0>(GetParam()));
  std::vector<Root> starts(64);
  for (Root& root : starts) create(root = roots.add(nullptr), 2);

  for (int step = 1; step <= 60'000; ++step) {
    Root root = starts[random() % starts.size()];
    std::vector<int64_t>& edges = model[identify(*root)];
    const size_t index = random() % edges.size();
    const uint32_t choice = random() % 10'000;
    if (choice < 3) {
      create(root, 40'000);
    } else if (choice < 2000) {
      create(root, choice < 300 ? static_cast<int32_t>(choice) + 1 : 2);
    } else if (choice < 3000) {
      heap->allocateArray(buffer, bytesShape, static_cast<int32_t>(random() % 2000));
    } else if (choice < 8000) {
      Object* target = *starts[random() % starts.size()];
      heap->storeReference(*root, edge(*root, index), target);
      edges[index] = identify(target);
    } else if (choice < 9995) {
      if (edges[index] >= 0) *root = (*root)->loadReference(edge(*root, index));
    } else {
      heap->collect(choice == 9999 ? CollectionKind::Full : CollectionKind::Young);
    }
    if (step % 2000 == 0) ASSERT_NO_FATAL_FAILURE(expectModel(starts));
  }
  EXPECT_GT(statistics.collections(), statistics.fullCollections());
  EXPECT_GT(statistics.fullCollections(), 0);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomGraph,
                         testing::Combine(testing::Values(1, 2, 3),
                                          testing::Values("-XX:CollectEvery=0", "-XX:CollectEvery=97",
                                                          "-XX:-UseCompressedOops", "-XX:HeapBaseMinAddress=64g")));

/// A thread holds `running` shared while it works, and lets go of it now and then as at a safepoint.
class SeveralThreads : public HeapFixture {
protected:
  void stopWorld() override {
    running.unlock_shared();
    running.lock();
    isStopped = true;
  }
  void resumeWorld() override {
    running.unlock();
    running.lock_shared();
  }
  void retireAllocationBuffers() override {
    for (AllocationBuffer& each : buffers) heap->retire(each);
  }

  std::shared_mutex running;
  std::array<AllocationBuffer, 4> buffers;
};

TEST_F(SeveralThreads, AllocateAndCollectAtOnce) {
  start({"-Xmx16m", "-Xmn4m"});
  constexpr int64_t kNodes = 300'000;
  constexpr int64_t kListLength = 10'000;
  std::vector<Root> lists;
  std::vector<std::thread> threads;
  threads.reserve(buffers.size());
  for (AllocationBuffer& own : buffers) {
    threads.emplace_back([&, list = lists.emplace_back(roots.add(nullptr))] {
      for (int64_t i = 0; i < kNodes; ++i) {
        const std::shared_lock lock(running);
        Object* node = heap->allocateInstance(own, nodeShape);
        node->field<int64_t>(kNumber) = i;
        heap->storeReference(node, kLeft, i % kListLength == 0 ? nullptr : *list);
        *list = node;
      }
    });
  }
  for (std::thread& thread : threads) thread.join();

  EXPECT_GT(statistics.collections(), 5);
  for (Root list : lists) {
    int64_t expected = kNodes;
    for (const Object* node = *list; node; node = node->loadReference(kLeft)) ASSERT_EQ(numberOf(node), --expected);
    EXPECT_EQ(expected, kNodes - kListLength);
  }
}

TEST(MetadataArena, GivesZeroedLowMemoryAndRunsDestructors) {
  const auto shared = std::make_shared<int>();
  {
    MetadataPool pool;
    std::atomic<size_t> account = 0;
    MetadataArena arena(pool, account);
    arena.create<std::shared_ptr<int>>(shared);
    for (const size_t count : {1, 3, 1'000'000, 5}) {
      const std::span<int32_t> numbers = arena.allocateArray<int32_t>(count);
      EXPECT_LT(reinterpret_cast<uintptr_t>(&numbers.back()), INT32_MAX);
      EXPECT_EQ(std::ranges::count(numbers, 0), count);
      std::ranges::fill(numbers, -1);
    }
    EXPECT_EQ(shared.use_count(), 2);
  }
  EXPECT_EQ(shared.use_count(), 1);
}

} // namespace
} // namespace hunch::heap
