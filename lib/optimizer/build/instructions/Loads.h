#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// Each gives a constant if the value is known to last, and otherwise appends a load. The checks have been made.

/// `object` is null for a static field.
ir::Node* loadField(Scope& scope, const runtime::Field& field, ir::Node* object);
ir::Node* loadElement(Scope& scope, ir::BasicType type, ir::Node* array, ir::Node* index);

} // namespace hunch::optimizer
