#pragma once

#include <cstdint>
#include <vector>

namespace hunch::runtime {

class Method;

/// Where a method calls hunch.Speculation.mergePoint. Both lists are of bcis, in ascending order.
struct DispatchLoops {
  std::vector<uint32_t> mergePoints;
  /// The heads of the loops around those calls.
  std::vector<uint32_t> heads;
};

/// Goes by the names in the bytecode, which need not have been verified. Null if there is no such call.
const DispatchLoops* findDispatchLoops(const Method& method);

/// Whether the code, which need not have been verified, has a branch backward.
bool hasLoop(const Method& method);

} // namespace hunch::runtime
