#pragma once

#include "ir/Graph.h"

#include <ranges>

namespace hunch::draft {

/// A node that gets code of its own, with the nodes that are folded into it.
struct Instruction {
  const ir::Node* node;
  /// Its part of Selection::operands: first those that it computes with, then those that only have to exist somewhere.
  uint32_t firstOperand;
  uint32_t firstKept;
  uint32_t endOfOperands;
  uint32_t state; ///< Of a call that has one: into CompiledCode::states.
};

/// The instructions of a graph. A comparison is folded into the branch or the select that is its only user, and a
/// load likewise into arithmetic, a comparison or a call:
///
///     %c = load [%o + 8]    %e = equal %c, @Circle    branch %e    =>    cmp [%o + 8], Circle    jne
class Selection {
public:
  /// Adds the states of the calls to `code`.
  Selection(const ir::Graph& graph, runtime::CompiledCode& code);

  /// Block by block. An index into this is a *position*.
  std::vector<Instruction> instructions;
  /// Literals are left out.
  std::vector<const ir::Node*> operands;

  uint32_t startOf(const ir::Block& block) const { return starts_[block.id]; }
  uint32_t endOf(const ir::Block& block) const { return starts_[block.id + 1]; }
  auto positionsIn(const ir::Block& block) const { return std::views::iota(startOf(block), endOf(block)); }
  llvm::ArrayRef<const ir::Node*> operandsOf(const Instruction& instruction) const {
    return llvm::ArrayRef(operands).slice(instruction.firstOperand,
                                          instruction.endOfOperands - instruction.firstOperand);
  }
  llvm::ArrayRef<const ir::Node*> keptBy(const Instruction& instruction) const {
    return operandsOf(instruction).drop_front(instruction.firstKept - instruction.firstOperand);
  }
  bool isFolded(const ir::Node& node) const { return isFolded_[node.id]; }

private:
  void fold(const ir::Block& block, llvm::ArrayRef<uint32_t> useCounts, std::vector<uint32_t>& stretchOf);
  void addOperands(const ir::Node& node);

  std::vector<uint32_t> starts_;
  std::vector<bool> isFolded_;
};

/// The bits of a literal, as a register holds them: a value of 32 bits has zeros above it.
uint64_t bitsOf(const ir::Node& literal);
/// Whether it takes all 64 bits of a register.
constexpr bool isWide(ir::Type type) {
  return type == ir::Type::Long || type == ir::Type::Ref || type == ir::Type::Double;
}

} // namespace hunch::draft
