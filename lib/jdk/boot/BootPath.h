#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace hunch::jdk {

/// The folders and jars of -Xbootclasspath/a, or of one --patch-module. Jars are read through the JDK's libzip.
/// Thread-safe.
class BootPath {
public:
  /// As on a class path, an entry that does not exist is skipped. Returns whether the last one is a jar.
  bool append(const std::string& path, const std::string& jdkHome);

  std::optional<std::vector<uint8_t>> readClass(std::string_view className);
  /// The entry from which a class of the package was first read, or nothing.
  std::string locationOf(std::string_view package);

private:
  struct Entry {
    std::string path;
    void* jar = nullptr; ///< Null for a folder.
  };

  std::optional<std::vector<uint8_t>> read(const Entry& entry, const std::string& file) const;

  std::vector<Entry> entries_;
  void* (*findInJar_)(void* jar, const char* name, int32_t* size, int32_t* nameLength) = nullptr;
  uint8_t (*readFromJar_)(void* jar, void* found, uint8_t* buffer, char* name) = nullptr;
  std::mutex mutex_;
  std::map<std::string, std::string, std::less<>> locations_;
};

} // namespace hunch::jdk
