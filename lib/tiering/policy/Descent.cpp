#include "tiering/policy/Descent.h"

#include "profile/MethodProfile.h"
#include "runtime/frames/StackTrace.h"
#include "runtime/threads/Thread.h"

namespace hunch::tiering {

bool isStillDescending(runtime::Thread& thread, runtime::MethodVersion& version) {
  // Less than any frame takes. Counting the frames instead would be quadratic in the depth.
  constexpr size_t kBytesForEachCall = 48;
  constexpr size_t kFramesToLookAt = 8;
  const runtime::StackBounds stack = runtime::currentStack();
  const size_t usedBytes = stack.lowest + stack.size - reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (stack.size == 0 || usedBytes / kBytesForEachCall < profile::MethodProfile::of(version).invocations.count)
    return false;

  size_t frames = 0;
  size_t own = 0;
  runtime::walkVersions(thread, [&](runtime::CodePosition frame, uint8_t) {
    own += frame.version == &version ? 1 : 0;
    return ++frames < kFramesToLookAt;
  });
  return own > 1;
}

} // namespace hunch::tiering
