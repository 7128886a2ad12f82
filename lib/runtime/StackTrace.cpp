#include "runtime/StackTrace.h"

#include "runtime/CompiledCode.h"
#include "runtime/Engine.h"
#include "runtime/FrameWalker.h"
#include "runtime/Method.h"
#include "support/Flags.h"

namespace hunch::runtime {

void walkContexts(Thread& thread, const std::function<bool(const StackTraceEntry&)>& visit) {
  for (FrameWalker walker(thread); !walker.done(); walker.next()) {
    if (const CompiledCode* code = walker.code()) {
      for (const FrameRecipe& frame : code->stateAt(walker.returnAddress()).frames)
        if (!visit({frame.position.method, frame.position.bci, code->tier})) return;
    } else {
      const uint8_t tier = walker.machineCode() ? walker.machineCode()->tier : 0;
      if (!visit({walker.interpreted().method, walker.interpreted().position->bci, tier})) return;
    }
  }
}

void walkActivations(Thread& thread, const std::function<bool(const StackTraceEntry&)>& visit) {
  walkContexts(thread,
               [&](const StackTraceEntry& entry) { return visit({&entry.method->original(), entry.bci, entry.tier}); });
}

std::vector<StackTraceEntry> captureStackTrace(Thread& thread) {
  const auto limit = static_cast<size_t>(thread.engine().flags().MaxJavaStackTraceDepth);
  std::vector<StackTraceEntry> trace;
  walkActivations(thread, [&](const StackTraceEntry& entry) {
    if (!entry.method->isHidden) trace.push_back(entry);
    return limit == 0 || trace.size() < limit;
  });
  return trace;
}

} // namespace hunch::runtime
