// Each sequence, as each compiler emits it, agrees with its twin in C++.

#include "SequenceFixture.h"
#include "runtime/threads/Monitors.h"

#include <fmt/format.h>

#include <random>

namespace hunch::codegen {
namespace {

using enum Variable::Kind;

constexpr int kInterfaces = 12;
/// Deeper than a class's display.
constexpr int kDepth = 11;

uintptr_t bitsOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

/// C0 to C10 extend one another. Each implements one more interface, whose method it defines, and overrides `own`.
std::string hierarchy() {
  std::string text;
  for (int i = 0; i < kInterfaces; ++i)
    text += fmt::format(".class interface abstract I{0}\n.method public abstract m{0}()V\n.end\n", i);
  for (int i = 0; i < kDepth; ++i)
    text += fmt::format(".class {1}C{0}\n.super {2}\n.implements I{0}\n.method public m{0}()V\nreturn\n.end\n"
                        ".method public own()V\nreturn\n.end\n",
                        i, i + 1 == kDepth ? "final " : "", i == 0 ? "java/lang/Object" : fmt::format("C{}", i - 1));
  return text;
}

class Sequences : public SequenceFixture {
protected:
  void SetUp() override { start(hierarchy()); }

  /// With no collection, so that the test may keep plain pointers.
  Object* make(Class& type) {
    return type.isArray() ? runtime::newArray(thread(), type, 1) : runtime::newInstance(thread(), type);
  }

  std::vector<Class*> concreteClasses() {
    std::vector<Class*> classes;
    for (const char* name : {"java/lang/Object", "[I", "[Ljava/lang/Object;", "[LC1;", "[LC9;", "[LI3;", "[[LC9;"})
      classes.push_back(&load(name));
    for (int i = 0; i < kDepth; ++i) classes.push_back(&load(fmt::format("C{}", i)));
    return classes;
  }

  std::vector<Class*> allClasses() {
    std::vector<Class*> classes = concreteClasses();
    for (int i = 0; i < kInterfaces; ++i) classes.push_back(&load(fmt::format("I{}", i)));
    return classes;
  }

  uint8_t& cardOf(const void* slot) { return engine().heap().cardBase()[bitsOf(slot) >> heap::kCardShift]; }
};

TEST_P(Sequences, AllocateInstancesAsTheHeapDoes) {
  Class& type = load("C3");
  const Routine allocate = compile({}, [&](Operands& in) {
    allocateInstance(in.emitter, in.spare, type, in.declined);
    return in.spare;
  });
  const Object* model = make(type);
  uintptr_t next = bitsOf(model) + type.instanceSize;
  for (uintptr_t object = 0; (object = allocate()) != kDeclined; next += type.instanceSize) {
    ASSERT_EQ(object, next);
    ASSERT_EQ(std::memcmp(reinterpret_cast<void*>(object), model, type.instanceSize), 0);
  }
  EXPECT_EQ(bitsOf(thread().buffer.top), next);
  EXPECT_LT(bitsOf(thread().buffer.end) - next, type.instanceSize);
}

TEST_P(Sequences, AllocateArraysAsTheHeapDoes) {
  for (const char* name : {"[B", "[C", "[I", "[J", "[LC1;"}) {
    Class& type = load(name);
    const Routine allocate = compile({Int}, [&](Operands& in) {
      allocateArray(in.emitter, in.spare, type, in.arguments[0], in.declined);
      return in.spare;
    });
    for (int32_t length = 0; length < 10; ++length) {
      const Object* model = runtime::newArray(thread(), type, length);
      const uintptr_t array = allocate(length);
      if (array == kDeclined) continue; // The next model gets a new buffer.
      const size_t bytes = array - bitsOf(model);
      ASSERT_EQ(bitsOf(thread().buffer.top), array + bytes) << name << length;
      ASSERT_EQ(std::memcmp(reinterpret_cast<void*>(array), model, bytes), 0) << name << length;
    }
    EXPECT_NE(allocate(0), allocate(INT32_MAX));
    for (const int32_t length : {-1, INT32_MIN, INT32_MAX}) EXPECT_EQ(allocate(length), kDeclined) << name << length;
  }
}

TEST_P(Sequences, LockAndUnlockInTurnWithTheRuntime) {
  const auto compileLocking = [&](auto sequence) {
    return compile({Reference}, [&](Operands& in) {
      sequence(in.emitter, in.arguments[0], in.declined);
      return 0;
    });
  };
  const Routine generatedLock = compileLocking(lock);
  const Routine generatedUnlock = compileLocking(unlock);
  const std::array objects = {newObject(), newObject(), newObject()};
  std::array<int, 3> held = {};
  int generated = 0;
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int step = 0; step < 20000; ++step) {
    const size_t which = random() % objects.size();
    Object* object = objects[which];
    const bool locks = random() % 5 < 2;
    bool isDone = random() % 4 != 0 && (locks ? generatedLock : generatedUnlock)(object) != kDeclined;
    generated += isDone;
    if (!isDone) isDone = (locks ? runtime::tryEnterMonitor : runtime::tryExitMonitor)(thread(), object);
    ASSERT_EQ(isDone, locks || held[which] > 0) << step;
    if (isDone) held[which] += locks ? 1 : -1;
    ASSERT_EQ(std::ranges::count(thread().heldLocks, object), held[which]) << step;
    ASSERT_EQ((object->field<uint32_t>(heap::kMarkOffset) & heap::kLockMask) != heap::kUnlocked, held[which] > 0)
        << step;
  }
  EXPECT_GT(generated, 4000);
  for (Object* object : objects)
    while (runtime::tryExitMonitor(thread(), object)) {
    }
}

TEST_P(Sequences, FindEverySupertype) {
  ASSERT_TRUE(std::ranges::any_of(
      concreteClasses(), [](const Class* type) { return std::ranges::count(type->hasDisplacedInterface, true) != 0; }));
  for (const Class* wanted : allClasses()) {
    const Routine find = compile(
        {Reference}, [&](Operands& in) { return findSupertype(in.emitter, classOf(in.arguments[0]), *wanted); });
    for (Class* actual : concreteClasses())
      EXPECT_EQ(find(make(*actual)) == bitsOf(wanted), actual->isSubtypeOf(*wanted)) << actual->name << wanted->name;
  }
}

TEST_P(Sequences, AcceptTheElementsThatFit) {
  const Routine check = compile({Reference, Reference}, [&](Operands& in) {
    checkElement(in.emitter, in.arguments[0], in.arguments[1], in.declined);
    return 0;
  });
  for (Class* component : allClasses()) {
    Object* array =
        make(load(component->isArray() ? fmt::format("[{}", component->name) : fmt::format("[L{};", component->name)));
    for (Class* actual : concreteClasses())
      EXPECT_EQ(check(array, make(*actual)) != kDeclined, actual->isSubtypeOf(*component))
          << actual->name << component->name;
  }
}

TEST_P(Sequences, SelectEveryMethod) {
  std::vector<Method*> methods = {load("C0").findMethod("own", "()V")};
  for (int i = 0; i < kDepth; ++i)
    methods.push_back(load(fmt::format("I{}", i)).findMethod(fmt::format("m{}", i), "()V"));
  for (Method* method : methods) {
    const Routine select =
        compile({Reference}, [&](Operands& in) { return selectMethod(in.emitter, classOf(in.arguments[0]), *method); });
    for (Class* type : concreteClasses())
      if (type->isSubtypeOf(*method->holder))
        EXPECT_EQ(select(make(*type)), bitsOf(type->select(*method))) << type->name;
  }
}

TEST_P(Sequences, LoadAndStoreReferences) {
  const auto slotOf = [&](const Operands& in) {
    return Memory{
        {in.arguments[0], heap::kArrayElementsOffset}, Storage::Reference, Region::elementsOf(BasicType::Reference)};
  };
  const Routine read = compile({Reference}, [&](Operands& in) {
    loadReference(in.emitter, in.spare, slotOf(in));
    return in.spare;
  });
  const Routine write = compile({Reference, Reference}, [&](Operands& in) {
    storeReference(in.emitter, slotOf(in), in.arguments[1]);
    return 0;
  });
  const Routine exchange = compile({Reference, Reference, Reference}, [&](Operands& in) {
    return exchangeReference(in.emitter, slotOf(in), in.arguments[1], in.arguments[2]);
  });

  heap::Array* array = runtime::newArray(thread(), load("[Ljava/lang/Object;"), 2);
  Object* neighbour = newObject();
  const heap::HeapSlot slot = array->slotAt(heap::kArrayElementsOffset);
  engine().heap().storeReference(array, heap::kArrayElementsOffset + target->bytesOf(BasicType::Reference), neighbour);
  const auto takeCard = [&] { return std::exchange(cardOf(slot.address()), uint8_t{0}) == heap::kDirtyCard; };
  const std::array<Object*, 3> values = {nullptr, newObject(), array};
  for (Object* before : values) {
    for (Object* after : values) {
      engine().heap().storeReference(slot, before);
      EXPECT_EQ(read(array), bitsOf(before));
      takeCard();
      EXPECT_EQ(exchange(array, neighbour, after), bitsOf(before));
      EXPECT_EQ(array->referenceAt(0), before);
      takeCard();
      EXPECT_EQ(exchange(array, before, after), bitsOf(before));
      EXPECT_EQ(array->referenceAt(0), after);
      EXPECT_TRUE(takeCard());
      write(array, before);
      EXPECT_EQ(array->referenceAt(0), before);
      EXPECT_TRUE(takeCard());
    }
  }
  EXPECT_EQ(array->referenceAt(1), neighbour);
}

TEST_P(Sequences, LoadTheMirror) {
  const Routine mirrorOf = compile({Reference}, [&](Operands& in) {
    loadMirror(in.emitter, in.spare, classOf(in.arguments[0]));
    return in.spare;
  });
  for (Class* type : concreteClasses()) EXPECT_EQ(mirrorOf(make(*type)), bitsOf(type->mirror()));
}

INSTANTIATE_TEST_SUITE_P(EachEmitterAndWidth, Sequences,
                         testing::Combine(testing::Values(Tier::Baseline, Tier::Optimizer),
                                          testing::Values(Width::Wide, Width::Compressed, Width::CompressedWithBase)));

} // namespace
} // namespace hunch::codegen
