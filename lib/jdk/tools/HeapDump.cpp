#include "jdk/tools/HeapDump.h"

#include "jdk/Jvm.h"
#include "jdk/threads/StoppedThreads.h"
#include "jdk/tools/HprofWriter.h"
#include "support/Log.h"
#include "support/files/FileNames.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstring>
#include <filesystem>

namespace hunch::jdk {

Expected<uint64_t> dumpHeap(Thread& thread, const HeapDumpOptions& options) {
  // A heap has secrets, so the file is its owner's alone.
  const int descriptor =
      open(options.path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (options.overwrites ? O_TRUNC : O_EXCL), 0600);
  if (descriptor < 0) return Error{std::strerror(errno)};
  HprofFile file(descriptor, options.gzipLevel);
  if (options.onlyLive) jvm().tiers.collectOnRequest(thread);
  {
    StoppedThreads world(thread);
    writeHeap(file, world);
  }
  if (const int failure = file.finish()) return Error{std::strerror(failure)};
  return file.writtenBytes();
}

std::string dumpHeapAndReport(Thread& thread, const HeapDumpOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  const Expected<uint64_t> bytes = dumpHeap(thread, options);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return fmt::format("Dumping heap to {} ...\n", options.path) +
         (bytes ? fmt::format("Heap dump file created [{} bytes in {:.3f} secs]\n", *bytes, time.count())
                : fmt::format("Unable to create {}: {}\n", options.path, bytes.error().message));
}

void dumpExhaustedHeap(Thread& thread, std::string_view message) {
  static std::atomic_flag hasDumped;
  const Flags& flags = thread.engine().flags();
  if (!flags.HeapDumpOnOutOfMemoryError || hasDumped.test_and_set()) return;
  std::filesystem::path path = expandProcessId(flags.HeapDumpPath);
  if (std::error_code ignored; path.empty() || is_directory(path, ignored))
    path /= fmt::format("java_pid{}.hprof{}", getpid(), flags.HeapDumpGzipLevel != 0 ? ".gz" : "");
  printLine(fmt::format("java.lang.OutOfMemoryError: {}", message));
  // The collector has just done all that it can.
  printText(dumpHeapAndReport(thread, {.path = path, .onlyLive = false, .gzipLevel = flags.HeapDumpGzipLevel}));
}

} // namespace hunch::jdk
