// Whatever a program does between collections, they keep exactly what can be reached, and keep it as it was.

#include "HeapFixture.h"

#include <rapidcheck/gtest.h>

#include <algorithm>

namespace hunch::heap {
namespace {

constexpr int kNone = -1;

/// Numbered nodes and weak references in a heap, next to a model of them.
class Reachability : public HeapFixture {
protected:
  static constexpr size_t kRoots = 4;

  struct Model {
    bool isWeak;
    uint32_t hash = 0;
    std::array<int, 2> edges = {kNone, kNone}; ///< The first edge of a weak reference is its referent.
    Root object;                               ///< A weak root.
  };

  Reachability() {
    start({"-Xms2m", "-Xmx8m", "-XX:+VerifyHeap"});
    for (Root& root : starts) root = roots.add(nullptr);
  }

  // Delivered references would otherwise become roots.
  void enqueueReferences(std::span<Object* const>) override {}

  static int identify(const Object* object) { return object ? static_cast<int>(numberOf(object)) : kNone; }

  void create(Root root, bool isWeak, Root first) {
    Object* object = heap->allocateInstance(buffer, isWeak ? weakShape : nodeShape);
    object->field<int64_t>(kNumber) = std::ssize(model);
    heap->storeReference(object, kLeft, *first);
    model.push_back({.isWeak = isWeak, .edges = {identify(*first), kNone}, .object = weakRoots.add(object)});
    *root = object;
  }

  void takeRandomStep() {
    const auto pick = [](size_t count) {
      return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, count));
    };
    Root root = starts[pick(kRoots)];
    Root other = starts[pick(kRoots)];
    const size_t action = pick(12);
    if (action < 4 || !*root) return create(root, action == 0, other);
    Model& node = model[identify(*root)];
    const size_t edge = pick(2);
    if (action < 7 && (edge == 1 || !node.isWeak)) {
      heap->storeReference(*root, kNodeSlots[edge], *other);
      node.edges[edge] = identify(*other);
    } else if (action < 8) {
      *other = (*root)->loadReference(kNodeSlots[edge]);
    } else if (action < 9) {
      node.hash = (*root)->ensureHash(identify(*root) + 1);
    } else {
      // Enough young collections in a row promote everything.
      for (size_t count = action == 9 ? 16 : 1; count > 0; --count)
        heap->collect(action == 11 ? CollectionKind::Full : CollectionKind::Young);
      check(action == 11);
    }
  }

  std::vector<bool> stronglyReachable() const {
    std::vector<bool> reached(model.size());
    std::vector<int> pending(kRoots);
    std::ranges::transform(starts, pending.begin(), [](Root root) { return identify(*root); });
    while (!pending.empty()) {
      const int number = pending.back();
      pending.pop_back();
      if (number == kNone || reached[number]) continue;
      reached[number] = true;
      pending.insert(pending.end(), model[number].edges.begin() + model[number].isWeak, model[number].edges.end());
    }
    return reached;
  }

  /// A young collection may keep more than it must, and a full one may not.
  void check(bool wasFull) {
    const std::vector<bool> reached = stronglyReachable();
    for (size_t number = 0; number < model.size(); ++number) {
      Model& node = model[number];
      Object* object = *node.object;
      if (wasFull && !reached[number]) RC_ASSERT(object == nullptr);
      if (reached[number]) RC_ASSERT(identify(object) == static_cast<int>(number));
      if (!object) continue;
      if (node.hash != 0) RC_ASSERT(object->ensureHash(1) == node.hash);
      if (node.isWeak && node.edges[0] != kNone && !reached[node.edges[0]] && !object->loadReference(kLeft))
        node.edges[0] = kNone;
      for (size_t i = 0; i < 2; ++i) {
        const Object* target = object->loadReference(kNodeSlots[i]);
        RC_ASSERT(identify(target) == node.edges[i]);
        if (target) RC_ASSERT(target == *model[node.edges[i]].object);
      }
    }
  }

  const Shape& weakShape = newShape({.referenceStrength = ReferenceStrength::Weak,
                                     .instanceSize = kNodeBytes,
                                     .referenceOffsets = kReferenceSlots,
                                     .referentOffset = kLeft});
  std::array<Root, kRoots> starts;
  std::vector<Model> model;
};

RC_GTEST_FIXTURE_PROP(Reachability, DecidesWhatSurvives, ()) {
  for (int steps = *rc::gen::inRange(1, 300); steps > 0; --steps) takeRandomStep();
  heap->collect();
  check(true);
}

} // namespace
} // namespace hunch::heap
