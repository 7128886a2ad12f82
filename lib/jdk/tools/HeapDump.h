#pragma once

#include "jdk/Guest.h"

namespace hunch::jdk {

struct HeapDumpOptions {
  std::string path;
  bool onlyLive = true; ///< It collects first.
  bool overwrites = false;
  int gzipLevel = 0;
};

/// Writes the heap in HPROF, with the world stopped. Returns the size of the file.
Expected<uint64_t> dumpHeap(Thread& thread, const HeapDumpOptions& options);

/// The same, with the result in the words that tools expect.
std::string dumpHeapAndReport(Thread& thread, const HeapDumpOptions& options);

/// Obeys -XX:+HeapDumpOnOutOfMemoryError, the first time.
void dumpExhaustedHeap(Thread& thread, std::string_view message);

} // namespace hunch::jdk
