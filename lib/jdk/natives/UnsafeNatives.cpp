// jdk.internal.misc.Unsafe. A location is an offset into an object, or an address if the object is null. Static fields
// are of the second kind, and being roots they need no barrier.

#include "jdk/Jvm.h"
#include "jdk/classes/Reflection.h"
#include "runtime/Exceptions.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/faults/AccessFaults.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace hunch::jdk {
namespace {

/// The base of a static field is its class, which only keeps it alive.
bool isAbsolute(const Object* base, int64_t offset) {
  return !base || (base->shape() == jvm().classClass && offset >= base->shape()->instanceSize);
}

template <class T = char>
T* locate(Object* base, int64_t offset) {
  return reinterpret_cast<T*>(isAbsolute(base, offset) ? offset : reinterpret_cast<intptr_t>(base) + offset);
}

/// Makes an access, which may be to a mapped file unless it is within an object.
template <class Access>
void accessMemory(Thread& thread, bool isWithinObject, Access access) {
  if (isWithinObject)
    access();
  else if (!runtime::tryAccess(thread, access))
    runtime::throwAccessFault(thread);
}

template <class T>
T get(Thread& thread, Object*, Object* base, int64_t offset) {
  std::conditional_t<std::is_same_v<T, bool>, uint8_t, T> value{};
  // It may be unaligned.
  accessMemory(thread, base, [&] { std::memcpy(static_cast<void*>(&value), locate(base, offset), sizeof(T)); });
  return value;
}

template <class T>
void put(Thread& thread, Object*, Object* base, int64_t offset, T value) {
  accessMemory(thread, base, [&] { std::memcpy(locate(base, offset), static_cast<const void*>(&value), sizeof(T)); });
}

/// A reference within an object is a heap slot, which may be compressed. Any other is a root.
template <>
Object* get(Thread&, Object*, Object* base, int64_t offset) {
  return isAbsolute(base, offset) ? *locate<Object*>(base, offset) : base->loadReference(offset);
}

template <>
void put(Thread& thread, Object*, Object* base, int64_t offset, Object* value) {
  if (isAbsolute(base, offset))
    *locate<Object*>(base, offset) = value;
  else
    thread.engine().heap().storeReference(base, offset, value);
}

void fence(Thread&) { std::atomic_thread_fence(std::memory_order_seq_cst); }

template <class T>
void putVolatile(Thread& thread, Object* unsafe, Object* base, int64_t offset, T value) {
  put(thread, unsafe, base, offset, value);
  fence(thread);
}

template <class T>
T compareAndExchange(Thread& thread, Object*, Object* base, int64_t offset, T expected, T value) {
  accessMemory(thread, base,
               [&] { std::atomic_ref(*locate<T>(base, offset)).compare_exchange_strong(expected, value); });
  return expected;
}

template <>
Object* compareAndExchange(Thread& thread, Object*, Object* base, int64_t offset, Object* expected, Object* value) {
  if (isAbsolute(base, offset)) {
    std::atomic_ref(*locate<Object*>(base, offset)).compare_exchange_strong(expected, value);
    return expected;
  }
  Object* found = thread.references.exchangeWithoutBarrier(base->slotAt(offset), expected, value);
  thread.engine().heap().markCard(base->slotAt(offset));
  return found;
}

template <class T>
bool compareAndSet(Thread& thread, Object* unsafe, Object* base, int64_t offset, T expected, T value) {
  return compareAndExchange(thread, unsafe, base, offset, expected, value) == expected;
}

template <class T>
void addAccessors(Natives::Builder& unsafe, const std::string& type) {
  unsafe.add<get<T>>("get" + type);
  unsafe.add<get<T>>("get" + type + "Volatile"); // Every load acquires on x86-64.
  unsafe.add<put<T>>("put" + type);
  unsafe.add<putVolatile<T>>("put" + type + "Volatile");
}

template <class T>
void addAtomics(Natives::Builder& unsafe, const std::string& type) {
  addAccessors<T>(unsafe, type);
  unsafe.add<compareAndSet<T>>("compareAndSet" + type);
  unsafe.add<compareAndExchange<T>>("compareAndExchange" + type);
}

void copyMemory(Thread& thread, Object*, Object* source, int64_t from, Object* target, int64_t to, int64_t bytes) {
  accessMemory(thread, source && target,
               [&] { runtime::moveElements(locate(target, to), locate(source, from), bytes); });
}

void copySwapMemory(Thread& thread, Object* unsafe, Object* source, int64_t from, Object* target, int64_t to,
                    int64_t bytes, int64_t elementSize) {
  copyMemory(thread, unsafe, source, from, target, to, bytes);
  if (thread.hasException()) return;
  accessMemory(thread, target, [&] {
    for (int64_t i = to; i < to + bytes; i += elementSize)
      std::reverse(locate(target, i), locate(target, i + elementSize));
  });
}

void setMemory(Thread& thread, Object*, Object* base, int64_t offset, int64_t bytes, int8_t value) {
  accessMemory(thread, base, [&] { std::memset(locate(base, offset), value, bytes); });
}

template <bool isStatic>
int64_t offsetOfReflected(Thread& thread, Object*, Object& reflected) {
  Field& field = fieldOf(&reflected);
  if (field.isStatic() == isStatic) return runtime::exposeOffset(thread, field);
  throwNew(thread, kIllegalArgument);
  return 0;
}

int64_t offsetOfNamed(Thread& thread, Object*, Class& holder, const std::string& name) {
  if (Field* field = holder.findField(name)) return runtime::exposeOffset(thread, *field);
  throwNew(thread, kInternalError, name);
  return 0;
}

int32_t arrayIndexScale(Thread& thread, Object*, Class& type) {
  if (!type.isArray()) throwNew(thread, kIllegalArgument, "not an array class");
  return type.elementSize;
}

int32_t loadAverage(Thread&, Object*, Array& averages, int32_t count) {
  return getloadavg(averages.data<double>(), count);
}

Object* allocateInstance(Thread& thread, Object*, Class& type) {
  if (type.isPrimitive())
    throwNew(thread, "java/lang/InstantiationException");
  else if (type.isArray() || type.flags.isAbstract())
    throwNew(thread, "java/lang/InstantiationException", type.externalName());
  else if (type.name == "java/lang/Class")
    throwNew(thread, "java/lang/IllegalAccessException", type.externalName());
  else
    return runtime::newInstance(thread, type);
  return nullptr;
}

} // namespace

void addUnsafeNatives(Natives& natives) {
  Natives::Builder unsafe = natives.of("jdk/internal/misc/Unsafe");
  addAtomics<int32_t>(unsafe, "Int");
  addAtomics<int64_t>(unsafe, "Long");
  addAtomics<Object*>(unsafe, "Reference");
  addAccessors<bool>(unsafe, "Boolean");
  addAccessors<int8_t>(unsafe, "Byte");
  addAccessors<int16_t>(unsafe, "Short");
  addAccessors<uint16_t>(unsafe, "Char");
  addAccessors<float>(unsafe, "Float");
  addAccessors<double>(unsafe, "Double");
  // A fault is thrown where no class can be loaded.
  unsafe
      .add("registerNatives",
           [](Thread& thread) { runtime::loadClass(thread, thread.engine().bootLoader(), kInternalError); })
      .ignore("loadFence")
      .ignore("storeFence")
      .add<fence>("fullFence")
      .add("allocateMemory0",
           [](Thread&, Object*, int64_t bytes) { return std::bit_cast<int64_t>(std::malloc(bytes)); })
      .add("reallocateMemory0", [](Thread&, Object*, void* memory,
                                   int64_t bytes) { return std::bit_cast<int64_t>(std::realloc(memory, bytes)); })
      .add("freeMemory0", [](Thread&, Object*, void* memory) { std::free(memory); })
      .add<setMemory>("setMemory0")
      .add<copyMemory>("copyMemory0")
      .add<copySwapMemory>("copySwapMemory0")
      .add<offsetOfReflected<false>>("objectFieldOffset0")
      .add<offsetOfNamed>("objectFieldOffset1")
      .add<offsetOfReflected<true>>("staticFieldOffset0")
      .add("staticFieldBase0", [](Thread&, Object*, Object& reflected) { return fieldOf(&reflected).holder; })
      .add("arrayBaseOffset0", [](Thread&) { return heap::kArrayElementsOffset; })
      .add<arrayIndexScale>("arrayIndexScale0")
      .add("shouldBeInitialized0", [](Thread&, Object*, Class& type) { return type.file && !type.isInitialized(); })
      .add("ensureClassInitialized0",
           [](Thread& thread, Object*, Class& type) { runtime::ensureInitialized(thread, type); })
      .add<allocateInstance>("allocateInstance")
      .add("throwException", [](Thread& thread, Object*, Object& exception) { thread.pendingException = &exception; })
      .add<loadAverage>("getLoadAverage0")
      .refuse("getUncompressedObject");
}

} // namespace hunch::jdk
