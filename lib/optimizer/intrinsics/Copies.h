#pragma once

#include "optimizer/intrinsics/IntrinsicCall.h"

namespace hunch::optimizer {

/// System.arraycopy
ir::Node* expandArrayCopy(const IntrinsicCall& call);
/// Object.clone. Nothing if too little is known of the object's class.
std::optional<ir::Node*> expandClone(Scope& scope, ir::Node* object);

} // namespace hunch::optimizer
