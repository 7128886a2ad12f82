#pragma once

#include "heap/Shape.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <ranges>
#include <span>
#include <type_traits>

namespace hunch::heap {

inline constexpr size_t kObjectAlignment = 8;

inline constexpr int32_t kMarkOffset = 0;
inline constexpr int32_t kShapeOffset = 4;
inline constexpr int32_t kHeaderSize = 8;
inline constexpr int32_t kArrayLengthOffset = 8;
inline constexpr int32_t kArrayElementsOffset = 16;

// The mark word, from its lowest bit: lock state (2), age (4), identity hash (26). A fresh object's is 0.
inline constexpr uint32_t kLockMask = 0b11;
inline constexpr uint32_t kUnlocked = 0b00;
inline constexpr uint32_t kThinLocked = 0b01;
inline constexpr uint32_t kInflated = 0b10;
inline constexpr uint32_t kForwarded = 0b11; ///< Only during a collection: the header is then the address of the copy.
inline constexpr uint32_t kAgeShift = 2;
inline constexpr uint32_t kMaxAge = 15;
inline constexpr uint32_t kAgeMask = kMaxAge << kAgeShift;
inline constexpr uint32_t kHashShift = 6;

constexpr size_t alignObjectSize(size_t bytes) { return (bytes + kObjectAlignment - 1) & ~(kObjectAlignment - 1); }

constexpr size_t arraySize(size_t elementSize, int32_t length) {
  return alignObjectSize(kArrayElementsOffset + (elementSize * static_cast<size_t>(length)));
}

/// The eight bytes that start a fresh object of this shape.
inline uint64_t freshHeader(const Shape& shape) { return reinterpret_cast<uintptr_t>(&shape) << 32; }

inline const Shape& shapeIn(uint64_t header) { return *reinterpret_cast<const Shape*>(header >> 32); }

class Array;

/// What a field or an element may be read as directly. A reference may not, since its slot may be compressed.
template <class T>
concept StoredPlainly = !std::is_convertible_v<T, const Object*>;

/// A guest object. A pointer to one goes stale at the next collection, unless it sits in a root.
class alignas(kObjectAlignment) Object {
public:
  Object() = delete;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  Shape* shape() const { return reinterpret_cast<Shape*>(static_cast<uintptr_t>(shape_)); }
  bool isArray() const { return shape()->isArray(); }
  Array* asArray() { return reinterpret_cast<Array*>(this); }
  const Array* asArray() const { return reinterpret_cast<const Array*>(this); }
  size_t size() const { return sizeAs(*shape()); }
  /// The same without reading the header, which another of the collector's threads may be overwriting.
  size_t sizeAs(const Shape& layout) const;

  /// Threads share the mark word: change it by compare-and-swap, and keep the other bits.
  std::atomic_ref<uint32_t> mark() { return std::atomic_ref(mark_); }

  /// The identity hash, or 0 if there is none yet.
  uint32_t hash() { return mark().load(std::memory_order_relaxed) >> kHashShift; }

  /// Gives the object a hash made from `random`, unless it has one. Returns the object's hash, which is never 0.
  uint32_t ensureHash(uint32_t random) {
    const uint32_t bits = (random << kHashShift) != 0 ? random << kHashShift : 1U << kHashShift;
    uint32_t seen = mark().load(std::memory_order_relaxed);
    while ((seen >> kHashShift) == 0)
      if (mark().compare_exchange_weak(seen, seen | bits)) return bits >> kHashShift;
    return seen >> kHashShift;
  }

  /// Mark word and shape as one word, for allocation and the collector.
  uint64_t header() const { return *reinterpret_cast<const uint64_t*>(this); }
  void setHeader(uint64_t header) { *reinterpret_cast<uint64_t*>(this) = header; }

  std::atomic_ref<uint64_t> sharedHeader() { return std::atomic_ref(*reinterpret_cast<uint64_t*>(this)); }

  char* address() { return reinterpret_cast<char*>(this); }
  const char* address() const { return reinterpret_cast<const char*>(this); }

  /// The field `offset` bytes from the start of the object.
  template <StoredPlainly T>
  T& field(size_t offset) {
    return *reinterpret_cast<T*>(address() + offset);
  }
  template <StoredPlainly T>
  const T& field(size_t offset) const {
    return *reinterpret_cast<const T*>(address() + offset);
  }

  /// Write to it through Heap::storeReference.
  HeapSlot slotAt(size_t offset) const { return HeapSlot(const_cast<char*>(address()) + offset); }
  Object* loadReference(size_t offset) const { return shape()->references->load(slotAt(offset)); }

private:
  uint32_t mark_;
  uint32_t shape_;
};

class Array : public Object {
public:
  int32_t length() const { return length_; }
  void initializeLength(int32_t length) { length_ = length; }

  size_t offsetOf(int32_t index) const {
    return kArrayElementsOffset + (shape()->elementSize * static_cast<size_t>(index));
  }

  // For an array of references.
  HeapSlot slotOf(int32_t index) const { return slotAt(offsetOf(index)); }
  Object* referenceAt(int32_t index) const { return loadReference(offsetOf(index)); }
  auto references() const {
    return std::views::iota(0, length_) | std::views::transform([this](int32_t index) { return referenceAt(index); });
  }

  // For an array of numbers.
  template <StoredPlainly T>
  T* data() {
    return &field<T>(kArrayElementsOffset);
  }
  template <StoredPlainly T>
  const T* data() const {
    return &field<T>(kArrayElementsOffset);
  }
  template <StoredPlainly T>
  T& at(int32_t index) {
    return data<T>()[index];
  }
  template <StoredPlainly T>
  const T& at(int32_t index) const {
    return data<T>()[index];
  }
  template <StoredPlainly T>
  std::span<T> elements() {
    return {data<T>(), static_cast<size_t>(length_)};
  }

private:
  int32_t length_;
};

static_assert(sizeof(Object) == kHeaderSize && sizeof(Array) == kArrayElementsOffset);

inline size_t Object::sizeAs(const Shape& layout) const {
  return layout.isArray() ? arraySize(layout.elementSize, asArray()->length()) : layout.instanceSize;
}

} // namespace hunch::heap
