#include "runtime/FieldLayout.h"

#include "bytecode/ClassFile.h"
#include "runtime/ClassLoader.h"
#include "runtime/ClassRegistry.h"
#include "runtime/Engine.h"
#include "runtime/Metadata.h"
#include "runtime/Platform.h"

namespace hunch::runtime {
namespace {

void declareFields(Class& type) {
  const auto injected = type.engine->platform().injectedFields(*type.loader, type.name);
  type.fields = constructArray<Field>(type.engine->metadata(), type.file->fields.size() + injected.size());
  auto next = type.fields.begin();
  for (const bytecode::FieldInfo& info : type.file->fields)
    *next++ = {&type, &info, info.name, info.descriptor, info.flags, bytecode::basicTypeOf(info.descriptor)};
  constexpr bytecode::AccessFlags kInjectedFlags = {bytecode::kAccPrivate | bytecode::kAccSynthetic};
  for (const auto& [name, descriptor] : injected)
    *next++ = {&type, nullptr, name, descriptor, kInjectedFlags, bytecode::basicTypeOf(descriptor)};
  // The VM writes the library's fields directly.
  for (Field& field : type.fields)
    if (field.flags.isVolatile() || (type.loader->isBoot() && !field.flags.isFinal())) field.isUnchanged.withdraw();
}

/// At each offset takes the largest field that is aligned there, so small fields fill the superclass's padding.
void placeInstanceFields(Class& type) {
  std::vector<Field*> unplaced;
  for (Field& field : type.fields)
    if (!field.isStatic()) unplaced.push_back(&field);
  const auto rank = [](const Field* field) {
    return (2 * bytecode::sizeInBytes(field->type)) + (field->type == BasicType::Reference ? 1 : 0);
  };
  // In reverse, since fields are taken from the back.
  std::ranges::sort(unplaced,
                    [&](const Field* a, const Field* b) { return rank(a) != rank(b) ? rank(a) < rank(b) : a > b; });

  std::vector<uint32_t> references;
  if (type.super) references.assign(type.super->referenceOffsets.begin(), type.super->referenceOffsets.end());
  uint32_t offset = type.super ? type.super->fieldsEnd : heap::kHeaderSize;
  while (!unplaced.empty()) {
    const auto fitting = std::find_if(unplaced.rbegin(), unplaced.rend(), [&](const Field* field) {
      return offset % bytecode::sizeInBytes(field->type) == 0;
    });
    if (fitting == unplaced.rend()) {
      ++offset;
      continue;
    }
    Field& field = **fitting;
    unplaced.erase(std::next(fitting).base());
    field.offset = offset;
    if (field.type == BasicType::Reference) references.push_back(offset);
    offset += bytecode::sizeInBytes(field.type);
  }
  type.fieldsEnd = offset;
  type.instanceSize = heap::alignObjectSize(offset);
  type.referenceOffsets = copyToArena(type.engine->metadata(), references);
}

Value numberAt(const bytecode::ConstantPool& pool, uint32_t index, BasicType type) {
  // A float or a double has the same bits in the pool as an int or a long.
  return bytecode::slotCount(type) == 2 ? Value(pool.longValue(index)) : Value(pool.intValue(index));
}

/// Each static takes a word, with the references first.
void placeStatics(Class& type) {
  const auto count = static_cast<size_t>(std::ranges::count_if(type.fields, &Field::isStatic));
  const std::span<Object*> words = constructArray<Object*>(type.engine->metadata(), count);
  size_t references = 0;
  size_t firstNumber = count;
  for (Field& field : type.fields) {
    if (!field.isStatic()) continue;
    const bool isReference = field.type == BasicType::Reference;
    field.offset = reinterpret_cast<intptr_t>(&words[isReference ? references++ : --firstNumber]);
    if (const uint16_t constant = field.info->constantValue; constant != 0 && !isReference)
      storeValueWithoutBarrier(field.staticAddress(), field.type, numberAt(type.file->pool, constant, field.type));
  }
  if (references != 0) type.engine->classes().addStatics(words.first(references));
}

} // namespace

void layOutFields(Class& type) {
  declareFields(type);
  placeInstanceFields(type);
  placeStatics(type);
}

} // namespace hunch::runtime
