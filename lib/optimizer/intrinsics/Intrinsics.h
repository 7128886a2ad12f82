#pragma once

#include "optimizer/intrinsics/IntrinsicCall.h"

namespace hunch::optimizer {

/// Nothing if the method is better treated as any other. Otherwise the result, as for a call.
std::optional<ir::Node*> expandIntrinsic(const IntrinsicCall& call);

} // namespace hunch::optimizer
