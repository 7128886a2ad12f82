#pragma once

#include "hunch/Value.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace hunch {

/// What `hunch bench --vm LANGUAGE --method NAME` asks of a language. Once the program's top level has run, the
/// language gives the parameters their values, calls the set-up function if there is one, and then calls `repeat`.
class BenchRequest {
public:
  /// Nothing, unless `hunch bench` has started this process to time a method. Throws UsageError if it speaks another
  /// version of the protocol.
  static std::optional<BenchRequest> fromEnvironment();

  std::string method;
  std::string setup; ///< Empty for none.
  /// Each name with its value.
  std::vector<std::pair<std::string, std::string>> parameters;

  /// Calls the method in batches until it has been steady for long enough, and prints the times to `stdout`.
  void repeat(const std::function<Value()>& call) const;

private:
  int64_t leastBatches_ = 0;
  int64_t totalNanoseconds_ = 0;
  int64_t batchNanoseconds_ = 0;
  std::string stopFile_;
};

} // namespace hunch
