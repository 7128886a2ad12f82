#include "optimizer/lower/LowerGraph.h"

#include "optimizer/lower/LowerAccesses.h"
#include "optimizer/lower/LowerCalls.h"
#include "optimizer/lower/LowerGuards.h"
#include "optimizer/lower/LowerObjects.h"
#include "optimizer/passes/RemoveDeadCode.h"

#include "optimizer/lower/GuardNodes.h"
#include "optimizer/passes/SimplifyControlFlow.h"
#include "optimizer/passes/ThreadJumps.h"
#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

class GraphLowerer {
public:
  explicit GraphLowerer(Lowering& lowering)
      : lowering_(lowering), emitter_(lowering.emitter), pollsOnReturn_(needsPollOnReturn(lowering.source)),
        guards_(lowering.source.wantsCodeMap ? findGuardNodes(lowering.source) : std::vector<const Node*>()) {}

  void run() {
    Graph& lowered = emitter_.graph;
    for (const Block* block : lowering_.source.blocks) {
      Block* start = starts_.emplace_back(starts_.empty() ? lowered.entry() : lowered.newBlock());
      for (const Node* phi : block->phis) lowering_.define(*phi, lowered.newPhi(start, phi->result, {}));
    }
    for (const Block* block : lowering_.source.blocks) {
      emitter_.block = starts_[block->id];
      lowering_.youngObjects.clear();
      for (const Node* node : block->nodes) {
        if (effectsOf(*node).reachesSafepoint) lowering_.youngObjects.clear();
        if (lowered.wantsCodeMap) takeOriginOf(*node);
        emitter_.startSequence();
        lowering_.define(*node, lower(*node));
      }
    }
  }

private:
  /// A node that a pass has made has no origin, and goes with the one before it.
  void takeOriginOf(const Node& node) {
    Graph& lowered = emitter_.graph;
    const Node* guard = guards_[node.id];
    if (node.origin != 0) latestOrigin_ = node.origin;
    lowered.currentOrigin = latestOrigin_;
    if (!guard || latestOrigin_ == 0) return;
    runtime::Origin origin = lowered.origins[latestOrigin_ - 1];
    origin.guard = lowered.speculations[guard->speculation].kind;
    lowered.origins.push_back(origin);
    lowered.currentOrigin = lowered.origins.size();
  }

  Node* lower(const Node& node) {
    switch (node.op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Neg:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::UShr:
    case Op::Convert:
    case Op::Narrow:
    case Op::Bitcast:
    case Op::Math:
    case Op::Equal:
    case Op::Less:
    case Op::LessOrEqual:
    case Op::Below:
    case Op::Compare:
    case Op::Select:
    case Op::Fence:
    case Op::Publish:
    case Op::Probe:
    case Op::KeepAlive: return keep(node);
    case Op::Rem: return isFloatingPoint(node.result) ? lowerFloatRemainder(node) : keep(node);
    case Op::Refine: return lowering_.input(node, 0);
    case Op::Parameter:
    case Op::OsrSlot: return lowerParameter(lowering_, node);

    case Op::ClassOf: return emitter_.valueOf(codegen::classOf(lowering_.variable(node, 0)));
    case Op::Length: return emitter_.valueOf(codegen::lengthOf(lowering_.variable(node, 0)));
    case Op::InstanceOf: return lowerInstanceOf(lowering_, node);
    case Op::MirrorOf: return lowerMirrorOf(node);
    case Op::Dispatch:
      return emitter_.valueOf(
          codegen::selectMethod(emitter_, lowering_.variable(node, 0), *node.as<NamedMethod>().method));

    case Op::LoadField:
    case Op::LoadElement:
    case Op::LoadRaw: return lowerLoad(lowering_, node);
    case Op::StoreField:
    case Op::StoreElement:
    case Op::StoreRaw: lowerStore(lowering_, node); return nullptr;
    case Op::ExchangeRaw: return lowerExchange(lowering_, node);
    case Op::CopyElements: lowerCopy(lowering_, node); return nullptr;
    case Op::LoadThread:
      return emitter_.valueOf(codegen::threadMember(node.as<ThreadOffset>().bytes, storageOf(node.result)));
    case Op::GuestThread: return lowerGuestThread();

    case Op::New:
    case Op::NewArray:
    case Op::NewYoung: return lowerAllocation(lowering_, node);
    case Op::Box: return lowerBox(lowering_, node);
    case Op::Lock:
    case Op::Unlock: lowerLocking(lowering_, node); return nullptr;

    case Op::Invoke: return lowerInvoke(lowering_, node);
    case Op::TailInvoke: lowerTailInvoke(lowering_, node, pollsOnReturn_); return nullptr;
    case Op::CallRuntime: return callRuntime(lowering_, node, node.helper(), node.result, lowering_.inputs(node));
    case Op::CallLeaf:
      if (&node.helper() == &runtime::kAcceptsElement) return lowerElementCheck(lowering_, node);
      return emitter_.callLeaf(node.helper(), node.result, lowering_.inputs(node));
    case Op::Poll:
    case Op::CheckStack: lowerPoll(lowering_, node); return nullptr;
    case Op::Threw: return lowerThrew();
    case Op::Catch: return lowerCatch();

    case Op::Guard: lowerGuard(lowering_, node); return nullptr;
    case Op::Trap: lowerTrap(lowering_, node); return nullptr;
    case Op::Return: lowerReturn(lowering_, node, pollsOnReturn_); return nullptr;
    case Op::Jump:
    case Op::Branch:
    case Op::Switch:
    case Op::Unreachable: lowerEdges(node); return nullptr;

    // These are not among the nodes of a block.
    case Op::Constant:
    case Op::Symbol:
    case Op::Object:
    case Op::Virtual:
    case Op::Frame:
    case Op::Contents:
    case Op::Snapshot:
    case Op::Phi: HUNCH_LOW_OPS(HUNCH_OP_CASE) break;
    }
    fatal(fmt::format("'{}' cannot be lowered", infoOf(node.op).name));
  }

  Node* keep(const Node& node) {
    Node* kept = emitter_.emit(node.op, node.result, lowering_.inputs(node), node.payload);
    kept->isVolatile = node.isVolatile;
    kept->neverWraps = node.neverWraps;
    return kept;
  }

  // A remainder is exact, so one of floats survives the trip through double.
  Node* lowerFloatRemainder(const Node& node) {
    const auto convert = [&](Node* value, Type type) {
      return value->result == type ? value : emitter_.emit(Op::Convert, type, {value});
    };
    llvm::SmallVector<Node*> operands = lowering_.inputs(node);
    for (Node*& operand : operands) operand = convert(operand, Type::Double);
    return convert(emitter_.callLeaf(runtime::kFloatRemainder, Type::Double, operands), node.result);
  }

  Node* lowerMirrorOf(const Node& node) {
    const codegen::Variable mirror = emitter_.temporary(codegen::Variable::Kind::Reference);
    codegen::loadMirror(emitter_, mirror, lowering_.variable(node, 0));
    emitter_.valueOf(mirror)->stamp.isNonNull = true;
    return emitter_.valueOf(mirror);
  }

  Node* lowerGuestThread() {
    const codegen::Variable guest = emitter_.temporary(codegen::Variable::Kind::Reference);
    codegen::loadGuestThread(emitter_, guest);
    return emitter_.valueOf(guest);
  }

  Node* lowerThrew() {
    Graph& graph = emitter_.graph;
    Node* isNull =
        emitter_.emit(Op::Equal, Type::Bool, {emitter_.valueOf(codegen::pendingException()), graph.zero(Type::Ref)});
    return emitter_.emit(Op::Xor, Type::Bool, {isNull, graph.boolConstant(true)});
  }

  Node* lowerCatch() {
    Node* exception = emitter_.valueOf(codegen::pendingException());
    emitter_.store(codegen::pendingException(), 0);
    return exception;
  }

  void lowerEdges(const Node& terminator) {
    const Block& block = *terminator.block;
    for (const Block* successor : block.successors) {
      const size_t edge = successor->indexOfPredecessor(&block);
      for (const Node* phi : successor->phis) lowering_.valueOf(phi)->inputs.push_back(lowering_.input(*phi, edge));
    }
    Block* last = emitter_.end(terminator.op, lowering_.inputs(terminator));
    for (const Block* successor : block.successors) last->addSuccessor(starts_[successor->id]);
    last->weights = block.weights;
    last->cases = block.cases;
  }

  Lowering& lowering_;
  GraphEmitter& emitter_;
  const bool pollsOnReturn_;
  const std::vector<const Node*> guards_; ///< Only for a CodeMap.
  uint32_t latestOrigin_ = 0;
  std::vector<Block*> starts_; ///< By block id: the first of the blocks that it became.
};

} // namespace

void lowerGraph(Compilation& compilation) {
  const Graph& source = compilation.graph;
  Graph& lowered = compilation.lowered.emplace(source.version, source.osrBci);
  lowered.isLowered = true;
  lowered.compileId = source.compileId;
  lowered.speculations = source.speculations;
  lowered.roots = source.roots;
  lowered.meter = source.meter;
  lowered.wantsCodeMap = source.wantsCodeMap;
  if (source.wantsCodeMap) lowered.origins = source.origins;

  Lowering lowering(compilation, lowered);
  GraphLowerer(lowering).run();
  lowered.orderBlocks();
  removeDeadNodes(lowered);
  if (lowered.meter) {
    // LLVM would do as much. Type tests leave phis of truth values, and sequences leave chains of blocks.
    simplifyBlocks(lowered);
    bypassDeciders(lowered);
    simplifyBlocks(lowered);
    removeDeadNodes(lowered);
  }

  codegen::LinkView& links = compilation.view.links;
  for (const runtime::Speculation& bet : lowered.speculations)
    if (bet.assumption) links.record(runtime::Dependency::onAssumption(*bet.assumption));
  lowered.dependencies = links.dependencies();
}

} // namespace hunch::optimizer
