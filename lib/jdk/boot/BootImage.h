#pragma once

#include "support/Error.h"

#include <cstdint>
#include <vector>

namespace hunch::jdk {

/// The JDK's lib/modules, read through its own libjimage. Thread-safe.
class BootImage {
public:
  static Expected<BootImage> open(const std::string& jdkHome);

  std::optional<std::vector<uint8_t>> readClass(const std::string& module, std::string_view className) const;
  /// Tells this library from that of another JDK, wherever it is installed.
  const std::string& description() const { return description_; }

private:
  std::string description_;
  void* image_ = nullptr;
  int64_t (*find_)(void* image, const char* module, const char* version, const char* name, int64_t* size) = nullptr;
  int64_t (*read_)(void* image, int64_t location, uint8_t* buffer, int64_t size) = nullptr;
};

} // namespace hunch::jdk
