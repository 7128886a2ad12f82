#pragma once

#include "ir/Node.h"

namespace hunch::optimizer {

/// What verified code guarantees of a value that is declared to be a `type`, which may be null if it is not known.
ir::Stamp stampOfDeclared(runtime::Class* type);

/// What holds of a value that is either of two.
ir::Stamp meet(ir::Stamp a, ir::Stamp b);

} // namespace hunch::optimizer
