#pragma once

#include "optimizer/intrinsics/IntrinsicCall.h"

namespace hunch::optimizer {

/// Unsafe's loads, stores and exchanges.
ir::Node* expandRawAccess(const IntrinsicCall& call);

} // namespace hunch::optimizer
