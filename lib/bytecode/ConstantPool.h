#pragma once

#include "bytecode/Bytes.h"

#include <bit>
#include <string_view>

namespace hunch::bytecode {

enum class ConstantTag : uint8_t {
  Invalid = 0, ///< Index 0, the index after a long or a double, and any index out of range.
  Utf8 = 1,
  Integer = 3,
  Float = 4,
  Long = 5,
  Double = 6,
  Class = 7,
  String = 8,
  Fieldref = 9,
  Methodref = 10,
  InterfaceMethodref = 11,
  NameAndType = 12,
  MethodHandle = 15,
  MethodType = 16,
  Dynamic = 17,
  InvokeDynamic = 18,
};

enum class ReferenceKind : uint8_t {
  GetField = 1,
  GetStatic,
  PutField,
  PutStatic,
  InvokeVirtual,
  InvokeStatic,
  InvokeSpecial,
  NewInvokeSpecial,
  InvokeInterface,
};

struct NameAndType {
  std::string_view name;
  std::string_view descriptor;
};

struct MemberRef {
  uint16_t classIndex = 0;
  std::string_view className;
  std::string_view name;
  std::string_view descriptor;
};

struct MethodHandleRef {
  ReferenceKind kind;
  uint16_t memberIndex;
};

/// A Dynamic or InvokeDynamic constant.
struct DynamicRef {
  uint16_t bootstrapIndex = 0; ///< Into ClassFile::bootstrapMethods.
  std::string_view name;
  std::string_view descriptor;
};

/// A view of the constants in a class file's bytes. Each accessor but tag() needs an index with the matching tag; the
/// reader has checked the indices that constants hold. All text is modified UTF-8, with no terminator.
class ConstantPool {
public:
  ConstantPool() = default;
  /// `offsets` locates each constant's tag in `bytes`, and is 0 for an index that holds none.
  ConstantPool(const uint8_t* bytes, std::vector<uint32_t> offsets) : bytes_(bytes), offsets_(std::move(offsets)) {}

  /// One more than the highest index.
  uint32_t size() const { return static_cast<uint32_t>(offsets_.size()); }
  ConstantTag tag(uint32_t i) const {
    return i < size() && offsets_[i] != 0 ? ConstantTag{bytes_[offsets_[i]]} : ConstantTag::Invalid;
  }

  std::string_view utf8(uint32_t i) const { return {reinterpret_cast<const char*>(body(i) + 2), first(i)}; }
  int32_t intValue(uint32_t i) const { return readS4(body(i)); }
  float floatValue(uint32_t i) const { return std::bit_cast<float>(readU4(body(i))); }
  int64_t longValue(uint32_t i) const { return static_cast<int64_t>(readU8(body(i))); }
  double doubleValue(uint32_t i) const { return std::bit_cast<double>(readU8(body(i))); }
  std::string_view className(uint32_t i) const { return utf8(first(i)); }
  std::string_view string(uint32_t i) const { return utf8(first(i)); }
  std::string_view methodType(uint32_t i) const { return utf8(first(i)); }
  NameAndType nameAndType(uint32_t i) const { return {utf8(first(i)), utf8(second(i))}; }
  MethodHandleRef methodHandle(uint32_t i) const { return {ReferenceKind{*body(i)}, readU2(body(i) + 1)}; }

  /// A Fieldref, Methodref or InterfaceMethodref.
  MemberRef memberRef(uint32_t i) const {
    const NameAndType member = nameAndType(second(i));
    return {first(i), className(first(i)), member.name, member.descriptor};
  }
  DynamicRef dynamic(uint32_t i) const {
    const NameAndType member = nameAndType(second(i));
    return {first(i), member.name, member.descriptor};
  }

  /// The descriptor of a member reference, a Dynamic or an InvokeDynamic.
  std::string_view descriptorOf(uint32_t i) const { return utf8(second(second(i))); }

  /// The descriptor of the value that `ldc` pushes; empty if the constant is not loadable.
  std::string_view loadableDescriptor(uint32_t i) const;

  /// The raw 16-bit fields of a constant that refers to others.
  uint16_t first(uint32_t i) const { return readU2(body(i)); }
  uint16_t second(uint32_t i) const { return readU2(body(i) + 2); }

private:
  const uint8_t* body(uint32_t i) const { return bytes_ + offsets_[i] + 1; }

  const uint8_t* bytes_ = nullptr;
  std::vector<uint32_t> offsets_;
};

} // namespace hunch::bytecode
