#include "runtime/frames/WalkFrames.h"

namespace hunch::runtime {

namespace {

using Boundary = FrameWalker::Boundary;

/// A suspended coroutine links to the one that runs inside it, whose frames come first.
void walkSuspended(Stack stack, FrozenReferences references, llvm::function_ref<bool(const FrameView&)> visit) {
  std::vector<Object*> nested;
  for (Object* each = stack.suspended; each; each = Coroutine(stack.thread, each).link()) nested.push_back(each);
  for (; !nested.empty(); nested.pop_back())
    if (!walkFrozenFrames(stack.thread, Coroutine(stack.thread, nested.back()), references, visit)) return;
}

} // namespace

void walkFrames(Stack stack, FrozenReferences references, llvm::function_ref<bool(const FrameView&)> visit) {
  if (stack.suspended) return walkSuspended(stack, references, visit);
  Thread& thread = stack.thread;
  bool skips = stack.isCarriers && runsVirtualThread(thread);
  Object* running = thread.coroutine;
  for (FrameWalker walker(thread, FrameWalker::Stops::AtBoundariesToo); !walker.done(); walker.next()) {
    if (walker.fp() == stack.innermost) stack.innermost = nullptr;
    if (stack.innermost) {
      if (walker.boundary() == Boundary::Coroutine) running = Coroutine(thread, running).link();
    } else if (walker.boundary() == Boundary::Coroutine) {
      const Coroutine coroutine(thread, running);
      if (!skips && !walkFrozenFrames(thread, coroutine, references, visit)) return;
      if (coroutine.isVirtualThread() && !std::exchange(skips, false)) return;
      running = coroutine.link();
    } else if (walker.boundary() == Boundary::None && !skips) {
      const CompiledCode* code = walker.code();
      if (!visit({code, code ? &code->stackMapAt(walker.returnAddress()) : nullptr, walker.fp(), walker.sp(),
                  walker.machineCode() ? walker.machineCode()->tier : uint8_t{0}}))
        return;
    }
  }
}

} // namespace hunch::runtime
