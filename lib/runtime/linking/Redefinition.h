#pragma once

#include "bytecode/ClassFile.h"
#include "runtime/classes/Class.h"

// Giving a loaded class new method bodies, constants and attributes. Its layout and its dispatch tables stay as they
// are, so each method keeps its identity and hands new calls to a replacement: see Method::replacement.
namespace hunch::runtime {

/// What a redefinition may not change.
enum class ForbiddenChange : uint8_t {
  Name,
  Supertypes,
  Modifiers,
  Fields,
  MethodAdded,
  MethodRemoved,
  MethodModifiers,
  Attributes, ///< The nest, the permitted subclasses or the components of a record.
};

std::optional<ForbiddenChange> findForbiddenChange(const Class& type, const bytecode::ClassFile& file);

struct Redefinition {
  Class* type;
  bytecode::ClassFile file; ///< It is verified, and has no forbidden change.
};

/// Redefines all the classes at one moment. Frames that are in an old body finish in it, interpreted. Objects may move.
void redefineClasses(Thread& thread, std::span<Redefinition> redefinitions);

} // namespace hunch::runtime
