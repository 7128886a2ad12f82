#include "api/builder/ChooseCuts.h"

#include <algorithm>

namespace hunch::api {

namespace {

// With what is added to it, a part of this size stays within tier 4's limit of 8,000 bytes.
constexpr uint32_t kShortestPart = 3000;
constexpr uint32_t kLongestPartWithLoop = 6000;

/// Counts the jumps that pass over each bci.
class Crossings {
public:
  explicit Crossings(size_t length) : changes_(length + 2) {}

  void add(uint32_t from, uint32_t to) {
    ++changes_[std::min(from, to) + 1];
    --changes_[std::max(from, to) + 1];
  }

  /// Ask in ascending order, once all have been added.
  bool passOver(uint32_t bci) {
    while (next_ <= bci) count_ += changes_[next_++];
    return count_ != 0;
  }

private:
  std::vector<int> changes_;
  uint32_t next_ = 0;
  int count_ = 0;
};

} // namespace

std::vector<uint32_t> chooseCuts(const bytecode::Code& code, std::span<const bytecode::Instruction> instructions,
                                 std::span<const int> depths) {
  Crossings withOperands(code.bytes.size());
  Crossings loops(code.bytes.size());
  for (const bytecode::Instruction& instruction : instructions) {
    bytecode::forEachTarget(code.bytes, instruction, [&](uint32_t target) {
      if (depths[target] > 0) withOperands.add(instruction.bci, target);
      if (target <= instruction.bci && instruction.bci - target < kLongestPartWithLoop)
        loops.add(instruction.bci, target);
    });
  }

  std::vector<uint32_t> cuts = {instructions.front().bci};
  for (const bytecode::Instruction& instruction : instructions) {
    const uint32_t length = instruction.bci - cuts.back();
    const bool isPossible = depths[instruction.bci] <= 0 && !withOperands.passOver(instruction.bci);
    if (isPossible && length >= (loops.passOver(instruction.bci) ? kLongestPartWithLoop : kShortestPart))
      cuts.push_back(instruction.bci);
  }
  return cuts;
}

} // namespace hunch::api
