#include "heap/VerifyHeap.h"

#include "heap/tracing/Tracing.h"

#include "heap/WalkSpace.h"

#include <fmt/core.h>

#include <array>
#include <vector>

namespace hunch::heap {

namespace {

class Verifier {
public:
  Verifier(const Generations& generations, std::string_view moment)
      : generations_(generations), moment_(moment),
        spaces_{{{&generations.old}, {&generations.survivors}, {&generations.eden}}} {}

  void run(World& world) {
    for (ParsedSpace& parsed : spaces_) {
      parsed.starts.resize(parsed.space->used() / kObjectAlignment);
      forEachObject(*parsed.space, [&](Object* object) { parsed.starts[parsed.indexOf(object)] = true; });
    }
    for (const ParsedSpace& parsed : spaces_) forEachObject(*parsed.space, [&](Object* object) { checkSlots(object); });
    forEachObject(generations_.old, [&](Object* object) { checkObjectStarts(object); });

    const auto checkRoot = [&](Root root) {
      if (generations_.memory.contains(*root) && !isObject(*root))
        fail(fmt::format("the root at {} holds {}, which is not an object", hex(root.address()), hex(*root)));
    };
    forEachRoot(world, checkRoot);
  }

private:
  struct ParsedSpace {
    const Space* space;
    std::vector<bool> starts;

    size_t indexOf(const Object* object) const { return (object->address() - space->bottom()) / kObjectAlignment; }
  };

  static const void* hex(const void* address) { return address; }

  [[noreturn]] void fail(std::string_view what) const {
    fatal(fmt::format("the heap is corrupt {}: {}", moment_, what));
  }

  void forEachObject(const Space& space, auto visit) const {
    heap::forEachObject(space, [&](Object* object) {
      if (!hasSoundHeader(object) || object->size() > static_cast<size_t>(space.top() - object->address()))
        fail(fmt::format("the object at {} has the bad header {:#x}", hex(object), object->header()));
      visit(object);
    });
  }

  static bool hasSoundHeader(const Object* object) {
    const auto shape = reinterpret_cast<uintptr_t>(object->shape());
    if (shape == 0 || shape > INT32_MAX || shape % alignof(Shape) != 0) return false;
    if ((object->header() & kLockMask) == kForwarded) return false;
    if (object->isArray() && object->asArray()->length() < 0) return false;
    return object->size() >= kHeaderSize && object->size() % kObjectAlignment == 0;
  }

  bool isObject(const Object* object) const {
    if (reinterpret_cast<uintptr_t>(object) % kObjectAlignment != 0) return false;
    for (const ParsedSpace& parsed : spaces_)
      if (parsed.space->holds(object)) return parsed.starts[parsed.indexOf(object)];
    return false;
  }

  void checkSlots(Object* object) const {
    forEachSlot(object, [&](HeapSlot slot) {
      const Object* target = generations_.references.load(slot);
      if (target) checkReference(object, slot, target);
    });
  }

  /// Not inlined, so that the walk over null slots, which are most of them, is a tight loop.
  [[gnu::noinline]] void checkReference(const Object* object, HeapSlot slot, const Object* target) const {
    const auto failHere = [&](std::string_view why) {
      fail(fmt::format("offset {} of the object at {} (shape {}) holds {}, {}", slot.address() - object->address(),
                       hex(object), hex(object->shape()), hex(target), why));
    };
    if (!isObject(target)) failHere("which is not an object");
    if (!generations_.isYoung(object) && generations_.isYoung(target) && !generations_.cards.isDirty(slot))
      failHere("a young object, but its card is clean: a write barrier is missing");
  }

  void checkObjectStarts(Object* object) const {
    char* const end = object->address() + object->size();
    char* card = object->address() + (-reinterpret_cast<uintptr_t>(object) % kCardBytes);
    for (; card < end; card += kCardBytes)
      if (generations_.objectStarts.objectCovering(card) != object->address())
        fail(fmt::format("the card at {} does not lead to the object at {}", hex(card), hex(object)));
  }

  const Generations& generations_;
  std::string_view moment_;
  std::array<ParsedSpace, 3> spaces_;
};

} // namespace

void verifyHeap(const Generations& generations, World& world, std::string_view moment) {
  Verifier(generations, moment).run(world);
}

} // namespace hunch::heap
