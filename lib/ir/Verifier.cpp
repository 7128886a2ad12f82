// The invariants:
//
// Blocks  Each ends with its one terminator, which has the right number of successors and weights. Successors and
//         predecessors agree. No edge is critical.
// Values  A node has the payload, and the number and the types of inputs, that its operation needs. That is a low one
//         only in a lowered graph, and a high one only in any other. Each input is floating, or is in the
//         graph and dominates its use. A phi has an input for each predecessor.
// States  A node has a state exactly if it may trap or reach a safepoint. A frame has a slot for each local, and each
//         slot that is live holds a value of the kind that the flow analysis found. A virtual object appears only in
//         states, each of which gives its contents. A trap names its speculation.
#include "ir/Verifier.h"

#include "ir/Dominators.h"
#include "ir/SlotType.h"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

namespace hunch::ir {

namespace {

class Verifier {
public:
  explicit Verifier(const Graph& graph) : graph_(graph), places_(graph.nodeCount(), kAbsent) {}

  Expected<void> run() {
    for (const Block* block : graph_.blocks) checkBlock(*block);
    if (problem_) return *problem_;
    dominators_.emplace(graph_);
    for (const Block* block : graph_.blocks) {
      for (const Node* phi : block->phis) checkPhi(*phi);
      for (const Node* node : block->nodes) checkNode(*node);
    }
    if (problem_) return *problem_;
    return {};
  }

private:
  static constexpr size_t kAbsent = SIZE_MAX;

  bool require(bool holds, const Block& block, std::string_view problem) {
    if (!holds && !problem_) problem_ = Error{fmt::format("b{}: {}", block.id, problem)};
    return holds;
  }

  bool require(bool holds, const Node& node, std::string_view problem) {
    return holds || require(false, *node.block, fmt::format("%{} ({}) {}", node.id, infoOf(node.op).name, problem));
  }

  void checkBlock(const Block& block) {
    if (!require(!block.nodes.empty() && block.terminator()->endsBlock(), block, "has no terminator")) return;
    for (const Node* phi : block.phis) places_[phi->id] = 0;
    for (const auto [index, node] : llvm::enumerate(block.nodes)) {
      places_[node->id] = index + 1;
      require(node->block == &block && !node->isFloating() && !node->is(Op::Phi), block, "holds a misplaced node");
      require(!node->endsBlock() || node == block.terminator(), block, "has a terminator before its end");
    }
    const size_t successors = block.successors.size();
    const Op end = block.terminator()->op;
    const size_t wanted = end == Op::Branch ? 2 : static_cast<size_t>(end == Op::Jump);
    require(end == Op::Switch ? successors > 0 : successors == wanted, block, "has the wrong number of successors");
    require(successors < 2 || block.weights.size() == successors, block, "lacks a weight for a successor");
    for (const Block* successor : block.successors) {
      require(llvm::count(successor->predecessors, &block) == 1, block, "is not a predecessor of its successor");
      require(successors == 1 || successor->predecessors.size() == 1, block, "has a critical edge");
    }
    for (const Block* predecessor : block.predecessors)
      require(llvm::is_contained(predecessor->successors, &block), block, "is not a successor of its predecessor");
  }

  bool isAvailable(const Node* value, const Node& at, bool isInState = false) const {
    if (!value || value->replacement) return false;
    if (value->isFloating()) return value->isLiteral() || (value->is(Op::Object) && (isInState || !graph_.isLowered));
    if (places_[value->id] == kAbsent) return false;
    if (value->block == at.block) return places_[value->id] < places_[at.id];
    return dominators_->dominates(value->block, at.block);
  }

  void checkPhi(const Node& phi) {
    if (!require(phi.inputs.size() == phi.block->predecessors.size(), phi, "needs an input for each predecessor"))
      return;
    for (const auto [input, predecessor] : llvm::zip(phi.inputs, phi.block->predecessors))
      if (require(isAvailable(input, *predecessor->terminator()), phi, "has an input that does not dominate its edge"))
        require(input->result == phi.result, phi, "has an input of the wrong type");
  }

  void checkNode(const Node& node) {
    if (!require(suits(node.payload, node.op), node, "has the payload of another operation")) return;
    if (!require(infoOf(node.op).level != (graph_.isLowered ? Level::High : Level::Low), node,
                 graph_.isLowered ? "has not been lowered" : "belongs in a lowered graph"))
      return;
    if (!require(hasRightNumberOfInputs(node), node, "has the wrong number of inputs")) return;
    for (const Node* input : node.inputs)
      if (!require(isAvailable(input, node), node, "has an input that does not dominate it")) return;
    require(hasRightTypes(node), node, "has an input of the wrong type");
    const Effects effects = effectsOf(node);
    require(effects.needsState() == (node.state != nullptr), node, node.state ? "has a state" : "has no state");
    if (effects.mayTrap || node.onException == runtime::ExceptionMode::Deoptimize)
      require(node.speculation < graph_.speculations.size(), node, "names no speculation");
    if (node.state) checkState(node);
  }

  bool hasRightTypes(const Node& node) const {
    using enum Op;
    const auto input = [&](size_t i) { return node.inputs[i]->result; };
    switch (node.op) {
    case Add:
    case Sub:
    case Mul:
    case Div:
    case Rem:
    case And:
    case Or:
    case Xor: return input(0) == node.result && input(1) == node.result;
    case Shl:
    case Shr:
    case UShr: return input(0) == node.result && input(1) == Type::Int;
    case Equal:
    case Less:
    case LessOrEqual:
    case Below:
    case Compare: return input(0) == input(1);
    case Select: return input(0) == Type::Bool && input(1) == node.result && input(2) == node.result;
    case Guard:
    case Branch: return input(0) == Type::Bool;
    case Narrow:
    case NewArray:
    case Switch: return input(0) == Type::Int;
    case InstanceOf:
    case ClassOf:
    case Length:
    case Lock:
    case Unlock: return input(0) == Type::Ref;
    case NewYoung: return node.inputs.empty() || (input(0) == Type::Int && node.inputs[0]->isConstant());
    case Box: {
      const auto fields = instanceFieldsOf(node.type());
      return fields.size() == 1 && input(0) == typeOf(fields[0]->type) && input(1) == Type::Ref;
    }
    case LoadElement: return input(0) == Type::Ref && input(1) == Type::Int;
    case StoreElement: return input(0) == Type::Ref && input(1) == Type::Int && input(2) == typeOf(node.valueType());
    case CopyElements:
      return input(0) == Type::Ref && input(1) == Type::Int && input(2) == Type::Ref && input(3) == Type::Int &&
             input(4) == Type::Int;
    case StoreField: return node.inputs.back()->result == typeOf(node.field().type);
    case Store: return node.inputs.back()->result == typeOf(node.as<Access>().storage);
    case Load: return node.result == typeOf(node.as<Access>().storage);
    case AddressOf:
    case Compress: return input(0) == Type::Ref;
    case Expand: return input(0) == Type::Compressed;
    case ZeroExtend: return input(0) == Type::Int;
    case Probe: return node.inputs.empty() || input(0) == Type::Long;
    case TailCall:
    case Call: return input(0) == Type::Long;
    // Lowered code returns floating point as its bits.
    case Return:
      return graph_.isLowered || (node.inputs.empty() ? Type::Void : input(0)) == typeOf(graph_.method.resultType);
    default: return true;
    }
  }

  static bool describesAnObject(const Node* contents) {
    return contents->is(Op::Contents) && !contents->inputs.empty() && contents->inputs[0]->is(Op::Virtual);
  }

  /// A chain of frames, perhaps under a snapshot.
  static bool isWellFormed(const Node& state) {
    const bool isSnapshot = state.is(Op::Snapshot);
    if (isSnapshot && (!state.state || !llvm::all_of(state.inputs, describesAnObject))) return false;
    for (const Node* frame = isSnapshot ? state.state : &state; frame; frame = frame->state)
      if (!frame->is(Op::Frame)) return false;
    return true;
  }

  static bool hasRightNumberOfInputs(const Node& node) {
    const size_t count = node.inputs.size();
    switch (node.op) {
    case Op::Math: return count >= 1 && count <= 3;
    case Op::LoadField: return count == (node.field().isStatic() ? 0 : 1);
    case Op::StoreField: return count == (node.field().isStatic() ? 1 : 2);
    case Op::Invoke:
    case Op::TailInvoke:
    case Op::TailCall:
    case Op::Call: return count >= 1;
    case Op::Locate: return count == node.as<Place>().inputCount();
    case Op::Load: return count == node.as<Access>().place.inputCount();
    case Op::Store: return count == node.as<Access>().place.inputCount() + 1;
    case Op::Exchange: return count == node.as<Access>().place.inputCount() + 2;
    case Op::Compress:
    case Op::Expand: return count == 1 || count == 2;
    case Op::NewYoung: return count == (node.type().isArray() ? 1 : 0);
    case Op::Probe:
    case Op::Return: return count <= 1;
    default: return infoOf(node.op).inputs < 0 || std::cmp_equal(count, infoOf(node.op).inputs);
    }
  }

  void checkState(const Node& node) {
    const Node* snapshot = node.state->is(Op::Snapshot) ? node.state : nullptr;
    const auto checkValue = [&](const Node* value) {
      if (!value->is(Op::Virtual))
        return require(isAvailable(value, node, true), node, "has a state with a value that does not dominate it");
      const auto describes = [&](const Node* contents) { return contents->inputs[0] == value; };
      return require(snapshot && llvm::any_of(snapshot->inputs, describes), node,
                     "has a state that lacks the contents of a virtual object");
    };
    if (!require(isWellFormed(*node.state), node, "has a malformed state")) return;
    if (snapshot)
      for (const Node* contents : snapshot->inputs) llvm::for_each(contents->inputs, checkValue);
    for (const Node* frame = snapshot ? snapshot->state : node.state; frame; frame = frame->state) {
      for (const Node* value : frame->inputs)
        if (value) checkValue(value);
      checkSlots(node, *frame);
    }
  }

  void checkSlots(const Node& node, const Node& frame) {
    const auto [position, mode] = frame.as<ResumePoint>();
    const size_t slots = frame.inputs.size() - 1;
    if (!require(frame.inputs.size() > position.version->code().maxLocals, node, "has a frame that lacks a local"))
      return;
    if (mode == runtime::ResumeMode::AtEntry) return;
    const std::vector<bytecode::SlotKind> kinds = position.version->body->flow().slotsAt(position.bci);
    const bool fits = mode == runtime::ResumeMode::Execute ? slots == kinds.size() : slots <= kinds.size();
    if (!require(fits, node, "has a frame whose stack has the wrong depth")) return;
    for (size_t i = 0; i < slots; ++i) {
      const Type wanted = typeOf(kinds[i]);
      require(wanted == Type::Void || (frame.inputs[i] && frame.inputs[i]->result == wanted), node,
              "has a frame with a live slot that is missing or of the wrong type");
    }
  }

  const Graph& graph_;
  std::optional<Dominators> dominators_;
  std::vector<size_t> places_; ///< By node id: its index in its block, with the phis at 0.
  std::optional<Error> problem_;
};

} // namespace

Expected<void> verify(const Graph& graph) { return Verifier(graph).run(); }

} // namespace hunch::ir
