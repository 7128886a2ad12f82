#pragma once

#include <csignal>
#include <functional>
#include <thread>

namespace hunch::bare {

/// While it lives, SIGTERM, SIGINT and SIGHUP run `beforeEnd` on a thread of its own, and then end the process as they
/// would have. It covers the calling thread and those started from it afterwards.
class TerminationWatch {
public:
  explicit TerminationWatch(std::function<void()> beforeEnd);
  TerminationWatch(const TerminationWatch&) = delete;
  TerminationWatch& operator=(const TerminationWatch&) = delete;
  ~TerminationWatch();

private:
  sigset_t previousMask_;
  int stopRequest_; ///< An eventfd.
  std::thread watcher_;
};

} // namespace hunch::bare
