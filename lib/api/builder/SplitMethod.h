#pragma once

// A method past 64 KB becomes a row of static *parts*, cut where the operand stack is empty. The locals travel from
// part to part in two arrays, and each part keeps those that it uses in locals of its own:
//
//     the method:  packs its arguments, and calls part 0
//     a part:      unpacks its locals, and jumps to the entry that it was called for
//                  its stretch of the code
//                  for a jump or an exception that leaves the stretch: packs the locals that it writes, and calls that
//                  part
//
// These are tail calls, so the stack stays one frame deep, and a trace shows the one method.

#include "api/builder/BuilderState.h"

namespace hunch::api {

/// Adds the method and its parts to `type`, or throws UsageError. `code` is the whole of it.
void splitMethod(const MethodState& method, const bytecode::Code& code, bytecode::ClassDraft& type);

} // namespace hunch::api
