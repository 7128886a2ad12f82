#include "runtime/frames/StackTrace.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameWalker.h"
#include "support/Flags.h"

#include "runtime/coroutines/FrozenFrames.h"
#include <fmt/core.h>

namespace hunch::runtime {

void walkVersions(Thread& thread, const VersionVisitor& visit) {
  Object* coroutine = thread.coroutine;
  for (FrameWalker walker(thread, FrameWalker::Stops::AtBoundariesToo); !walker.done(); walker.next()) {
    if (walker.boundary() == FrameWalker::Boundary::Host) continue;
    if (walker.boundary() == FrameWalker::Boundary::Coroutine) {
      if (!walkFrozenFrames(thread, Coroutine(thread, coroutine), visit)) return;
      coroutine = Coroutine(thread, coroutine).link();
    } else if (const CompiledCode* code = walker.code()) {
      for (const FrameRecipe& frame : code->stateAt(walker.returnAddress()).frames)
        if (!visit(frame.position, code->tier)) return;
    } else {
      const uint8_t tier = walker.machineCode() ? walker.machineCode()->tier : 0;
      if (!visit({walker.interpreted().version, walker.interpreted().position->bci}, tier)) return;
    }
  }
}

void walkActivations(Thread& thread, const std::function<bool(const StackTraceEntry&)>& visit) {
  walkVersions(thread, [&](CodePosition at, uint8_t tier) { return visit({&at.method(), at.bci, tier}); });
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

std::string describeFrame(const StackTraceEntry& entry) {
  const Method& method = *entry.method;
  std::string place(method.holder->file->sourceFile);
  if (method.flags.isNative())
    place = "Native Method";
  else if (place.empty())
    place = "Unknown Source";
  else if (const bytecode::LineNumber* at = method.code() ? method.code()->positionAt(entry.bci) : nullptr)
    place += at->column != 0 ? fmt::format(":{}:{}", at->line, at->column) : fmt::format(":{}", at->line);
  return fmt::format("{}.{}({})", method.holder->externalName(), method.displayName(), place);
}

} // namespace hunch::runtime
