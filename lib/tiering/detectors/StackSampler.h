#pragma once

#include <condition_variable>
#include <functional>
#include <thread>

namespace hunch::runtime {
class Engine;
class FrameWalker;
} // namespace hunch::runtime

namespace hunch::tiering {

/// Stops the threads on a timer, and shows the top frame of each that was running guest code. A thread stops only at a
/// call or a back edge, so those are where the samples fall.
class StackSampler {
public:
  using Visit = std::function<void(const runtime::FrameWalker& top)>;

  StackSampler(runtime::Engine& engine, std::chrono::microseconds interval, Visit visit);
  StackSampler(const StackSampler&) = delete;
  StackSampler& operator=(const StackSampler&) = delete;
  /// The caller must not be Running.
  ~StackSampler();

private:
  void run(runtime::Engine& engine, std::chrono::microseconds interval);

  const Visit visit_;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool isEnding_ = false;
  std::thread timer_;
};

} // namespace hunch::tiering
