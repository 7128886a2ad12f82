#pragma once

#include "optimizer/build/Scope.h"

namespace hunch::optimizer {

/// `monitorenter` and `monitorexit`.
void parseMonitor(Scope& scope);

// These do nothing unless the method is synchronized.
void lockForMethod(Scope& scope, Nodes arguments);
void unlockForMethod(Scope& scope);

} // namespace hunch::optimizer
