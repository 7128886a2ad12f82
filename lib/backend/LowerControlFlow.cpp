#include "backend/Lowering.h"
#include "runtime/Engine.h"
#include "runtime/code/Stubs.h"
#include "support/Flags.h"

#include <llvm/IR/MDBuilder.h>

namespace hunch::backend {

using ir::Op;
using ir::Type;
using runtime::ThreadRegisters;

namespace {

constexpr uint32_t kGuardOdds = 1 << 20;

/// On its way back from deep recursion a thread passes no method's entry. That is harmless if each frame then runs
/// only a few instructions, but not if it allocates, runs a strip of a loop or calls `Arrays.fill`.
bool needsPollOnReturn(const ir::Graph& graph) {
  bool calls = false;
  bool works = false;
  for (const ir::Block* block : graph.blocks) {
    works |= llvm::any_of(block->successors, [&](const ir::Block* next) { return next->id <= block->id; });
    for (const ir::Node* node : block->nodes) {
      calls |= node->is(Op::Invoke);
      works |= node->allocates() || node->is(Op::CopyElements) || node->is(Op::CallLeaf) || node->is(Op::CallRuntime);
    }
  }
  return (calls && works) || graph.mayHaveFaulted;
}

llvm::MDNode* weightsOf(llvm::LLVMContext& context, llvm::ArrayRef<uint64_t> counts) {
  const uint64_t scale = (*llvm::max_element(counts) >> 24) + 1;
  llvm::SmallVector<uint32_t> weights;
  for (const uint64_t count : counts) weights.push_back(std::max<uint64_t>(count / scale, 1));
  return llvm::MDBuilder(context).createBranchWeights(weights);
}

} // namespace

llvm::Function& lowerToLlvm(const ir::Graph& graph, const Flags& flags, llvm::Module& module, const std::string& symbol,
                            runtime::CompiledCode& code) {
  return Lowering(graph, flags, module, code).run(symbol);
}

Lowering::Lowering(const ir::Graph& graph, const Flags& flags, llvm::Module& module, runtime::CompiledCode& code)
    : graph_(graph), flags_(flags), module_(module), context_(module.getContext()), code_(code),
      sweep_(graph.method.holder->engine->guardSweep()), pollsOnReturn_(needsPollOnReturn(graph)), builder_(context_),
      reference_(builder_.getPtrTy(kHeapSpace)), values_(graph.nodeCount()), exits_(graph.blocks.size()) {}

llvm::Function& Lowering::run(const std::string& symbol) {
  llvm::SmallVector<llvm::Type*> parameters = {builder_.getInt64Ty()};
  if (graph_.osrBci) {
    parameters.push_back(builder_.getPtrTy());
  } else {
    for (const ir::BasicType type : graph_.method.arguments())
      if (parameters.size() <= runtime::kRegisterArguments) parameters.push_back(bitsTypeOf(ir::typeOf(type)));
  }
  auto* type = llvm::FunctionType::get(bitsTypeOf(ir::typeOf(graph_.method.resultType)), parameters, false);
  function_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, symbol, module_);
  function_->setCallingConv(llvm::CallingConv::PreserveNone);
  function_->setGC("statepoint-example");
  function_->setDoesNotThrow();
  function_->addFnAttr("frame-pointer", "all");
  function_->addFnAttr("no-realign-stack");
  function_->addFnAttr(llvm::Attribute::NoRedZone);

  for (size_t i = 0; i < graph_.blocks.size(); ++i) entries_.push_back(newBlock());
  for (const ir::Block* block : graph_.blocks) lowerBlock(*block);
  for (const ir::Block* block : graph_.blocks) {
    for (const Node* phi : block->phis) {
      for (const auto [value, predecessor] : llvm::zip(phi->inputs, block->predecessors)) {
        builder_.SetInsertPoint(exits_[predecessor->id]->getTerminator());
        llvm::cast<llvm::PHINode>(values_[phi->id])->addIncoming(valueOf(value), exits_[predecessor->id]);
      }
    }
  }
  return *function_;
}

void Lowering::lowerBlock(const ir::Block& block) {
  builder_.SetInsertPoint(entries_[block.id]);
  youngObjects_.clear();
  for (const Node* phi : block.phis) values_[phi->id] = builder_.CreatePHI(typeOf(phi->result), phi->inputs.size());
  for (const Node* node : block.nodes) {
    if (node->has(ir::kCalls)) youngObjects_.clear();
    values_[node->id] = lower(*node);
  }
  exits_[block.id] = builder_.GetInsertBlock();
}

llvm::Value* Lowering::lower(const Node& node) {
  if (node.has(ir::kEnds)) {
    lowerTerminator(node);
    return nullptr;
  }
  switch (node.op) {
  case Op::Parameter:
  case Op::OsrSlot: return lowerParameter(node);
  case Op::Guard: lowerGuard(node); return nullptr;
  case Op::InstanceOf:
  case Op::ClassOf:
  case Op::Length:
  case Op::MirrorOf:
  case Op::Dispatch: return lowerMetadataQuery(node);
  case Op::New:
  case Op::NewYoung:
  case Op::NewArray: return lowerAllocation(node);
  case Op::Box: return lowerBox(node);
  case Op::CopyElements: lowerCopy(node); return nullptr;
  case Op::LoadThread: return loadThread(typeOf(node.result), node.number);
  case Op::Fence:
    return builder_.CreateFence(node.isVolatile ? llvm::AtomicOrdering::SequentiallyConsistent
                                                : llvm::AtomicOrdering::AcquireRelease);
  case Op::KeepAlive: return builder_.CreateCall(keepAlivePlaceholder(module_), {input(node, 0)});
  case Op::Publish: return builder_.CreateCall(publishPlaceholder(module_));
  default:
    if (node.has(ir::kPure)) return lowerArithmetic(node);
    return node.op >= Op::LoadField && node.op <= Op::ExchangeRaw ? lowerAccess(node) : lowerCall(node);
  }
}

// What is passed in memory is read by volatile loads, which LLVM cannot sink past a safepoint.
llvm::Value* Lowering::lowerParameter(const Node& node) {
  llvm::Type* type = typeOf(node.result);
  if (node.is(Op::OsrSlot))
    return builder_.CreateLoad(type, fieldAddress(function_->getArg(1), node.number * sizeof(runtime::Value)), true);
  if (node.number < runtime::kRegisterArguments) return fromBits(function_->getArg(node.number + 1), node.result);
  return loadThread(type, offsetof(ThreadRegisters, compiledArguments) + (node.number * sizeof(runtime::Value)));
}

void Lowering::lowerTerminator(const Node& node) {
  const ir::Block& block = *node.block;
  const auto successor = [&](size_t index) { return entries_[block.successors[index]->id]; };
  switch (node.op) {
  case Op::Jump: builder_.CreateBr(successor(0)); break;
  case Op::Branch:
    builder_.CreateCondBr(input(node, 0), successor(0), successor(1), weightsOf(context_, block.weights));
    break;
  case Op::Switch: {
    llvm::SmallVector<uint64_t> casesOfSuccessor(block.successors.size());
    for (const ir::SwitchCase& entry : block.cases) ++casesOfSuccessor[entry.successor];
    llvm::SwitchInst* instruction = builder_.CreateSwitch(input(node, 0), successor(block.successors.size() - 1));
    llvm::SmallVector<uint64_t> weights = {block.weights.back()};
    for (const ir::SwitchCase& entry : block.cases) {
      instruction->addCase(builder_.getInt32(static_cast<uint32_t>(entry.key)), successor(entry.successor));
      weights.push_back(block.weights[entry.successor] / casesOfSuccessor[entry.successor]);
    }
    if (!block.cases.empty()) instruction->setMetadata(llvm::LLVMContext::MD_prof, weightsOf(context_, weights));
    break;
  }
  case Op::Trap: lowerTrap(node); break;
  default: lowerReturn(node);
  }
}

void Lowering::lowerGuard(const Node& guard) {
  llvm::BasicBlock* failed = newBlock();
  const auto passIf = [&](Value* condition) {
    llvm::BasicBlock* passed = newBlock();
    llvm::Instruction* branch = builder_.CreateCondBr(condition, passed, failed, weightsOf(context_, {kGuardOdds, 1}));
    builder_.SetInsertPoint(passed);
    return branch;
  };
  llvm::Instruction* test = passIf(guard.number != 0 ? input(guard, 0) : builder_.CreateNot(input(guard, 0)));
  // A fault costs microseconds, but a guard fails only once. Under stress its trap has other ways in.
  const bool mayFault = flags_.ImplicitNullChecks && flags_.FailGuardsEvery == 0 && !sweep_;
  if (mayFault && graph_.speculations[guard.speculation].kind == runtime::SpeculationKind::NonNull)
    test->setMetadata(llvm::LLVMContext::MD_make_implicit, llvm::MDNode::get(context_, {}));
  if (flags_.FailGuardsEvery > 0) {
    constexpr size_t kCountdown = offsetof(ThreadRegisters, guardCountdown);
    Value* left = builder_.CreateSub(loadThread(builder_.getInt64Ty(), kCountdown), builder_.getInt64(1));
    storeThread(kCountdown, left);
    passIf(builder_.CreateICmpSGT(left, builder_.getInt64(0)));
  }
  llvm::BasicBlock* passed = builder_.GetInsertBlock();
  builder_.SetInsertPoint(failed);
  lowerTrap(guard);
  builder_.SetInsertPoint(passed);
  if (Value* isForced = sweep_ ? visitSite(runtime::GuardSweep::Kind::Guard) : nullptr)
    passIf(builder_.CreateNot(isForced));
}

void Lowering::lowerTrap(const Node& node) {
  llvm::CallInst* call = callWithState(node, builder_.getVoidTy(), stub(kTrapSymbol), {});
  call->addFnAttr(llvm::Attribute::Cold);
  // The stub saves every register, so the state's values can stay where they are.
  call->addFnAttr(llvm::Attribute::get(context_, "deopt-lowering", "live-in"));
  returnNothing();
}

void Lowering::lowerReturn(const Node& node) {
  Value* result = node.inputs.empty() ? nullptr : toBits(input(node, 0));
  if (pollsOnReturn_ && node.is(Op::Return)) pollBeforeReturn(result);
  if (!result) return returnNothing();
  builder_.CreateRet(result);
}

/// This poll needs no state: the stub drops the frame before anything can look at it.
void Lowering::pollBeforeReturn(Value* result) {
  // The load that faults may be the one that gives the result.
  if (graph_.mayHaveFaulted) builder_.CreateFence(llvm::AtomicOrdering::AcquireRelease, llvm::SyncScope::SingleThread);
  Value* limit = loadThread(builder_.getInt64Ty(), offsetof(ThreadRegisters, pollLimit));
  llvm::BasicBlock* direct = newBlock();
  llvm::BasicBlock* polling = newBlock();
  builder_.CreateCondBr(builder_.CreateIsNotNeg(limit), direct, polling, weightsOf(context_, {kGuardOdds, 1}));

  builder_.SetInsertPoint(polling);
  if (!result) result = builder_.getInt64(0);
  const runtime::SlowPath& path = result->getType() == reference_ ? runtime::kReturnReference : runtime::kReturnNumber;
  auto* type = llvm::FunctionType::get(builder_.getVoidTy(), {builder_.getInt64Ty(), result->getType()}, false);
  llvm::CallInst* call = builder_.CreateCall(type, stub(kReturnThroughRuntimeSymbol), {address(path.function), result});
  call->addFnAttr(llvm::Attribute::get(context_, "gc-leaf-function"));
  call->setTailCallKind(llvm::CallInst::TCK_NoTail);
  returnNothing();
  builder_.SetInsertPoint(direct);
}

/// Ends a path that never returns. `unreachable` would let LLVM assume that it is never taken.
void Lowering::returnNothing() {
  llvm::Type* type = function_->getReturnType();
  if (type->isVoidTy())
    builder_.CreateRetVoid();
  else
    builder_.CreateRet(llvm::PoisonValue::get(type));
}

llvm::BasicBlock* Lowering::newBlock() { return llvm::BasicBlock::Create(context_, "", function_); }

llvm::Value* Lowering::choose(Value* condition, Emit common, Emit rare, uint32_t odds) {
  llvm::BasicBlock* paths[] = {newBlock(), newBlock()};
  llvm::BasicBlock* joined = newBlock();
  builder_.CreateCondBr(condition, paths[0], paths[1], weightsOf(context_, {odds, 1}));
  Value* results[2] = {};
  for (const auto [index, emit] : llvm::enumerate(std::array{common, rare})) {
    builder_.SetInsertPoint(paths[index]);
    if (emit) results[index] = emit();
    paths[index] = builder_.GetInsertBlock();
    builder_.CreateBr(joined);
  }
  builder_.SetInsertPoint(joined);
  if (!results[0] || !results[1]) return nullptr;
  llvm::PHINode* phi = builder_.CreatePHI(results[0]->getType(), 2);
  phi->addIncoming(results[0], paths[0]);
  phi->addIncoming(results[1], paths[1]);
  return phi;
}

llvm::Value* Lowering::valueOf(const Node* node) {
  if (node->is(Op::Object)) return loadRoot(address(node->root));
  if (!node->isConstant()) return values_[node->id];
  if (node->isNull()) return llvm::ConstantPointerNull::get(reference_);
  const unsigned width = bitsTypeOf(node->result)->getIntegerBitWidth();
  return fromBits(builder_.getInt(llvm::APInt(64, node->number).trunc(width)), node->result);
}

llvm::Type* Lowering::typeOf(Type type) {
  switch (type) {
  case Type::Bool: return builder_.getInt1Ty();
  case Type::Int: return builder_.getInt32Ty();
  case Type::Long: return builder_.getInt64Ty();
  case Type::Float: return builder_.getFloatTy();
  case Type::Double: return builder_.getDoubleTy();
  case Type::Ref: return reference_;
  default: return builder_.getVoidTy();
  }
}

} // namespace hunch::backend
