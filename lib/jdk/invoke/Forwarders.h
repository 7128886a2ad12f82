#pragma once

#include "jdk/Guest.h"

#include <mutex>
#include <unordered_map>

namespace hunch::jdk {

/// The instances of MethodHandle's `invokeBasic` and `linkTo*`: one synthetic method for each erased signature.
class Forwarders {
public:
  /// Null if `holder` and `name` are not one of those methods. Never collects.
  Method* find(Class& holder, std::string_view name, std::string_view descriptor);

private:
  std::mutex mutex_;
  std::unordered_map<std::string, Method*> methods_; ///< By name and erased descriptor.
};

} // namespace hunch::jdk
