#include "jdk/tools/OwnFiles.h"

#include <unistd.h>

#include <atomic>

namespace hunch::jdk {

namespace {

struct OwnFile {
  std::string path;
  pid_t owner;
  OwnFile* next;
};

std::atomic<OwnFile*> files = nullptr;

/// `atexit` would not do: see boot/StaticDestructors.cpp. A forked child leaves its parent's files alone.
[[gnu::destructor]] void removeFiles() {
  for (const OwnFile* file = files; file; file = file->next)
    if (file->owner == getpid()) unlink(file->path.c_str());
}

} // namespace

void removeAtExit(std::string path) {
  auto* file = new OwnFile{std::move(path), getpid(), files};
  while (!files.compare_exchange_weak(file->next, file)) {
  }
}

} // namespace hunch::jdk
