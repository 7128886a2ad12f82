#pragma once

#include "bytecode/flow/OperandStacks.h"

namespace hunch::bytecode {

/// Which locals are live before each instruction, and with what kind.
///
/// A live local's kind is that of the load that keeps it live. So this is plain backward liveness over *variables*,
/// the pairs of a slot and a kind that the code mentions, and no frame of maxLocals kinds is ever copied or merged.
/// The code is well typed if only parameters are live on entry, and no store overlaps another variable that is live.
class LiveLocals {
public:
  struct Variable {
    uint16_t slot = 0;
    SlotKind kind = SlotKind::Dead;

    friend auto operator<=>(const Variable&, const Variable&) = default;
  };

  static Expected<LiveLocals> infer(const MethodInfo& method, const ControlFlow& flow, const OperandStacks& stacks,
                                    std::span<const Instruction> instructions);

  /// Calls `visit` with each Variable that is live before `bci`.
  template <class Visit>
  void forEachLive(const ControlFlow& flow, uint32_t bci, Visit visit) const {
    liveAt(flow, bci).forEach([&](size_t variable) { visit(variables_[variable]); });
  }

private:
  /// A reachable instruction that uses a local. An `iinc` counts as a load, since it changes no kind.
  struct Access {
    uint16_t bci = 0;
    uint16_t variable = 0;
    bool isStore = false;
    bool endsBlock = false;
  };

  void collectAccesses(const ControlFlow& flow, const OperandStacks& stacks, std::span<const Instruction> instructions);
  void solve(const ControlFlow& flow, const OperandStacks& stacks);
  Expected<void> checkEntry(const MethodInfo& method, const ControlFlow& flow) const;
  Expected<void> checkStores(const Code& code, const ControlFlow& flow, uint32_t block) const;
  Error unsetVariable(const Code& code, const ControlFlow& flow, uint32_t variable, uint32_t from,
                      std::string_view why) const;

  std::span<const Access> accessesOf(uint32_t block) const {
    return std::span(accesses_).subspan(firstAccess_[block], firstAccess_[block + 1] - firstAccess_[block]);
  }
  BitSet liveInto(std::span<const uint32_t> blocks) const;
  BitSet liveAt(const ControlFlow& flow, uint32_t bci) const;

  std::vector<Variable> variables_;   ///< Sorted.
  std::vector<Access> accesses_;      ///< In bci order.
  std::vector<uint32_t> firstAccess_; ///< Of each block, and then the number of accesses.
  size_t wordsPerBlock_ = 0;
  std::vector<uint64_t> liveIn_; ///< A row of bits for each block.
};

} // namespace hunch::bytecode
