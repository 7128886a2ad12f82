#include "support/files/ReplaceFile.h"

#include "support/files/OutputFile.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>

namespace hunch {

namespace {

namespace fs = std::filesystem;

/// What a path leads to, after its symbolic links.
struct Destination {
  fs::path path;
  std::optional<struct stat> existing;
  std::optional<int> ownDescriptor;

  bool isStream() const { return ownDescriptor || (existing && !S_ISREG(existing->st_mode)); }
};

Error lastFailure() { return {std::strerror(errno)}; }

/// 1 for /proc/self/fd/1, which is where /dev/stdout leads.
std::optional<int> descriptorNamedBy(const fs::path& link) {
  std::error_code ignored;
  if (!fs::equivalent(link.parent_path(), "/proc/self/fd", ignored)) return std::nullopt;
  const std::string name = link.filename();
  int descriptor = -1;
  std::from_chars(name.data(), name.data() + name.size(), descriptor);
  return descriptor;
}

Expected<Destination> findDestination(const std::string& path) {
  if (path.find('\0') != std::string::npos) return Error{"the name holds a NUL character"};
  Destination destination{path};
  // This also refuses a cycle of links, and a link that the system does not let this user follow.
  if (struct stat status{}; stat(path.c_str(), &status) == 0)
    destination.existing = status;
  else if (errno != ENOENT || path.empty())
    return lastFailure();
  if (destination.existing && S_ISDIR(destination.existing->st_mode)) return Error{std::strerror(EISDIR)};

  for (std::error_code error; fs::is_symlink(destination.path, error);) {
    destination.ownDescriptor = descriptorNamedBy(destination.path);
    if (destination.ownDescriptor) return destination;
    const fs::path target = fs::read_symlink(destination.path, error);
    if (error) return Error{error.message()};
    destination.path = destination.path.parent_path() / target;
  }
  // A rename would ignore that the file is read-only.
  if (destination.existing && access(path.c_str(), W_OK) != 0) return lastFailure();
  return destination;
}

/// The new file beside the destination. It is removed unless it is committed.
class Draft {
public:
  explicit Draft(const Destination& destination) : destination_(destination) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (descriptor_ < 0) return;
    close(descriptor_);
    unlink(path_.c_str());
  }

  Expected<void> create(Writers writers = Writers::AsBefore) {
    static std::atomic<unsigned> drafts = 0;
    const std::optional<struct stat>& earlier = destination_.existing;
    const mode_t allowed = writers == Writers::OwnerAlone ? ACCESSPERMS & ~(S_IWGRP | S_IWOTH) : ACCESSPERMS;
    do {
      path_ = destination_.path.parent_path() / fmt::format(".hunch-{}-{}.tmp", getpid(), ++drafts);
      descriptor_ =
          open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, earlier ? 0600 : 0666 & allowed);
    } while (descriptor_ < 0 && errno == EEXIST);
    if (descriptor_ < 0 && earlier)
      return Error{fmt::format("its replacement cannot be made in its folder: {}", std::strerror(errno))};
    if (descriptor_ < 0) return lastFailure();
    if (!earlier) return {};
    // Only root may give a file away, and some file systems have neither owners nor modes.
    if (writers == Writers::OwnerAlone || fchown(descriptor_, earlier->st_uid, earlier->st_gid) != 0)
      std::ignore = fchown(descriptor_, geteuid(), earlier->st_gid);
    std::ignore = fchmod(descriptor_, earlier->st_mode & allowed);
    return {};
  }

  /// Returns the descriptor, which is the caller's from now on.
  Expected<int> commit(std::string_view bytes) {
    // Writing past `ulimit -f` would end the process with SIGXFSZ.
    if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0 && bytes.size() > limit.rlim_cur)
      return Error{std::strerror(EFBIG)};
    if (!writeFully(descriptor_, bytes)) return lastFailure();
    // Some file systems report a full disk only now. A new file has no earlier one to protect, and need not wait.
    if (destination_.existing && fdatasync(descriptor_) != 0 && errno != EINVAL) return lastFailure();
    if (rename(path_.c_str(), destination_.path.c_str()) != 0) return lastFailure();
    return std::exchange(descriptor_, -1);
  }

private:
  const Destination& destination_;
  fs::path path_;
  int descriptor_ = -1;
};

Expected<int> startStream(const std::string& path, const Destination& destination, std::string_view bytes) {
  // A copy of a descriptor shares its position, so the bytes stay in order with all else that goes there.
  const int descriptor = destination.ownDescriptor ? fcntl(*destination.ownDescriptor, F_DUPFD_CLOEXEC, 0)
                                                   : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor < 0) return lastFailure();
  if (writeFully(descriptor, bytes)) return descriptor;
  const Error failure = lastFailure();
  close(descriptor);
  return failure;
}

Expected<int> start(const std::string& path, std::string_view bytes, Writers writers) {
  const Expected<Destination> destination = findDestination(path);
  if (!destination) return destination.error();
  if (destination->isStream()) return startStream(path, *destination, bytes);
  Draft draft(*destination);
  const Expected<void> created = draft.create(writers);
  return created ? draft.commit(bytes) : created.error();
}

Error describe(const Error& cause, const std::string& path, std::string_view purpose) {
  return {fmt::format("Cannot write '{}'{}{}: {}", path, purpose.empty() ? "" : " for ", purpose, cause.message)};
}

} // namespace

Expected<int> startFile(const std::string& path, std::string_view firstBytes, std::string_view purpose) {
  const Expected<int> descriptor = start(path, firstBytes, Writers::AsBefore);
  return descriptor ? descriptor : describe(descriptor.error(), path, purpose);
}

Expected<void> replaceFile(const std::string& path, std::string_view bytes, std::string_view purpose, Writers writers) {
  const Expected<int> descriptor = start(path, bytes, writers);
  if (!descriptor) return describe(descriptor.error(), path, purpose);
  if (close(*descriptor) != 0) return describe(lastFailure(), path, purpose);
  return {};
}

Expected<void> checkReplaceable(const std::string& path, std::string_view purpose) {
  const Expected<Destination> destination = findDestination(path);
  if (!destination) return describe(destination.error(), path, purpose);
  // A pipe is not opened to try it: closing it again would end its reader.
  if (destination->isStream()) return {};
  const Expected<void> created = Draft(*destination).create();
  return created ? created : describe(created.error(), path, purpose);
}

bool isStream(const std::string& path) {
  const Expected<Destination> destination = findDestination(path);
  return destination && destination->isStream();
}

} // namespace hunch
