#pragma once

#include "jdk/classes/Annotations.h"

#include <map>
#include <mutex>

namespace hunch::jdk {

/// What this platform keeps for a class that an agent has changed.
struct ClassData : runtime::PlatformData {
  /// Makes it if there is none. The class has its mirror.
  static ClassData& of(Class& type);

  std::mutex mutex;
  /// What a retransformation starts from. Empty if that is the class's latest file.
  std::vector<uint8_t> untransformed;
  /// For Annotations.h: the constants of later revisions, and where each is among them by its tag and its bytes.
  std::vector<PooledConstant> laterConstants;
  std::map<std::string, size_t> placeOfConstant;
};

} // namespace hunch::jdk
