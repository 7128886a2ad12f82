#include "jdk/tools/Counters.h"

#include "jdk/Jvm.h"
#include "jdk/boot/Installation.h"
#include "jdk/tools/OwnFiles.h"
#include "support/ParseSize.h"
#include "support/files/OutputFile.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Support/MathExtras.h>
#include <pwd.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>

namespace hunch::jdk {

namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolderPrefix = "/tmp/hsperfdata_";

/// Version 2.0 of the format that jvmstat reads: a prologue, and then entries with a header, a name and a value.
class CounterFile {
public:
  void add(std::string_view name, const std::string& text) {
    add(name, 'B', kTextUnit, {text.c_str(), text.size() + 1});
  }
  void add(std::string_view name, int64_t number) { add(name, 'J', kNoUnit, bytesOf(number)); }

  /// Whole pages, as readers demand.
  std::string finish() const {
    const Prologue prologue{.used = static_cast<int32_t>(sizeof(Prologue) + entries_.size()), .entries = count_};
    std::string bytes = std::string(bytesOf(prologue)) + entries_;
    bytes.resize(llvm::alignTo(bytes.size(), getpagesize()));
    return bytes;
  }

private:
  static constexpr uint8_t kNoUnit = 1;
  static constexpr uint8_t kTextUnit = 5;

  struct Prologue {
    uint8_t magic[4] = {0xCA, 0xFE, 0xC0, 0xC0};
    uint8_t isLittleEndian = 1;
    uint8_t version[2] = {2, 0};
    uint8_t isAccessible = 1;
    int32_t used;
    int32_t overflow = 0;
    int64_t modified = 1;
    int32_t firstEntry = sizeof(Prologue);
    int32_t entries;
  };

  struct Header {
    int32_t bytes;
    int32_t nameOffset = sizeof(Header);
    int32_t elements;
    char type;
    uint8_t isSupported = 1;
    uint8_t unit;
    uint8_t isConstant = 1;
    int32_t valueOffset;
  };

  static std::string_view bytesOf(const auto& value) { return {reinterpret_cast<const char*>(&value), sizeof value}; }

  void add(std::string_view name, char type, uint8_t unit, std::string_view value) {
    const size_t start = entries_.size();
    const auto valueOffset = static_cast<int32_t>(llvm::alignTo(sizeof(Header) + name.size() + 1, sizeof(int64_t)));
    const Header header{.bytes = static_cast<int32_t>(llvm::alignTo(valueOffset + value.size(), sizeof(int64_t))),
                        .elements = type == 'B' ? static_cast<int32_t>(value.size()) : 0,
                        .type = type,
                        .unit = unit,
                        .valueOffset = valueOffset};
    entries_.append(bytesOf(header)).append(name).resize(start + valueOffset);
    entries_.append(value).resize(start + header.bytes);
    ++count_;
  }

  std::string entries_;
  int32_t count_ = 0;
};

std::string describeVm() {
  const Options& options = jvm().options;
  const auto property = [&](const std::string& name) {
    return options.properties.contains(name) ? options.properties.at(name) : "";
  };
  CounterFile file;
  file.add("sun.rt.javaCommand", property("sun.java.command"));
  file.add("java.rt.vmArgs", fmt::to_string(fmt::join(options.arguments, " ")));
  file.add("java.rt.vmFlags", "");
  // The first digit says whether tools may attach.
  file.add("sun.rt.jvmCapabilities", (options.flags.DisableAttachMechanism ? "0" : "1") + std::string(63, '0'));
  file.add("sun.rt.createVmBeginTime",
           std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1));
  for (const std::string name : {"java.home", "java.class.path", "java.vm.name", "java.vm.vendor", "java.vm.version",
                                 "java.vm.info", "java.vm.specification.version"})
    file.add("java.property." + name, property(name));
  file.add("java.property.java.version", versionOfJdk(jvm().jdkHome));
  return file.finish();
}

/// Any user can create things in /tmp, so it must be this user's own folder, and no link. -1 otherwise.
int openOwnFolder(const std::string& path) {
  mkdir(path.c_str(), 0755);
  const int folder = open(path.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  struct stat status = {};
  if (fstat(folder, &status) == 0 && status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0)
    return folder;
  close(folder);
  return -1;
}

/// A VM locks its file, which shows it alive even where its process id means nothing, as in another container.
void removeStaleFiles(const std::string& path, int folder) {
  std::error_code ignored;
  for (fs::directory_iterator entry(path, ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
    const std::string name = entry->path().filename();
    const auto process = static_cast<pid_t>(parseSize(name).value_or(0));
    if (process <= 0 || (process != getpid() && (kill(process, 0) == 0 || errno != ESRCH))) continue;
    const int file = openat(folder, name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (flock(file, LOCK_EX | LOCK_NB) == 0) unlinkat(folder, name.c_str(), 0);
    close(file);
  }
}

/// -1 if there is none.
int openCounters(int32_t process) {
  std::error_code ignored;
  for (fs::directory_iterator entry("/tmp", ignored); entry != fs::directory_iterator(); entry.increment(ignored)) {
    if (!entry->path().string().starts_with(kFolderPrefix)) continue;
    const int file =
        open((entry->path() / std::to_string(process)).c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) return file;
  }
  return -1;
}

Object* newHeapBuffer(Thread& thread, int32_t bytes) {
  return callStatic(thread, "java/nio/ByteBuffer", "allocate", "(I)Ljava/nio/ByteBuffer;", {bytes}).asObject();
}

} // namespace

void publishCounters() {
  const Flags& flags = jvm().options.flags;
  const passwd* user = flags.UsePerfData && !flags.PerfDisableSharedMem ? getpwuid(geteuid()) : nullptr;
  if (!user) return;
  const std::string path = std::string(kFolderPrefix) + user->pw_name;
  const int folder = openOwnFolder(path);
  if (folder < 0) return;
  removeStaleFiles(path, folder);
  const std::string name = std::to_string(getpid());
  const int file = openat(folder, name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  close(folder);
  if (file < 0) return;
  removeAtExit(path + "/" + name);
  // The lock lasts as long as the mapping, which takes none of the program's descriptors.
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && writeFully(file, describeVm()))
    std::ignore = mmap(nullptr, 1, PROT_NONE, MAP_SHARED, file, 0);
  close(file);
}

Object* mapCounters(Thread& thread, int32_t process) {
  const int file = openCounters(process == 0 ? getpid() : process);
  struct stat status = {};
  void* memory = fstat(file, &status) == 0 ? mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0)
                                           : MAP_FAILED;
  close(file);
  if (memory != MAP_FAILED) return library().newDirectBuffer(thread, memory, status.st_size);
  throwNew(thread, kIllegalArgument, "Process not found");
  return nullptr;
}

// The library's own counters are for nobody outside the process.
void addCounterNatives(Natives& natives) {
  natives.of("jdk/internal/perf/Perf")
      .ignore("registerNatives")
      .add("createLong", [](Thread& thread) { return newHeapBuffer(thread, sizeof(int64_t)); })
      .add("createByteArray", [](Thread& thread, Object*, Object*, int32_t, int32_t, Object*,
                                 int32_t bytes) { return newHeapBuffer(thread, bytes); })
      .add("attach", [](Thread& thread, Object*, Object*, int32_t process) { return mapCounters(thread, process); })
      .add("detach", [](Thread&, Object*, Object& buffer) {
        munmap(known::bufferAddress.get(&buffer), known::bufferCapacity.get(&buffer));
      });
}

} // namespace hunch::jdk
