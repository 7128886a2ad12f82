#pragma once

#include "heap/HeapSlot.h"
#include <cstdint>
#include <span>

namespace hunch::heap {

class RootGroup;

enum class ShapeKind : uint8_t { Instance, PrimitiveArray, ReferenceArray };

/// How an instance holds its referent, as in java.lang.ref. Ordinary objects have None.
enum class ReferenceStrength : uint8_t { None, Soft, Weak, Final, Phantom };

/// All that the collector knows about a class. A header holds a shape's address in 32 bits, so shapes must come from a
/// MetadataArena.
struct Shape {
  ShapeKind kind = ShapeKind::Instance;
  ReferenceStrength referenceStrength = ReferenceStrength::None;
  /// Arrays: the bytes in one element.
  uint8_t elementSize = 0;
  /// Instances: the size with the header, a multiple of kObjectAlignment.
  uint32_t instanceSize = 0;
  /// Instances: the offsets of the strong reference fields, inherited ones included. The referent is NOT among them.
  std::span<const uint32_t> referenceOffsets;
  /// With a reference strength: the offset of the referent.
  uint32_t referentOffset = 0;
  /// With strength Final: the offset of a strong field (Reference.next) that is null until the reference is delivered.
  /// The collector then points it at the reference itself, and from there on treats the referent as strong.
  uint32_t deliveredOffset = 0;

  /// If not 0, each instance holds at this offset the address of a group that it keeps alive, or null.
  uint32_t groupOffset = 0;
  /// The group that every instance keeps alive, or null.
  RootGroup* group = nullptr;
  /// That of the heap in which the instances live.
  const ReferenceFormat* references = nullptr;

  bool isArray() const { return kind != ShapeKind::Instance; }
};

} // namespace hunch::heap
