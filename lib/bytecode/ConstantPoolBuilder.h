#pragma once

#include "bytecode/ConstantPool.h"
#include "support/Error.h"

#include <unordered_map>

namespace hunch::bytecode {

/// Collects constants, each once. Text is modified UTF-8. Past a limit of the format, indices are 0 and write() fails.
class ConstantPoolBuilder {
public:
  ConstantPoolBuilder() = default;

  /// For a second pass that adds the same constants in the same order: those that got the indices `first` in the first
  /// pass, each of one slot, come first in this one, within the reach of `ldc`.
  explicit ConstantPoolBuilder(std::vector<uint16_t> first);

  uint16_t utf8(std::string_view text);
  uint16_t intValue(int32_t value) { return number(ConstantTag::Integer, static_cast<uint32_t>(value)); }
  uint16_t floatValue(float value) { return number(ConstantTag::Float, std::bit_cast<uint32_t>(value)); }
  uint16_t longValue(int64_t value) { return number(ConstantTag::Long, static_cast<uint64_t>(value)); }
  uint16_t doubleValue(double value) { return number(ConstantTag::Double, std::bit_cast<uint64_t>(value)); }
  uint16_t className(std::string_view name) { return link(ConstantTag::Class, {utf8(name)}); }
  uint16_t string(std::string_view text) { return link(ConstantTag::String, {utf8(text)}); }
  uint16_t methodType(std::string_view descriptor) { return link(ConstantTag::MethodType, {utf8(descriptor)}); }
  uint16_t nameAndType(std::string_view name, std::string_view descriptor) {
    return link(ConstantTag::NameAndType, {utf8(name), utf8(descriptor)});
  }
  /// `tag` is Fieldref, Methodref or InterfaceMethodref.
  uint16_t memberRef(ConstantTag tag, std::string_view owner, std::string_view name, std::string_view descriptor) {
    return link(tag, {className(owner), nameAndType(name, descriptor)});
  }
  /// `tag` is Dynamic or InvokeDynamic.
  uint16_t dynamic(ConstantTag tag, uint16_t bootstrapIndex, std::string_view name, std::string_view descriptor) {
    return link(tag, {bootstrapIndex, nameAndType(name, descriptor)});
  }
  uint16_t methodHandle(ReferenceKind kind, uint16_t member);

  /// Appends the pool, with its count, to a class file. The view that it returns lasts until `out` next grows.
  Expected<ConstantPool> write(std::vector<uint8_t>& out) const;

private:
  uint16_t number(ConstantTag tag, uint64_t bits);
  uint16_t link(ConstantTag tag, std::initializer_list<uint16_t> fields);
  uint16_t add(ConstantTag tag, ByteSpan body);

  std::unordered_map<std::string, uint16_t> indices_; ///< By the constant's encoding.
  std::vector<uint16_t> first_;                       ///< Sorted.
  uint32_t size_ = 1;
  std::optional<Error> error_;
};

} // namespace hunch::bytecode
