#pragma once

#include "codegen/Vocabulary.h"

#include <cstdint>

// What describes an access to memory, beside its address. The emitters and the lowered IR share these.

namespace hunch::codegen {

/// The form that a value has in memory. A load widens one of the first four to an int, and a U32 to a long.
enum class Storage : uint8_t { U8, S8, U16, S16, I32, U32, I64, F32, F64, Reference, Compressed };

/// For a reference, the full pointer.
constexpr Storage storageOf(BasicType type) {
  switch (type) {
  case BasicType::Boolean: return Storage::U8;
  case BasicType::Byte: return Storage::S8;
  case BasicType::Char: return Storage::U16;
  case BasicType::Short: return Storage::S16;
  case BasicType::Int: return Storage::I32;
  case BasicType::Float: return Storage::F32;
  case BasicType::Double: return Storage::F64;
  case BasicType::Reference: return Storage::Reference;
  case BasicType::Long:
  case BasicType::Void: break;
  }
  return Storage::I64;
}

constexpr unsigned bytesOf(Storage storage) {
  switch (storage) {
  case Storage::U8:
  case Storage::S8: return 1;
  case Storage::U16:
  case Storage::S16: return 2;
  case Storage::I32:
  case Storage::U32:
  case Storage::F32:
  case Storage::Compressed: return 4;
  case Storage::I64:
  case Storage::F64:
  case Storage::Reference: break;
  }
  return 8;
}

/// A part of memory. Two different regions never overlap, unless one of them is Anywhere.
struct Region {
  enum class Kind : uint8_t {
    Anywhere,
    Constant, ///< It never changes once code can reach it.
    Thread,
    Header,
    Length, ///< That of an array, which is never negative.
    Cards,
    SharedBoxes,
    Field,
    Elements,
    Native, ///< What a program reaches by address alone.
  };

  static Region of(const Field& field) { return {Kind::Field, BasicType::Void, &field}; }
  static Region elementsOf(BasicType type) { return {Kind::Elements, type}; }

  Kind kind = Kind::Anywhere;
  BasicType element = BasicType::Void;
  const Field* field = nullptr;

  bool overlaps(const Region& other) const {
    return kind == Kind::Anywhere || other.kind == Kind::Anywhere || *this == other;
  }
  friend bool operator==(const Region&, const Region&) = default;
};

enum class Ordering : uint8_t {
  Plain,      ///< It may be moved, merged or dropped.
  Pinned,     ///< It happens exactly where it stands, but orders nothing for other threads.
  Sequential, ///< As Java's `volatile`.
};

} // namespace hunch::codegen
