#pragma once

#include "bytecode/AccessFlags.h"
#include "runtime/Value.h"
#include "runtime/code/Assumption.h"

#include <string_view>

namespace hunch::bytecode {
struct FieldInfo;
}

namespace hunch::runtime {

class Class;

struct Field {
  Class* holder = nullptr;
  const bytecode::FieldInfo* info = nullptr; ///< Null for a field that the platform injected.
  std::string_view name;
  std::string_view descriptor;
  bytecode::AccessFlags flags;
  BasicType type = BasicType::Void;
  /// The platform promises that the field keeps its first non-zero value, and so do the elements of an array in it.
  bool isStable = false;
  /// It is stable by the program's own annotation. Such a value may be rewritten: see guests/StableValues.h.
  bool isWatched = false;
  /// From the start of the object. Statics live outside the heap, as roots that need no barrier: the offset of a
  /// static field is its address.
  intptr_t offset = 0;

  /// That a value other than zero, once in this field, stays there. FieldWrites.h keeps these two.
  Assumption isUnchanged;
  bool hasHadFirstWrite = false;

  bool isStatic() const { return flags.isStatic(); }
  /// "pkg.Class.name"
  std::string qualifiedName() const;
  void* staticAddress() const { return reinterpret_cast<void*>(offset); }
  /// Of a static field that holds a reference.
  Root root() const { return Root(reinterpret_cast<Object**>(offset)); }

  // A static field ignores `object`. The caller of `store` has announced the write: see FieldWrites.h.
  Value load(const Object* object) const;
  void store(Object* object, Value value) const;
};

} // namespace hunch::runtime
