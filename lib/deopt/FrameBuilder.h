#pragma once

#include "deopt/TrapStub.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/InterpreterFrame.h"

namespace hunch::deopt {

/// Rebuilds the objects, locks and interpreter frames that the thread's anchored frame stands for at `site`, and fills
/// in the context's resumption. May collect, but cannot fail. Returns the innermost frame.
runtime::InterpreterFrame& rebuildFrames(runtime::Thread& thread, const runtime::CompiledCode& code,
                                         const runtime::StackMap& site, TrapContext& context);

} // namespace hunch::deopt
