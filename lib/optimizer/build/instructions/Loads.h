#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// Each gives a constant if the value is known to last, and otherwise appends a load. The checks have been made.

/// `object` is null for a static field.
ir::Node* loadField(Scope& scope, const runtime::Field& field, ir::Node* object);
ir::Node* loadElement(Scope& scope, ir::BasicType type, ir::Node* array, ir::Node* index);

/// The element of a constant array, or null unless that is stable and the element has been set. The index is in range.
ir::Node* foldElement(Scope& scope, ir::BasicType type, ir::Node* array, int32_t index);

/// A stable zero may still get its first value, so a guest's operand that is zero needs a check. Returns whether that
/// was allowed.
bool betOnZero(Scope& scope, ir::Node* value);

} // namespace hunch::optimizer
