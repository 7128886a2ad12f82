#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

// The instructions on constants, fields, arrays and classes. Each translates the scope's current one.
void parseConstant(Scope& scope);
void parseFieldAccess(Scope& scope);
void parseElementLoad(Scope& scope, ir::BasicType type);
void parseElementStore(Scope& scope, ir::BasicType type);
void parseNew(Scope& scope);
void parseNewArray(Scope& scope);
void parseTypeTest(Scope& scope);

} // namespace hunch::optimizer
