#pragma once

#include "heap/Heap.h"
#include "heap/RootTable.h"
#include "heap/metadata/MetadataArena.h"
#include "heap/metadata/MetadataPool.h"
#include "support/EventLog.h"
#include "support/FlagParser.h"
#include "support/Statistics.h"

#include <gtest/gtest.h>

#include "support/log/UnifiedLog.h"
#include <optional>

namespace hunch::heap {

/// A heap in a world of one thread. A node has two references and a number.
class HeapFixture : public testing::Test, public World {
protected:
  static constexpr uint32_t kLeft = 8;
  static constexpr uint32_t kRight = 16;
  static constexpr uint32_t kNumber = 24;
  static constexpr uint32_t kNodeBytes = 32;
  static constexpr uint32_t kNodeSlots[] = {kLeft, kRight};
  // A reference object is a node whose left is the referent.
  static constexpr uint32_t kReferenceSlots[] = {kRight};

  void start(const std::vector<std::string>& options) {
    heap.emplace(*parseFlags(options), Reports{statistics, events, log}, *this);
    references = heap->references();
    objectsShape.elementSize = references.slotBytes();
  }

  Object* newNode(int64_t number) {
    Object* node = heap->allocateInstance(buffer, nodeShape);
    if (node) node->field<int64_t>(kNumber) = number;
    return node;
  }
  static int64_t numberOf(const Object* node) { return node->field<int64_t>(kNumber); }

  Root newReference(ReferenceStrength strength, Root referent) {
    Object* reference = heap->allocateInstance(buffer, newShape({.referenceStrength = strength,
                                                                 .instanceSize = kNodeBytes,
                                                                 .referenceOffsets = kReferenceSlots,
                                                                 .referentOffset = kLeft,
                                                                 .deliveredOffset = kRight}));
    heap->storeReference(reference, kLeft, *referent);
    return roots.add(reference);
  }

  /// Puts nodes in front of a list until it has `count` more or memory runs out. Returns how many it added.
  size_t prepend(Root list, size_t count) {
    for (size_t added = 0; added < count; ++added) {
      Object* node = newNode(static_cast<int64_t>(added));
      if (!node) return added;
      heap->storeReference(node, kLeft, *list);
      *list = node;
    }
    return count;
  }

  Shape& newShape(Shape shape) {
    shape.references = &references;
    return *arena.create<Shape>(shape);
  }

  void stopWorld() override { EXPECT_FALSE(std::exchange(isStopped, true)); }
  void resumeWorld() override { EXPECT_TRUE(std::exchange(isStopped, false)); }
  void retireAllocationBuffers() override { heap->retire(buffer); }
  // Every root is visited twice, as the interface allows.
  void visitStrongRoots(RootVisitor& visitor) override {
    EXPECT_TRUE(isStopped);
    roots.visit(visitor);
    roots.visit(visitor);
  }
  void visitWeakRoots(RootVisitor& visitor) override {
    weakRoots.visit(visitor);
    weakRoots.visit(visitor);
  }
  void enqueueReferences(std::span<Object* const> cleared) override {
    for (Object* reference : cleared) enqueued.push_back(roots.add(reference));
  }

  ReferenceFormat references;
  MetadataPool pool;
  std::atomic<size_t> metadataAccount = 0;
  MetadataArena arena{pool, metadataAccount};
  const Shape& nodeShape = newShape({.instanceSize = kNodeBytes, .referenceOffsets = kNodeSlots});
  const Shape& bytesShape = newShape({.kind = ShapeKind::PrimitiveArray, .elementSize = 1});
  Shape& objectsShape = newShape({.kind = ShapeKind::ReferenceArray});

  Statistics statistics;
  EventLog events;
  UnifiedLog log;
  std::optional<Heap> heap;
  AllocationBuffer buffer;
  RootTable roots;
  RootTable weakRoots;
  std::vector<Root> enqueued;
  bool isStopped = false;
};

} // namespace hunch::heap
