#include "heap/young/CopyBuffer.h"

namespace hunch::heap {

namespace {

constexpr size_t kBufferBytes = size_t{64} * 1024;
/// An object of this size goes beside the buffer, which bounds the waste at a buffer's end.
constexpr size_t kLargeBytes = kBufferBytes / 32;

} // namespace

char* CopyBuffer::allocateSlowly(size_t bytes) {
  const std::lock_guard lock(destination_.mutex);
  Space& space = destination_.space;
  // A worker that is alone wastes nothing: its buffer is always the last, so the next one starts where it stopped.
  if (bytes < kLargeBytes || buffer_.end == space.top()) {
    giveBack(buffer_.top, buffer_.end);
    buffer_ = {};
  }
  const size_t room = destination_.limitBytes - space.used();
  if (bytes > room) {
    isExhausted_ = room < kLargeBytes;
    return nullptr;
  }
  if (bytes >= kLargeBytes) return space.allocate(bytes);
  buffer_.top = space.allocate(std::min(kBufferBytes, room));
  buffer_.end = space.top();
  return buffer_.tryAllocate(bytes);
}

void CopyBuffer::undo(char* memory, size_t bytes) {
  if (memory + bytes == buffer_.top) {
    buffer_.top = memory;
    return;
  }
  const std::lock_guard lock(destination_.mutex);
  giveBack(memory, memory + bytes);
}

void CopyBuffer::retire() {
  const std::lock_guard lock(destination_.mutex);
  giveBack(buffer_.top, buffer_.end);
  buffer_ = {};
}

void CopyBuffer::giveBack(char* start, char* end) {
  if (start == end) return;
  if (end == destination_.space.top()) return destination_.space.truncate(start, false);
  std::memset(start, 0, end - start);
  if (destination_.objectStarts) destination_.objectStarts->recordGap(start, end - start);
}

} // namespace hunch::heap
