#include "api/HostStack.h"

#include "hunch/Errors.h"
#include "runtime/threads/ThreadStack.h"
#include "support/Flags.h"

#include <ucontext.h>
#include <unwind.h>

namespace hunch::api {

namespace {

/// What the engine's own C++ may need, to load a class or to throw an error.
constexpr size_t kLeastStackBytes = 48 * kKiB;
constexpr int kMostFramesSearched = 64;

/// The return address that makecontext gives the first function of every fiber.
uintptr_t findFiberExit() {
  uintptr_t stack[32];
  ucontext_t context = {};
  context.uc_stack = {.ss_sp = stack, .ss_size = sizeof(stack)};
  makecontext(&context, std::abort, 0);
  return *reinterpret_cast<const uintptr_t*>(context.uc_mcontext.gregs[REG_RSP]);
}

/// A fiber's stack may be a local array, which lies inside the thread's own. Only its outermost frame gives it away.
bool hasFiberBelow() {
  static const uintptr_t kFiberExit = findFiberExit();
  struct Search {
    int frames = 0;
    bool isFound = false;
  } search;
  const auto visit = [](_Unwind_Context* frame, void* argument) {
    auto& [frames, isFound] = *static_cast<Search*>(argument);
    isFound = _Unwind_GetIP(frame) == kFiberExit;
    return isFound || ++frames == kMostFramesSearched ? _URC_END_OF_STACK : _URC_NO_REASON;
  };
  _Unwind_Backtrace(visit, &search);
  return search.isFound;
}

/// Unwinding costs more than a call of the guest, so the places that have passed are remembered.
bool isInFiber(uintptr_t frame) {
  thread_local std::array<uintptr_t, 61> passed = {};
  uintptr_t& slot = passed[frame % passed.size()];
  if (slot != frame && hasFiberBelow()) return true;
  slot = frame;
  return false;
}

} // namespace

std::string_view faultOfStack() {
  const runtime::StackBounds bounds = runtime::currentStack();
  const auto frame = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const size_t room = frame - bounds.lowest;
  if (room < kLeastStackBytes) return "The engine needs 48 KiB of stack, and this thread has less left";
  if (room >= bounds.size || isInFiber(frame))
    return "The engine must be called on a thread's own stack, not on a fiber's or a signal handler's";
  return {};
}

void requireUsableStack() {
  if (const std::string_view fault = faultOfStack(); !fault.empty()) throw UsageError(std::string(fault));
}

} // namespace hunch::api
