#include "jdk/classes/Annotations.h"

#include "bytecode/ClassFile.h"
#include "jdk/Upcalls.h"
#include "jdk/classes/ClassData.h"

#include <fmt/format.h>

namespace hunch::jdk {

namespace {

using bytecode::ConstantPool;
using bytecode::ConstantTag;

const ConstantPool& firstPoolOf(const Class& type) {
  const runtime::Revision* first = type.revision;
  while (first->previous) first = first->previous;
  return first->file->pool;
}

/// Empty for a constant that no annotation can have.
std::string keyOf(const ConstantPool& pool, uint16_t index) {
  const auto withTag = [&](auto value) { return fmt::format("{} {}", static_cast<int>(pool.tag(index)), value); };
  switch (pool.tag(index)) {
  case ConstantTag::Utf8: return withTag(pool.utf8(index));
  case ConstantTag::Integer:
  case ConstantTag::Float: return withTag(pool.intValue(index));
  case ConstantTag::Long:
  case ConstantTag::Double: return withTag(pool.longValue(index));
  default: return {};
  }
}

} // namespace

Array* newAnnotationBytes(Thread& thread, const runtime::Revision& from, bytecode::ByteSpan attribute,
                          AnnotationFormat format) {
  Array* bytes = newByteArrayOrNull(thread, attribute);
  if (!bytes || !from.previous) return bytes;
  const ConstantPool& pool = from.file->pool;
  const ConstantPool& first = firstPoolOf(*from.holder);
  ClassData& data = ClassData::of(*from.holder);
  const std::scoped_lock lock(data.mutex);
  bytecode::renumberConstants(bytes->elements<uint8_t>(), format, [&](uint16_t index) -> uint16_t {
    const std::string key = keyOf(pool, index);
    if (key == keyOf(first, index) && !key.empty()) return index;
    const auto [place, isNew] = data.placeOfConstant.try_emplace(key, data.laterConstants.size());
    if (isNew) data.laterConstants.push_back({&pool, index});
    // No constant has the index 0, so reflection reports an annotation that finds no room.
    const size_t renumbered = first.size() + place->second;
    return renumbered <= UINT16_MAX ? renumbered : 0;
  });
  return bytes;
}

PooledConstant findAnnotationConstant(Class& type, uint32_t index) {
  const ConstantPool& first = firstPoolOf(type);
  if (index < first.size() || !type.revision->previous) return {&first, index};
  ClassData& data = ClassData::of(type);
  const std::scoped_lock lock(data.mutex);
  return index - first.size() < data.laterConstants.size() ? data.laterConstants[index - first.size()]
                                                           : PooledConstant{&first, index};
}

} // namespace hunch::jdk
