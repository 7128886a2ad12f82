#include "optimizer/passes/LinearTests.h"

#include "optimizer/Fold.h"

#include <bit>

namespace hunch::optimizer {

using namespace ir;

namespace {

// Six operands of 44 bits, times a factor of 16, stay within a long.
constexpr unsigned kDeepest = 5;
constexpr int64_t kLargestOperand = int64_t{1} << 44;
constexpr int64_t kMostFactorBits = 16;

std::optional<uint64_t> factorOf(const Node& node) {
  if (!node.inputs[1]->isConstant()) return std::nullopt;
  const int64_t bits = node.inputs[1]->bits();
  if (node.is(Op::Mul) && bits >= -(1 << kMostFactorBits) && bits <= 1 << kMostFactorBits) return bits;
  if (node.is(Op::Shl) && bits >= 0 && bits <= kMostFactorBits) return uint64_t{1} << bits;
  return std::nullopt;
}

} // namespace

Node* LinearTests::emit(Op op, Type result, llvm::ArrayRef<Node*> inputs) {
  Node* node = graph_.newNode(op, result, inputs);
  if (Node* folded = fold(graph_, *node)) return folded;
  loop_.entry->insertBeforeTerminator(node);
  return node;
}

std::optional<uint64_t> LinearTests::slopeOf(const Node* value, bool mayScale, unsigned depth) const {
  if (value == counter_.phi) return 1;
  if (depth >= kDeepest || (value->result != Type::Int && value->result != Type::Long)) return std::nullopt;
  // On one side of a conversion the value is an int, so a further factor is safe.
  if (value->is(Op::Convert)) return slopeOf(value->inputs[0], true, depth + 1);
  if (value->is(Op::Add) || value->is(Op::Sub)) {
    const bool isLeft = loop_.isInvariant(value->inputs[1]);
    if (!isLeft && !loop_.isInvariant(value->inputs[0])) return std::nullopt;
    const std::optional<uint64_t> slope = slopeOf(value->inputs[isLeft ? 0 : 1], mayScale, depth + 1);
    return slope && !isLeft && value->is(Op::Sub) ? 0 - *slope : slope;
  }
  const std::optional<uint64_t> factor = mayScale && value->inputs.size() == 2 ? factorOf(*value) : std::nullopt;
  const std::optional<uint64_t> slope = factor ? slopeOf(value->inputs[0], false, depth + 1) : std::nullopt;
  return slope ? *slope * *factor : slope;
}

void LinearTests::require(Node* condition) { holds_ = emit(Op::And, Type::Bool, {holds_, condition}); }

void LinearTests::requireInt(Node* value) {
  Node* narrowed = emit(Op::Convert, Type::Int, {value});
  require(emit(Op::Equal, Type::Bool, {value, emit(Op::Convert, Type::Long, {narrowed})}));
}

Node* LinearTests::operand(Node* invariant) {
  if (invariant->result == Type::Int) return emit(Op::Convert, Type::Long, {invariant});
  Node* shifted = emit(Op::Add, Type::Long, {invariant, constant(kLargestOperand)});
  require(emit(Op::Below, Type::Bool, {shifted, constant(2 * kLargestOperand)}));
  return invariant;
}

Node* LinearTests::evaluate(Node* value, Node* at) {
  if (value == counter_.phi) return at;
  if (loop_.isInvariant(value)) return operand(value);
  Node* left = evaluate(value->inputs[0], at);
  if (value->is(Op::Convert)) {
    if (value->result == Type::Int || value->inputs[0] != counter_.phi) requireInt(left);
    return left;
  }
  return emit(value->op, Type::Long, {left, value->is(Op::Shl) ? value->inputs[1] : evaluate(value->inputs[1], at)});
}

Node* LinearTests::evaluateOnEntry(Node* value) {
  if (value == counter_.phi) return value->inputs[loop_.entryIndex()];
  if (loop_.isInvariant(value)) return value;
  llvm::SmallVector<Node*, 2> inputs;
  for (Node* input : value->inputs) inputs.push_back(evaluateOnEntry(input));
  return emit(value->op, value->result, inputs);
}

Node* LinearTests::findCompared(const Node& test, bool expected) const {
  const bool isRangeCheck = test.is(Op::Below) && expected && test.inputs[0]->result == Type::Int;
  if (!isRangeCheck && !test.is(Op::Less)) return nullptr;
  if (loop_.isInvariant(test.inputs[1])) return slopeOf(test.inputs[0]) ? test.inputs[0] : nullptr;
  return !isRangeCheck && loop_.isInvariant(test.inputs[0]) && slopeOf(test.inputs[1]) ? test.inputs[1] : nullptr;
}

Node* LinearTests::coverComparison(const Node& test, bool expected) {
  holds_ = graph_.boolConstant(true);
  const bool rises = counter_.stride > 0;
  Node* first = operand(evaluateOnEntry(counter_.phi));
  const int64_t margin = counter_.includesLimit ? 0 : 1;
  Node* bound = emit(Op::Add, Type::Long, {operand(counter_.limit), constant(rises ? -margin : margin)});
  Node* last = bound;
  if (std::abs(counter_.stride) > 1) {
    Node* overshoot = emit(Op::Rem, Type::Long, {emit(Op::Sub, Type::Long, {bound, first}), constant(counter_.stride)});
    last = emit(Op::Sub, Type::Long, {bound, overshoot});
  }
  // A counter that wrapped around would go on past `last`.
  if (counter_.phi->result == Type::Int && (counter_.includesLimit || std::abs(counter_.stride) > 1))
    requireInt(emit(Op::Add, Type::Long, {last, constant(counter_.stride)}));

  for (Node* at : {first, last}) {
    Node* sides[2];
    for (size_t i = 0; i < 2; ++i) {
      Node* side = test.inputs[i];
      const bool isInvariant = loop_.isInvariant(side);
      sides[i] = isInvariant && side->result == Type::Long ? side : evaluate(side, at);
      // What is below a length is an int.
      if (!isInvariant && side != counter_.phi && side->result == Type::Int && test.is(Op::Less)) requireInt(sides[i]);
    }
    Node* result = emit(test.op, Type::Bool, sides);
    require(expected ? result : emit(Op::Xor, Type::Bool, {result, graph_.boolConstant(true)}));
  }
  Node* neverRuns = emit(Op::Less, Type::Bool, {rises ? bound : first, rises ? first : bound});
  return emit(Op::Or, Type::Bool, {neverRuns, holds_});
}

Node* LinearTests::coverAlignment(const Node& test) {
  const Node* masked = test.is(Op::Equal) && loop_.isInvariant(test.inputs[1]) ? test.inputs[0] : nullptr;
  if (!masked || !masked->is(Op::And) || !masked->inputs[1]->isConstant()) return nullptr;
  // Neither wrapping nor a change of width touches the low 31 bits.
  const auto mask = static_cast<uint64_t>(masked->inputs[1]->bits());
  if (mask > INT32_MAX || !std::has_single_bit(mask + 1)) return nullptr;
  const std::optional<uint64_t> slope = slopeOf(masked->inputs[0]);
  if (!slope || ((*slope * static_cast<uint64_t>(counter_.stride)) & mask) != 0) return nullptr;
  return emit(Op::Equal, Type::Bool, {evaluateOnEntry(test.inputs[0]), test.inputs[1]});
}

} // namespace hunch::optimizer
