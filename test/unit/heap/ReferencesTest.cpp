#include "HeapFixture.h"

namespace hunch::heap {
namespace {

/// Each test runs with young collections and with full ones.
class References : public HeapFixture, public testing::WithParamInterface<CollectionKind> {
protected:
  void SetUp() override { start({"-Xmx16m", "-XX:+VerifyHeap"}); }
  void collect() { heap->collect(GetParam()); }
  static Object* referentOf(Root reference) { return (*reference)->loadReference(kLeft); }
};

TEST_P(References, WeakOnesFollowALiveReferentAndDropADeadOne) {
  Root target = roots.add(newNode(1));
  Root reference = newReference(ReferenceStrength::Weak, target);
  Root weakRoot = weakRoots.add(*target);
  collect();
  EXPECT_EQ(referentOf(reference), *target);
  EXPECT_EQ(*weakRoot, *target);
  EXPECT_TRUE(enqueued.empty());

  *target = nullptr;
  collect();
  collect();
  EXPECT_EQ(referentOf(reference), nullptr);
  EXPECT_EQ(*weakRoot, nullptr);
  ASSERT_EQ(enqueued.size(), 1);
  EXPECT_EQ(*enqueued[0], *reference);
}

TEST_P(References, ADeadReferenceIsNotDelivered) {
  Root target = roots.add(newNode(1));
  roots.remove(newReference(ReferenceStrength::Weak, target));
  roots.remove(target);
  collect();
  EXPECT_TRUE(enqueued.empty());
  EXPECT_EQ(heap->usedBytes(), 0);
}

TEST_P(References, SoftOnesHoldUntilMemoryRunsOut) {
  Root target = roots.add(heap->allocateArray(buffer, bytesShape, kMiB));
  Root reference = newReference(ReferenceStrength::Soft, target);
  *target = nullptr;
  collect();
  EXPECT_NE(referentOf(reference), nullptr);
  EXPECT_NE(heap->allocateArray(buffer, bytesShape, 15 * kMiB), nullptr);
  EXPECT_EQ(referentOf(reference), nullptr);
  EXPECT_EQ(enqueued.size(), 1);
}

TEST_P(References, FinalizationComesBetweenWeakAndPhantom) {
  Root target = roots.add(newNode(1));
  Object* child = newNode(2);
  heap->storeReference(*target, kRight, child);
  Root weak = newReference(ReferenceStrength::Weak, target);
  Root finalizer = newReference(ReferenceStrength::Final, target);
  Root phantom = newReference(ReferenceStrength::Phantom, target);
  *target = nullptr;
  collect();
  collect();
  EXPECT_EQ(enqueued.size(), 2);
  EXPECT_EQ(referentOf(weak), nullptr);
  EXPECT_EQ(numberOf(referentOf(finalizer)->loadReference(kRight)), 2);
  EXPECT_EQ(referentOf(phantom), referentOf(finalizer));

  heap->storeReference(*finalizer, kLeft, nullptr);
  collect();
  EXPECT_EQ(referentOf(phantom), nullptr);
  EXPECT_EQ(enqueued.size(), 3);
}

TEST_P(References, FinalizableObjectsInACycleAreAllDelivered) {
  Root first = roots.add(newNode(1));
  Root second = roots.add(newNode(2));
  heap->storeReference(*first, kRight, *second);
  heap->storeReference(*second, kRight, *first);
  newReference(ReferenceStrength::Final, first);
  newReference(ReferenceStrength::Final, second);
  *first = *second = nullptr;
  collect();
  EXPECT_EQ(enqueued.size(), 2);
}

TEST_P(References, AnOldReferenceFollowsAYoungReferent) {
  Root target = roots.add(nullptr);
  Root reference = newReference(ReferenceStrength::Weak, target);
  heap->collect();
  *target = newNode(1);
  heap->storeReference(*reference, kLeft, *target);
  for (int i = 0; i < 10; ++i) {
    collect();
    ASSERT_EQ(referentOf(reference), *target);
  }
}

INSTANTIATE_TEST_SUITE_P(Collections, References, testing::Values(CollectionKind::Young, CollectionKind::Full));

} // namespace
} // namespace hunch::heap
