#include "runtime/frames/StackTrace.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/frames/WalkFrames.h"
#include "support/Flags.h"

#include <fmt/core.h>

namespace hunch::runtime {

static std::vector<StackTraceEntry> capture(Stack stack, size_t limit) {
  std::vector<StackTraceEntry> trace;
  walkActivations(stack, [&](const StackTraceEntry& entry) {
    if (isShown(*entry.method)) trace.push_back(entry);
    return limit == 0 || trace.size() < limit;
  });
  return trace;
}

static void walkPositions(Stack stack, auto visit) {
  walkFrames(stack, FrozenReferences::LeftOut, [&](const FrameView& frame) {
    if (frame.code)
      return std::ranges::all_of(frame.code->states[frame.site->state].frames,
                                 [&](const FrameRecipe& inlined) { return visit(inlined.position, frame.tier); });
    const InterpreterFrame& interpreted = InterpreterFrame::at(frame.fp);
    return visit(CodePosition{interpreted.version, interpreted.position->bci}, frame.tier);
  });
}

void walkVersions(Stack stack, VersionVisitor visit) { walkPositions(stack, visit); }

void walkActivations(Stack stack, llvm::function_ref<bool(const StackTraceEntry&)> visit) {
  walkPositions(stack, [&](CodePosition at, uint8_t tier) { return visit({&at.method(), at.bci, tier}); });
}

std::vector<StackTraceEntry> captureStackTrace(Stack stack) {
  return capture(stack, stack.thread.engine().flags().MaxJavaStackTraceDepth);
}

std::vector<StackTraceEntry> captureWholeStack(Stack stack) { return capture(stack, 0); }

bool isShown(const Method& method) { return !method.isHidden || method.holder->engine->flags().ShowHiddenFrames; }

std::string describeFrame(const StackTraceEntry& entry) {
  const Method& method = *entry.method;
  std::string place(method.revision->file->sourceFile);
  if (method.flags.isNative())
    place = "Native Method";
  else if (place.empty())
    place = "Unknown Source";
  else if (const bytecode::LineNumber* at = method.code() ? method.code()->positionAt(entry.bci) : nullptr)
    place += at->column != 0 ? fmt::format(":{}:{}", at->line, at->column) : fmt::format(":{}", at->line);
  return fmt::format("{}.{}({})", method.holder->externalName(), method.displayName(), place);
}

} // namespace hunch::runtime
