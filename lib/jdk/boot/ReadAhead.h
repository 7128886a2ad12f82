#pragma once

#include "bytecode/ClassFile.h"

#include <llvm/ADT/StringMap.h>

#include <atomic>
#include <functional>
#include <future>
#include <mutex>
#include <optional>

namespace hunch::jdk {

class BootImage;

/// With -XX:AOTCache, another thread reads and parses the library's classes in the order in which an earlier run wanted
/// them. It loads none: a class that this run does not ask for is never seen. Any thread may call it.
class ReadAhead {
public:
  ReadAhead() = default;
  ReadAhead(const ReadAhead&) = delete;
  ReadAhead& operator=(const ReadAhead&) = delete;
  ~ReadAhead() { stop(); }

  /// `readList` gives what `list` gave in that run, and is called on the other thread.
  void start(const BootImage& image, std::function<std::string()> readList);
  void stop();

  /// Nothing unless the class is ready.
  std::optional<bytecode::ClassFile> take(std::string_view module, std::string_view name);

  /// Adds a class that has been read from the image to the list.
  void note(std::string_view module, std::string_view name);
  std::string list();

private:
  void readAll(const BootImage& image, std::string_view list);

  std::mutex mutex_;
  /// By "module/name". An empty one has been asked for, so it is too late to read it.
  llvm::StringMap<std::optional<bytecode::ClassFile>> files_;
  bool hasReadAll_ = false;
  std::string list_; ///< A line for each.
  std::atomic<bool> isOn_ = false;
  std::future<void> reading_;
};

} // namespace hunch::jdk
