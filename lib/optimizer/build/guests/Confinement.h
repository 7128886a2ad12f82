#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// An object that a method makes for itself, with the arrays that it makes for that object's fields.
struct OwnObject {
  struct Part {
    const ir::Node* allocation;
    const runtime::Field* field; ///< Null for the object itself, which is the first part.
  };
  std::vector<Part> parts;
};

/// Shows, from the bytecode, that nothing but the root's frame can refer to the parts when it is at `bci`. They can
/// then be replaced by copies. Returns the part that each slot of the frame holds, if any, or nothing if that cannot be
/// shown.
std::optional<std::vector<std::optional<size_t>>> proveConfined(Scope& root, uint32_t bci, const OwnObject& object);

} // namespace hunch::optimizer
