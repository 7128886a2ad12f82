#include "draft/Selection.h"

#include "ir/StateEncoder.h"

namespace hunch::draft {

using namespace ir;

namespace {

bool isComparison(const Node& node) {
  return node.is(Op::Equal) || node.is(Op::Less) || node.is(Op::LessOrEqual) || node.is(Op::Below);
}

/// Whether an instruction can take it as its memory operand. A raw access may fault, and is kept plain for the handler.
bool isWholeLoad(const Node& node) {
  if (!node.is(Op::Load)) return false;
  const auto& access = node.as<Access>();
  return access.ordering != Ordering::Sequential && access.region.kind != Region::Kind::Anywhere &&
         (access.storage == Storage::I32 || access.storage == Storage::I64 || access.storage == Storage::Reference);
}

/// A class is read from 32 bits, and its symbol fits them.
bool isClassTest(const Node& user, const Node& input, const Node& other) {
  return user.is(Op::Equal) && input.is(Op::Load) && input.as<Access>().storage == Storage::U32 && other.isLiteral() &&
         bitsOf(other) <= INT32_MAX;
}

/// A call of a method reads its target from the version, which is also its first argument.
bool readsEntry(const Node& call, const Node& target) {
  if (!call.is(Op::Call) || call.as<CallForm>().convention != CallForm::Convention::Guest || !isWholeLoad(target))
    return false;
  const Place& place = target.as<Access>().place;
  return !place.isInThread && place.scale == 0 && call.inputs.size() > 1 && target.inputs[0] == call.inputs[1];
}

bool canFold(const Node& user, size_t index) {
  const Node& input = *user.inputs[index];
  switch (user.op) {
  case Op::Branch:
  case Op::Select: return index == 0 && isComparison(input);
  case Op::Equal:
  case Op::Less:
  case Op::Below: return isWholeLoad(input) || isClassTest(user, input, *user.inputs[1 - index]);
  case Op::Add:
  case Op::Sub:
  case Op::And:
  case Op::Or:
  case Op::Xor: return index == 1 && isWholeLoad(input);
  default: return index == 0 && readsEntry(user, input);
  }
}

} // namespace

uint64_t bitsOf(const Node& literal) {
  if (literal.is(Op::Symbol)) return literal.as<Symbol>().address();
  return isWide(literal.result) ? literal.bits() : static_cast<uint32_t>(literal.bits());
}

Selection::Selection(const Graph& graph, runtime::CompiledCode& code) : isFolded_(graph.nodeCount()) {
  std::vector<llvm::SmallVector<const Node*, 16>> states; // In the order of CompiledCode::states.
  std::vector<uint32_t> useCounts(graph.nodeCount());
  for (const Block* block : graph.blocks) {
    for (const Node* node : llvm::concat<Node* const>(block->phis, block->nodes)) {
      for (const Node* input : node->inputs) ++useCounts[input->id];
      if (!node->state) continue;
      for (const Node* value : states.emplace_back(encodeState(*node, code))) ++useCounts[value->id];
    }
  }

  std::vector<uint32_t> stretchOf(graph.nodeCount());
  uint32_t nextState = 0;
  for (const Block* block : graph.blocks) {
    starts_.push_back(instructions.size());
    fold(*block, useCounts, stretchOf);
    for (const Node* node : block->nodes) {
      if (isFolded(*node) || node->is(Op::Parameter)) continue;
      const auto firstOperand = static_cast<uint32_t>(operands.size());
      if (!node->is(Op::Publish)) addOperands(*node);
      const uint32_t firstKept = node->is(Op::KeepAlive) ? firstOperand : operands.size();
      const uint32_t state = nextState;
      if (node->state) llvm::append_range(operands, states[nextState++]);
      instructions.push_back({node, firstOperand, firstKept, static_cast<uint32_t>(operands.size()), state});
    }
  }
  starts_.push_back(instructions.size());
}

// A folded node runs later than it stands. That is safe within a stretch of the block that has no write and no call.
void Selection::fold(const Block& block, llvm::ArrayRef<uint32_t> useCounts, std::vector<uint32_t>& stretchOf) {
  uint32_t stretch = 0;
  for (const Node* node : block.nodes) {
    stretchOf[node->id] = stretch;
    for (const auto [index, input] : llvm::enumerate(node->inputs)) {
      if (input->block != &block || useCounts[input->id] != 1 || stretchOf[input->id] != stretch ||
          !canFold(*node, index))
        continue;
      isFolded_[input->id] = true;
      break; // An instruction has one memory operand at most.
    }
    if ((infoOf(node->op).traits & kWrites) != 0) ++stretch;
  }
}

void Selection::addOperands(const Node& node) {
  for (const Node* input : node.inputs) {
    if (isFolded(*input))
      addOperands(*input);
    else if (!input->isLiteral())
      operands.push_back(input);
  }
}

} // namespace hunch::draft
