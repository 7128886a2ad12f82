#include "backend/translate/Translation.h"

#include "backend/CodeMapping.h"
#include <fmt/format.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Intrinsics.h>

namespace hunch::backend {

namespace {

using ir::Node;
using ir::Op;
using llvm::AtomicOrdering;

/// It has the parameters up to the last one that is used, and the result that any `return` gives.
llvm::FunctionType* signatureOf(Translation& translation, const ir::Graph& graph) {
  const auto endsInTailCall = [](const ir::Block* block) { return block->terminator()->is(Op::TailCall); };
  if (llvm::any_of(graph.blocks, endsInTailCall)) return tailCallSignature(translation);

  llvm::SmallVector<llvm::Type*> parameters;
  llvm::Type* result = translation.builder.getVoidTy();
  for (const ir::Block* block : graph.blocks) {
    for (const Node* node : block->nodes) {
      if (node->is(Op::Return) && !node->inputs.empty()) result = translation.typeOf(node->inputs[0]->result);
      if (!node->is(Op::Parameter)) continue;
      const uint32_t index = node->as<ir::SlotIndex>().value;
      if (index >= parameters.size()) parameters.resize(index + 1, translation.builder.getInt64Ty());
      parameters[index] = translation.typeOf(node->result);
    }
  }
  return llvm::FunctionType::get(result, parameters, false);
}

llvm::Function& declareFunction(Translation& translation, const ir::Graph& graph, llvm::StringRef name) {
  llvm::Function& function = *llvm::Function::Create(signatureOf(translation, graph), llvm::Function::ExternalLinkage,
                                                     name, translation.module);
  function.setCallingConv(llvm::CallingConv::PreserveNone);
  function.setGC("statepoint-example");
  function.setDoesNotThrow();
  function.addFnAttr("frame-pointer", "all");
  function.addFnAttr("no-realign-stack");
  // An array is aligned to eight bytes, so nearly every access of 64 would straddle two cache lines.
  function.addFnAttr("prefer-vector-width", "256");
  function.addFnAttr(llvm::Attribute::NoRedZone);
  if (graph.wantsCodeMap) trackOrigins(function);
  return function;
}

class GraphTranslator {
public:
  GraphTranslator(Translation& translation, const ir::Graph& graph, llvm::Function& function,
                  runtime::CompiledCode& code)
      : translation_(translation), builder_(translation.builder), graph_(graph), function_(function), code_(code) {}

  void run() {
    for (size_t i = 0; i < graph_.blocks.size(); ++i)
      entries_.push_back(llvm::BasicBlock::Create(builder_.getContext(), "", &function_));
    for (const ir::Block* block : graph_.blocks) {
      builder_.SetInsertPoint(entries_[block->id]);
      for (const Node* node : llvm::concat<Node* const>(block->phis, block->nodes))
        translation_.define(*node, translate(*node));
      exits_.push_back(builder_.GetInsertBlock());
    }
    for (const ir::Block* block : graph_.blocks)
      for (const Node* phi : block->phis)
        for (const auto [value, predecessor] : llvm::zip(phi->inputs, block->predecessors))
          llvm::cast<llvm::PHINode>(translation_.valueOf(phi))
              ->addIncoming(translation_.valueOf(value), exits_[predecessor->id]);
  }

private:
  llvm::Value* translate(const Node& node) {
    if (llvm::DISubprogram* scope = function_.getSubprogram())
      builder_.SetCurrentDebugLocation(llvm::DILocation::get(builder_.getContext(), node.origin, 0, scope));
    const auto input = [&](size_t index) { return translation_.input(node, index); };
    switch (node.op) {
    case Op::Parameter:
      return translation_.reinterpret(function_.getArg(node.as<ir::SlotIndex>().value),
                                      translation_.typeOf(node.result));
    case Op::Phi: return builder_.CreatePHI(translation_.typeOf(node.result), node.inputs.size());
    case Op::Add:
    case Op::Sub:
    case Op::Mul:
    case Op::Div:
    case Op::Rem:
    case Op::Neg:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::Shr:
    case Op::UShr:
    case Op::Equal:
    case Op::Less:
    case Op::LessOrEqual:
    case Op::Below:
    case Op::Compare: return translateArithmetic(translation_, node);
    case Op::Convert:
    case Op::Narrow: return translateConversion(translation_, node);
    case Op::Bitcast: return builder_.CreateBitCast(input(0), translation_.typeOf(node.result));
    case Op::ZeroExtend: return builder_.CreateZExt(input(0), builder_.getInt64Ty());
    case Op::Math: return translateMath(translation_, node);
    case Op::Select: return builder_.CreateSelect(input(0), input(1), input(2));

    case Op::Load: return translateLoad(translation_, node);
    case Op::Store: return translateStore(translation_, node);
    case Op::Exchange: return translateExchange(translation_, node);
    case Op::Locate: return translateLocate(translation_, node);
    case Op::Compress:
    case Op::Expand: return translateCompression(translation_, node);
    case Op::AddressOf: return emitToBits(builder_, input(0), builder_.getInt64Ty());
    case Op::FrameAddress:
      return builder_.CreatePtrToInt(
          builder_.CreateIntrinsic(builder_.getPtrTy(), llvm::Intrinsic::frameaddress, {builder_.getInt32(0)}),
          builder_.getInt64Ty());
    case Op::Fence:
      return builder_.CreateFence(node.isVolatile ? AtomicOrdering::SequentiallyConsistent
                                                  : AtomicOrdering::AcquireRelease);
    case Op::KeepOrder: return builder_.CreateFence(AtomicOrdering::AcquireRelease, llvm::SyncScope::SingleThread);
    case Op::Publish: emitPublish(builder_); return nullptr;
    case Op::KeepAlive: emitKeepAlive(builder_, input(0)); return nullptr;
    case Op::Call: return translateCall(translation_, node, code_);

    case Op::TailCall: return translateTailCall(translation_, node);
    case Op::Jump: return builder_.CreateBr(successor(node, 0));
    case Op::Branch: return translateBranch(node);
    case Op::Switch: return translateSwitch(node);
    case Op::Return:
    case Op::Unreachable: return translateExit(node);

    // Only a draft has the first, and the others are in no block.
    case Op::Probe:
    case Op::Constant:
    case Op::Symbol:
    case Op::Object:
    case Op::Virtual:
    case Op::Frame:
    case Op::Contents:
    case Op::Snapshot: HUNCH_HIGH_OPS(HUNCH_OP_CASE) break;
    }
    fatal(fmt::format("the back end was given '{}', which no lowered block holds", infoOf(node.op).name));
  }

  llvm::BasicBlock* successor(const Node& end, size_t index) { return entries_[end.block->successors[index]->id]; }

  llvm::Value* translateBranch(const Node& node) {
    llvm::Instruction* branch = builder_.CreateCondBr(translation_.input(node, 0), successor(node, 0),
                                                      successor(node, 1), translation_.weightsOf(node.block->weights));
    if (node.isImplicit)
      branch->setMetadata(llvm::LLVMContext::MD_make_implicit, llvm::MDNode::get(builder_.getContext(), {}));
    return branch;
  }

  llvm::Value* translateSwitch(const Node& node) {
    const ir::Block& block = *node.block;
    llvm::SmallVector<uint64_t> casesOfSuccessor(block.successors.size());
    for (const ir::SwitchCase& entry : block.cases) ++casesOfSuccessor[entry.successor];
    llvm::SwitchInst* instruction =
        builder_.CreateSwitch(translation_.input(node, 0), successor(node, block.successors.size() - 1));
    if (block.cases.empty()) return instruction;
    llvm::SmallVector<uint64_t> weights = {block.weights.back()};
    for (const ir::SwitchCase& entry : block.cases) {
      instruction->addCase(builder_.getInt32(static_cast<uint32_t>(entry.key)), successor(node, entry.successor));
      weights.push_back(block.weights[entry.successor] / casesOfSuccessor[entry.successor]);
    }
    instruction->setMetadata(llvm::LLVMContext::MD_prof, translation_.weightsOf(weights));
    return instruction;
  }

  /// A path that does not go on ends in a `ret` too. LLVM's `unreachable` would let it assume that it is never taken.
  llvm::Value* translateExit(const Node& node) {
    llvm::Type* type = function_.getReturnType();
    if (type->isVoidTy()) return builder_.CreateRetVoid();
    return builder_.CreateRet(node.inputs.empty() ? llvm::PoisonValue::get(type)
                                                  : translation_.reinterpret(translation_.input(node, 0), type));
  }

  Translation& translation_;
  llvm::IRBuilder<>& builder_;
  const ir::Graph& graph_;
  llvm::Function& function_;
  runtime::CompiledCode& code_;
  std::vector<llvm::BasicBlock*> entries_; ///< By block id: the first of the LLVM blocks that it became.
  std::vector<llvm::BasicBlock*> exits_;   ///< And the last.
};

} // namespace

llvm::Function& translateGraph(Translation& translation, const ir::Graph& graph, llvm::StringRef name,
                               runtime::CompiledCode& code) {
  llvm::Function& function = declareFunction(translation, graph, name);
  GraphTranslator(translation, graph, function, code).run();
  return function;
}

} // namespace hunch::backend
