#include "runtime/Objects.h"

#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Platform.h"
#include "runtime/classes/Classes.h"

namespace hunch::runtime {
namespace {

constexpr int32_t kMaxArrayLength = INT32_MAX - 2;

Object* allocateInstance(Thread& thread, const Class& type) {
  const Handle keepsClass(thread, type.mirror());
  Object* object = thread.engine().heap().allocateInstance(thread.buffer, type);
  if (!object) throwOutOfMemory(thread);
  return object;
}

Array* fillDimensions(Thread& thread, Class& arrayClass, std::span<const int32_t> lengths) {
  const Handle array(thread, newArray(thread, arrayClass, lengths.front()));
  for (int32_t i = 0; array && lengths.size() > 1 && i < lengths.front(); ++i) {
    Array* element = fillDimensions(thread, *arrayClass.component, lengths.subspan(1));
    if (!element) return nullptr;
    thread.engine().heap().storeReference(array.array()->slotOf(i), element);
  }
  return array.array();
}

} // namespace

Object* registerIfFinalizable(Thread& thread, Object* object) {
  if (!classOf(object).hasFinalizer) return object;
  const Handle kept(thread, object);
  thread.engine().platform().registerFinalizer(thread, object);
  return thread.hasException() ? nullptr : kept.get();
}

Object* newInstance(Thread& thread, Class& type) {
  if (type.flags.hasAny(bytecode::kAccAbstract | bytecode::kAccInterface)) [[unlikely]] {
    throwNew(thread, "java/lang/InstantiationError", type.externalName());
    return nullptr;
  }
  if (!ensureInitialized(thread, type)) return nullptr;
  return allocateInstance(thread, type);
}

Array* newArray(Thread& thread, Class& arrayClass, int32_t length) {
  if (length < 0 || length > kMaxArrayLength) [[unlikely]] {
    if (length < 0)
      throwNegativeArraySize(thread, length);
    else
      throwOutOfMemory(thread, "Requested array size exceeds VM limit");
    return nullptr;
  }
  const Handle keepsClass(thread, arrayClass.mirror());
  Array* array = thread.engine().heap().allocateArray(thread.buffer, arrayClass, length);
  if (!array) throwOutOfMemory(thread);
  return array;
}

Array* newMultiArray(Thread& thread, Class& arrayClass, std::span<const int32_t> lengths) {
  for (const int32_t length : lengths) {
    if (length >= 0) continue;
    throwNegativeArraySize(thread, length);
    return nullptr;
  }
  return fillDimensions(thread, arrayClass, lengths);
}

void storeValue(Object& holder, size_t offset, BasicType type, Value value) {
  if (type == BasicType::Reference)
    classOf(&holder).engine->heap().storeReference(&holder, offset, value.asObject());
  else
    storeValue(holder.address() + offset, type, value);
}

Object* cloneObject(Thread& thread, Object* object) {
  const Handle original(thread, object);
  Class& type = classOf(object);
  if (type.isArray()) {
    const int32_t length = original.array()->length();
    Array* copy = newArray(thread, type, length);
    if (copy) tryCopyArray(thread, original, 0, copy, 0, length);
    return copy;
  }

  Object* copy = allocateInstance(thread, type);
  if (!copy) return nullptr;
  // Word by word, so that a racing write cannot tear a reference.
  for (size_t offset = heap::kHeaderSize; offset < type.instanceSize; offset += sizeof(uint64_t))
    copy->field<uint64_t>(offset) = std::atomic_ref(original->field<uint64_t>(offset)).load(std::memory_order_relaxed);
  if (type.instanceSize >= heap::kLargeObjectBytes)
    for (const uint32_t offset : type.referenceOffsets) thread.engine().heap().markCard(copy->slotAt(offset));
  return registerIfFinalizable(thread, copy);
}

} // namespace hunch::runtime
