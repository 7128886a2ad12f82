#include "bare/TerminationWatch.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

namespace hunch::bare {
namespace {

/// One that is ignored, as under nohup, or that the host handles, is left alone.
sigset_t fatalSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT, SIGHUP})
    if (struct sigaction action = {}; sigaction(number, nullptr, &action) == 0 && action.sa_handler == SIG_DFL)
      sigaddset(&signals, number);
  return signals;
}

} // namespace

TerminationWatch::TerminationWatch(std::function<void()> beforeEnd) : stopRequest_(eventfd(0, EFD_CLOEXEC)) {
  const sigset_t signals = fatalSignals();
  pthread_sigmask(SIG_BLOCK, &signals, &previousMask_);
  watcher_ = std::thread([this, signals, beforeEnd = std::move(beforeEnd)] {
    pollfd sources[] = {{signalfd(-1, &signals, SFD_CLOEXEC), POLLIN}, {stopRequest_, POLLIN}};
    while (poll(sources, std::size(sources), -1) < 0) {
    }
    close(sources[0].fd);
    if (sources[0].revents == 0) return;
    beforeEnd();
    // The signal was never read, so it is still pending.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  });
}

TerminationWatch::~TerminationWatch() {
  eventfd_write(stopRequest_, 1);
  watcher_.join();
  close(stopRequest_);
  pthread_sigmask(SIG_SETMASK, &previousMask_, nullptr);
}

} // namespace hunch::bare
