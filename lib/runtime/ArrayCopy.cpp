#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Objects.h"

#include <cstring>
#include <fmt/core.h>

namespace hunch::runtime {
namespace {

bool isWithin(const Array& array, int32_t index, int32_t count) {
  return index >= 0 && count <= array.length() - index;
}

bool isReferenceArray(const Class& type) { return type.kind == heap::ShapeKind::ReferenceArray; }

std::string_view elementName(const Class& arrayClass) {
  return isReferenceArray(arrayClass) ? "object array" : arrayClass.component->name;
}

/// Empty if elements of these kinds can be copied at all.
std::string describeKindMismatch(const Class& from, const Class& to) {
  if (!from.isArray()) return fmt::format("source type {} is not an array", from.externalName());
  if (!to.isArray()) return fmt::format("destination type {} is not an array", to.externalName());
  if (&from == &to || (isReferenceArray(from) && isReferenceArray(to))) return {};
  return fmt::format("type mismatch: can not copy {}[] into {}[]", elementName(from), elementName(to));
}

/// Empty if both ranges are in bounds.
std::string describeBadRange(const Array& source, int32_t sourceIndex, const Array& target, int32_t targetIndex,
                             int32_t count) {
  const auto outside = [&](std::string_view which, int64_t index, const Array& array) {
    return fmt::format("{} index {} out of bounds for {}[{}]", which, index, elementName(classOf(&array)),
                       array.length());
  };
  if (sourceIndex < 0) return outside("source", sourceIndex, source);
  if (targetIndex < 0) return outside("destination", targetIndex, target);
  if (count < 0) return fmt::format("length {} is negative", count);
  if (!isWithin(source, sourceIndex, count)) return outside("last source", int64_t{sourceIndex} + count, source);
  if (!isWithin(target, targetIndex, count)) return outside("last destination", int64_t{targetIndex} + count, target);
  return {};
}

std::string describeElementMismatch(const Class& from, const Class& to) {
  if (!to.isSubtypeOf(from))
    return fmt::format("type mismatch: can not copy {}[] into {}[]", from.externalName(), to.externalName());
  return fmt::format(
      "element type mismatch: can not cast one of the elements of {}[] to the type of the destination array, {}",
      from.externalName(), to.externalName());
}

bool fail(Thread& thread, std::string_view className, const std::string& reason) {
  throwNew(thread, className, "arraycopy: " + reason);
  return false;
}

/// Stops at an element that the target does not accept. The arrays have different classes, so they do not overlap.
bool copyChecked(heap::Heap& heap, Array& from, int32_t sourceIndex, Array& to, int32_t targetIndex, int32_t count) {
  const Class& wanted = *classOf(&to).component;
  const heap::ReferenceFormat format = heap.references();
  // Each slot is read once, and stored as it was read.
  const auto copy = [&]<class Stored>(Stored null, auto objectOf) {
    auto* sources = reinterpret_cast<Stored*>(from.slotOf(sourceIndex).address());
    auto* targets = reinterpret_cast<Stored*>(to.slotOf(targetIndex).address());
    const Class* accepted = &wanted;
    int32_t copied = 0;
#pragma clang loop unroll_count(4)
    for (; copied < count; ++copied) {
      const Stored element = std::atomic_ref(sources[copied]).load(std::memory_order_relaxed);
      if (element != null && &classOf(objectOf(element)) != accepted) [[unlikely]] {
        accepted = &classOf(objectOf(element));
        if (!accepted->isSubtypeOf(wanted)) break;
      }
      std::atomic_ref(targets[copied]).store(element, std::memory_order_relaxed);
    }
    return copied;
  };
  const auto expand = [=](uint32_t bits) { return format.expand(bits); };
  const int32_t copied =
      format.isCompressed ? copy(uint32_t(), expand) : copy(static_cast<Object*>(nullptr), std::identity());
  heap.markCards(to.slotOf(targetIndex), copied * format.slotBytes());
  return copied == count;
}

} // namespace

bool tryCopyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
                  int32_t count) {
  if (!source || !target) return false;
  const Class& type = classOf(source);
  if (!type.isArray() || !target->isArray()) return false;
  Array& from = *source->asArray();
  Array& to = *target->asArray();
  if (count < 0 || !isWithin(from, sourceIndex, count) || !isWithin(to, targetIndex, count)) return false;
  if (!type.isSubtypeOf(classOf(target)))
    return isReferenceArray(type) && isReferenceArray(classOf(target)) &&
           copyChecked(thread.engine().heap(), from, sourceIndex, to, targetIndex, count);

  const size_t size = type.elementSize;
  char* const sources = from.data<char>() + (sourceIndex * size);
  char* const targets = to.data<char>() + (targetIndex * size);
  if (isReferenceArray(type))
    thread.engine().heap().copyReferences(heap::HeapSlot(targets), heap::HeapSlot(sources), count * size);
  else
    moveElements(targets, sources, count * size);
  return true;
}

bool copyArray(Thread& thread, Object* source, int32_t sourceIndex, Object* target, int32_t targetIndex,
               int32_t count) {
  if (tryCopyArray(thread, source, sourceIndex, target, targetIndex, count)) [[likely]]
    return true;
  if (!source || !target) {
    throwNullPointer(thread);
    return false;
  }
  if (const std::string reason = describeKindMismatch(classOf(source), classOf(target)); !reason.empty())
    return fail(thread, "java/lang/ArrayStoreException", reason);
  Array& from = *source->asArray();
  Array& to = *target->asArray();
  if (const std::string reason = describeBadRange(from, sourceIndex, to, targetIndex, count); !reason.empty())
    return fail(thread, "java/lang/ArrayIndexOutOfBoundsException", reason);
  return fail(thread, "java/lang/ArrayStoreException",
              describeElementMismatch(*classOf(source).component, *classOf(target).component));
}

} // namespace hunch::runtime
