#include "jdk/tools/AttachListener.h"

#include "jdk/Jvm.h"
#include "jdk/tools/Commands.h"
#include "jdk/tools/OwnFiles.h"
#include "support/Log.h"
#include "support/files/OutputFile.h"

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <cstring>

namespace hunch::jdk {

namespace {

constexpr std::string_view kProtocolVersion = "1";
constexpr int kWrongVersion = 101;
/// The version, the name of the operation, and three arguments. Each ends in a zero byte.
constexpr size_t kRequestFields = 5;
constexpr size_t kLongestRequest = 64 * kKiB;
/// So that a tool which hangs does not keep out the next.
constexpr timeval kPatience = {.tv_sec = 10};

/// The socket that is being listened on, or -1.
std::atomic<int> listening = -1;

std::string socketPath() { return fmt::format("/tmp/.java_pid{}", getpid()); }

bool isOwnFile(const std::string& path) {
  struct stat status = {};
  return lstat(path.c_str(), &status) == 0 && status.st_uid == geteuid();
}

/// It gets its name only once nobody else can connect. -1 on failure.
int openSocket() {
  const std::string draft = socketPath() + ".tmp";
  sockaddr_un address = {.sun_family = AF_UNIX};
  draft.copy(address.sun_path, sizeof address.sun_path - 1);
  unlink(draft.c_str());
  const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (bind(listener, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0 && chmod(draft.c_str(), 0600) == 0 &&
      chown(draft.c_str(), geteuid(), getegid()) == 0 && listen(listener, SOMAXCONN) == 0 &&
      rename(draft.c_str(), socketPath().c_str()) == 0)
    return listener;
  warn(fmt::format("no tool can attach: {}: {}", socketPath(), std::strerror(errno)));
  close(listener);
  unlink(draft.c_str());
  return -1;
}

/// Empty if the peer is another user, or sends no whole request.
std::vector<std::string> readRequest(int connection) {
  ucred peer = {};
  socklen_t size = sizeof peer;
  if (getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != geteuid()) return {};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(connection, SOL_SOCKET, direction, &kPatience, sizeof kPatience);
  std::vector<std::string> fields(1);
  for (size_t count = 0; count < kLongestRequest; ++count) {
    char byte = 0;
    if (TEMP_FAILURE_RETRY(read(connection, &byte, 1)) != 1) break;
    if (byte != 0)
      fields.back() += byte;
    else if (fields.size() == kRequestFields || fields[0] != kProtocolVersion)
      return fields;
    else
      fields.emplace_back();
  }
  return {};
}

std::string answer(Thread& thread, const std::vector<std::string>& request) {
  if (request[0] != kProtocolVersion) return fmt::format("{}\n", kWrongVersion);
  const Expected<std::string> result = runAttachOperation(thread, request[1], std::span(request).subspan(2));
  return result ? "0\n" + *result : fmt::format("{}\n{}\n", JNI_ERR, result.error().message);
}

void serve(Thread& thread, int listener) {
  const runtime::StoppedScope stopped(thread);
  while (true) {
    const int connection = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
    if (connection < 0 && errno != EINTR && errno != ECONNABORTED) break;
    if (const std::vector<std::string> request = readRequest(connection); !request.empty())
      writeFully(connection, [&] {
        const runtime::RunningScope running(thread);
        return answer(thread, request);
      }());
    close(connection);
  }
  // The next signal starts anew.
  if (int own = listener; listening.compare_exchange_strong(own, -1)) unlink(socketPath().c_str());
  close(listener);
}

void startListener(Thread& thread) {
  const int listener = openSocket();
  if (listener < 0) return;
  // Something that cleans /tmp may have taken the name of an earlier one.
  if (const int earlier = listening.exchange(listener); earlier >= 0) shutdown(earlier, SHUT_RDWR);
  removeAtExit(socketPath());
  jvm().threads.startService(thread, "Attach Listener", [listener](Thread& own) { serve(own, listener); });
}

} // namespace

void prepareForAttaching(Thread& thread) {
  const Flags& flags = jvm().options.flags;
  if (flags.DisableAttachMechanism) return;
  unlink(socketPath().c_str());
  if (flags.StartAttachListener || flags.ReduceSignalUsage) startListener(thread);
}

bool startListenerIfAsked(Thread& thread) {
  const std::string request = fmt::format(".attach_pid{}", getpid());
  if (jvm().options.flags.DisableAttachMechanism || (!isOwnFile(request) && !isOwnFile("/tmp/" + request)))
    return false;
  if (listening < 0 || !isOwnFile(socketPath())) startListener(thread);
  return true;
}

} // namespace hunch::jdk
