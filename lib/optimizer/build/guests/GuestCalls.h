#pragma once

#include "optimizer/build/Scope.h"
#include "optimizer/build/calls/InliningPolicy.h"

namespace hunch::optimizer {

// What is inlined into an interpreter that is being folded. The usual limits count bytecode, of which next to nothing
// is left there, so these count the guest's own instructions.

/// For a call of a version for an object.
InliningVerdict decideGuestCall(Scope& scope, runtime::MethodVersion& callee, const CallSiteFacts& site);

/// For any other call. Nothing leaves it to the usual rules.
std::optional<InliningVerdict> decideGuestHelper(Scope& scope, const runtime::Method& callee, Nodes arguments,
                                                 const CallSiteFacts& site);

/// Whether so much has been built that it cannot fold to within -XX:MaxGuestNodes.
bool isPastGuestLimit(const Builder& builder);

} // namespace hunch::optimizer
