#include "runtime/classes/FieldLayout.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Metadata.h"
#include "runtime/classes/MetadataOwner.h"

namespace hunch::runtime {
namespace {

void declareFields(Class& type) {
  const auto injected = type.engine->platform().injectedFields(*type.loader, type.name);
  type.fields = constructArray<Field>(type.metadata(), type.file->fields.size() + injected.size());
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

constexpr uint32_t kWord = 8;

uint32_t sizeOf(const Field& field) { return bytesInHeap(field.type, *field.holder->references); }

/// The bytes of an instance that the header and the fields placed so far take.
class Occupancy {
public:
  explicit Occupancy(const Class* super) : isTaken_(heap::kHeaderSize, true) {
    for (const Class* ancestor = super; ancestor; ancestor = ancestor->super)
      for (const Field& field : ancestor->fields)
        if (!field.isStatic()) take(field.offset, sizeOf(field));
  }

  /// Takes the first aligned gap of that size, and returns its offset.
  uint32_t takeFirst(uint32_t size) {
    for (uint32_t& place = searched_[size];; place += size) {
      // The halves of the first word are tried in reverse, so that its first field is at 12, where HotSpot has it.
      const uint32_t offset = size < kWord && place / kWord == heap::kHeaderSize / kWord ? place ^ 4 : place;
      if (!isFree(offset, size)) continue;
      take(offset, size);
      return offset;
    }
  }

  /// Leaves the gaps so far unused, and so many bytes more.
  void pad(uint32_t bytes) { isTaken_.assign(end() + bytes, true); }

  uint32_t end() const { return isTaken_.size(); }

private:
  bool isFree(uint32_t offset, uint32_t size) const {
    for (uint32_t byte = offset; byte < std::min(offset + size, end()); ++byte)
      if (isTaken_[byte]) return false;
    return true;
  }

  void take(uint32_t offset, uint32_t size) {
    isTaken_.resize(std::max(end(), offset + size));
    std::fill_n(isTaken_.begin() + offset, size, true);
  }

  std::vector<bool> isTaken_;
  uint32_t searched_[kWord + 1] = {}; ///< By size: no gap of that size lies before it.
};

/// The JDK's library asks for a cache line of their own for fields that several threads write.
bool isContended(const Field& field) {
  constexpr std::string_view kContended = "Ljdk/internal/vm/annotation/Contended;";
  const Class& type = *field.holder;
  return type.loader->isBoot() && field.info &&
         (type.file->hasAnnotation(*type.file, kContended) || type.file->hasAnnotation(*field.info, kContended));
}

/// Numbers smaller than a word come first, the largest of them leading, and then references, longs and doubles.
///
/// So as on HotSpot, the offset of a class's only boolean does not depend on its wider fields. Lombok and others rely
/// on that: they take the offset of a field that reflection hides from a stand-in class of their own.
void placeInstanceFields(Class& type) {
  std::vector<Field*> fields;
  for (Field& field : type.fields)
    if (!field.isStatic()) fields.push_back(&field);
  std::ranges::sort(fields, {}, [](const Field* field) {
    const uint32_t size = field->type == BasicType::Reference ? kWord : sizeOf(*field);
    return std::tuple(isContended(*field), size == kWord, kWord - size, field->type != BasicType::Reference, field);
  });

  std::vector<uint32_t> references;
  if (type.super) references.assign(type.super->referenceOffsets.begin(), type.super->referenceOffsets.end());
  if (type.super) type.groupOffset = type.super->groupOffset;
  Occupancy occupancy(type.super);
  constexpr uint32_t kPadding = 128; // Processors fetch cache lines in pairs.
  bool isPadded = false;
  for (Field* field : fields) {
    if (isContended(*field) && !std::exchange(isPadded, true)) occupancy.pad(kPadding);
    field->offset = occupancy.takeFirst(sizeOf(*field));
    if (field->type == BasicType::Reference) references.push_back(field->offset);
    if (!field->info && field->name == kOwnerField.name) type.groupOffset = field->offset;
  }
  if (isPadded) occupancy.pad(kPadding);
  type.instanceSize = heap::alignObjectSize(occupancy.end());
  type.referenceOffsets = copyToArena(type.metadata(), references);
}

Value numberAt(const bytecode::ConstantPool& pool, uint32_t index, BasicType type) {
  // A float or a double has the same bits in the pool as an int or a long.
  return bytecode::slotCount(type) == 2 ? Value(pool.longValue(index)) : Value(pool.intValue(index));
}

/// Each static takes a word. One that holds a reference is a root.
void placeStatics(Class& type) {
  for (Field& field : type.fields) {
    if (!field.isStatic()) continue;
    if (field.type == BasicType::Reference) {
      field.offset = reinterpret_cast<intptr_t>(type.owner->addRoot(nullptr).address());
      continue;
    }
    field.offset = reinterpret_cast<intptr_t>(type.metadata().create<uint64_t>());
    if (const uint16_t constant = field.info->constantValue; constant != 0)
      field.store(nullptr, numberAt(type.file->pool, constant, field.type));
  }
}

} // namespace

void layOutFields(Class& type) {
  declareFields(type);
  placeInstanceFields(type);
  placeStatics(type);
}

} // namespace hunch::runtime
