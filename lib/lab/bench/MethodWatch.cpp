#include "lab/bench/MethodWatch.h"

#include "lab/Files.h"
#include "lab/bench/Drivers.h"
#include "support/files/InputFile.h"

#include <fmt/core.h>

#include <filesystem>

namespace hunch::lab {

namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kSampleInterval{15};

/// The start of a thread's line in /proc is "ID (NAME) STATE". R is running, or waiting only for a processor, so a
/// compiler that a busy machine starves still counts. Linux cuts a name at 15 characters.
constexpr std::string_view kBusyCompilers[] = {"(Hunch compiler) R", "(C1 CompilerThre) R", "(C2 CompilerThre) R"};

bool isCompiling(int process) {
  std::error_code error;
  for (fs::directory_iterator thread(fmt::format("/proc/{}/task", process), error), end; thread != end;
       thread.increment(error)) {
    const Expected<std::string> status = readFile(thread->path() / "stat");
    for (const std::string_view busy : kBusyCompilers)
      if (status && status->find(busy) != std::string::npos) return true;
  }
  return false;
}

} // namespace

void MethodWatch::readNewBatches(std::string_view out) {
  while (true) {
    const Expected<std::optional<Batch>> found = findBatch(out.substr(readUpTo_));
    const std::optional<Batch> batch = found ? *found : std::nullopt; // OutputReader reports a fault.
    if (!batch) break;
    detector_.addBatch(batch->msForEachCall, batch->calls);
    readUpTo_ += batch->end;
  }
  // What the method itself has printed need not be searched again.
  constexpr size_t kLongestBatchBytes = 1024;
  if (out.size() - readUpTo_ > kLongestBatchBytes) readUpTo_ = out.size() - kLongestBatchBytes;
}

bool MethodWatch::isFlooded() const { return readUpTo_ > Limits().outputBytes / 4; }

void MethodWatch::observe(int process, std::string_view out) {
  const auto now = std::chrono::steady_clock::now();
  if (now < nextSample_) return;
  nextSample_ = now + kSampleInterval;
  readNewBatches(out);
  detector_.addSample(isCompiling(process));
  // Should the write fail, the driver stops at its time limit.
  if ((detector_.hasSettled() || isFlooded()) && !stopFile_.empty())
    std::ignore = writeFile(std::exchange(stopFile_, {}), "");
}

WarmUp MethodWatch::conclude(std::string_view out) {
  readNewBatches(out);
  return detector_.conclude();
}

} // namespace hunch::lab
