#pragma once

#include "bytecode/Descriptor.h"
#include "heap/Object.h"
#include "heap/Root.h"

#include <bit>
#include <cstdint>

namespace hunch::runtime {

using bytecode::BasicType;
using heap::Array;
using heap::Object;
using heap::Root;

/// One local, operand, argument or result. A 32-bit value sits in the low half, and the high half is then arbitrary.
class Value {
public:
  Value() = default;
  constexpr Value(int32_t value) : bits_(static_cast<uint32_t>(value)) {}
  constexpr Value(int64_t value) : bits_(static_cast<uint64_t>(value)) {}
  constexpr Value(float value) : bits_(std::bit_cast<uint32_t>(value)) {}
  constexpr Value(double value) : bits_(std::bit_cast<uint64_t>(value)) {}
  Value(Object* object) : bits_(reinterpret_cast<uintptr_t>(object)) {}
  constexpr Value(std::nullptr_t) : bits_(0) {}

  static constexpr Value fromBits(uint64_t bits) { return static_cast<int64_t>(bits); }

  constexpr uint64_t bits() const { return bits_; }
  constexpr int32_t asInt() const { return static_cast<int32_t>(bits_); }
  constexpr int64_t asLong() const { return static_cast<int64_t>(bits_); }
  constexpr float asFloat() const { return std::bit_cast<float>(asInt()); }
  constexpr double asDouble() const { return std::bit_cast<double>(bits_); }
  Object* asObject() const { return reinterpret_cast<Object*>(bits_); }
  Array* asArray() const { return reinterpret_cast<Array*>(bits_); }

  /// This value's storage, for the collector.
  Root asRoot() { return Root(reinterpret_cast<Object**>(&bits_)); }

private:
  uint64_t bits_;
};

/// The bytes that a field or an element of this type takes in the heap.
inline uint32_t bytesInHeap(BasicType type, const heap::ReferenceFormat& references) {
  return type == BasicType::Reference ? references.slotBytes() : bytecode::sizeInBytes(type);
}

/// Reads a number anywhere, or a reference in a root. What is narrower than an int is widened to one.
inline Value loadValue(const void* address, BasicType type) {
  switch (type) {
  case BasicType::Boolean: return int32_t{*static_cast<const uint8_t*>(address)};
  case BasicType::Byte: return int32_t{*static_cast<const int8_t*>(address)};
  case BasicType::Char: return int32_t{*static_cast<const uint16_t*>(address)};
  case BasicType::Short: return int32_t{*static_cast<const int16_t*>(address)};
  case BasicType::Int:
  case BasicType::Float: return *static_cast<const int32_t*>(address);
  default: return *static_cast<const int64_t*>(address);
  }
}

/// Reads a field or an element of any type.
inline Value loadValue(const Object& holder, size_t offset, BasicType type) {
  return type == BasicType::Reference ? holder.loadReference(offset) : loadValue(holder.address() + offset, type);
}

/// Writes a number anywhere, or a reference into a root. Objects.h has the one for any field or element.
inline void storeValue(void* address, BasicType type, Value value) {
  switch (type) {
  case BasicType::Boolean: *static_cast<uint8_t*>(address) = value.asInt() & 1; break;
  case BasicType::Byte: *static_cast<uint8_t*>(address) = value.asInt(); break;
  case BasicType::Char:
  case BasicType::Short: *static_cast<uint16_t*>(address) = value.asInt(); break;
  case BasicType::Int:
  case BasicType::Float: *static_cast<int32_t*>(address) = value.asInt(); break;
  default: *static_cast<int64_t*>(address) = value.asLong();
  }
}

/// Cuts an int down to a narrower type, as a store or a return does. Other types pass unchanged.
constexpr Value narrow(Value value, BasicType type) {
  switch (type) {
  case BasicType::Boolean: return value.asInt() & 1;
  case BasicType::Byte: return int32_t{static_cast<int8_t>(value.asInt())};
  case BasicType::Char: return int32_t{static_cast<uint16_t>(value.asInt())};
  case BasicType::Short: return int32_t{static_cast<int16_t>(value.asInt())};
  default: return value;
  }
}

} // namespace hunch::runtime
