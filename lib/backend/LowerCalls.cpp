#include "backend/Lowering.h"
#include "backend/StateEncoder.h"
#include "runtime/code/Stubs.h"
#include "support/Check.h"

namespace hunch::backend {

using ir::Op;
using llvm::MemoryEffects;
using runtime::GuardSweep;
using runtime::SlowPath;
using runtime::ThreadRegisters;

namespace {

constexpr size_t kPendingException = offsetof(ThreadRegisters, pendingException);
constexpr size_t kPollLimit = offsetof(ThreadRegisters, pollLimit);

constexpr size_t argumentOffset(size_t index) {
  return offsetof(ThreadRegisters, compiledArguments) + (index * sizeof(runtime::Value));
}

llvm::FunctionType* signatureOf(llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  return llvm::FunctionType::get(result, types, false);
}

} // namespace

llvm::Value* Lowering::lowerCall(const Node& node) {
  if (node.is(Op::Invoke)) return lowerInvoke(node);
  if (node.is(Op::Threw)) return builder_.CreateIsNotNull(loadThread(reference_, kPendingException));

  llvm::Type* word = builder_.getInt64Ty();
  llvm::SmallVector<Value*> arguments;
  for (const Node* argument : node.inputs) arguments.push_back(valueOf(argument));
  const auto unless = [&](Value* isFine, const SlowPath& slowPath) {
    return choose(isFine, nullptr, [&] { return callRuntime(node, slowPath, builder_.getVoidTy(), arguments); });
  };
  const auto succeeds = [&](const SlowPath& attempt) {
    return builder_.CreateIsNotNull(callLeaf(attempt, builder_.getInt32Ty(), arguments));
  };
  switch (node.op) {
  case Op::CallRuntime: return callRuntime(node, *node.slowPath, typeOf(node.result), arguments);
  case Op::CallLeaf: return callLeaf(*node.slowPath, typeOf(node.result), arguments);
  case Op::Lock:
    return choose(
        tryLocking(node), nullptr, [&] { return unless(succeeds(runtime::kTryEnterMonitor), runtime::kEnterMonitor); },
        10);
  case Op::Unlock:
    return choose(
        tryLocking(node), nullptr, [&] { return unless(succeeds(runtime::kTryExitMonitor), runtime::kExitMonitor); },
        10);
  case Op::Poll: return unless(builder_.CreateIsNotNeg(loadThread(word, kPollLimit)), runtime::kPoll);
  case Op::CheckStack: {
    Value* frame = builder_.CreateIntrinsic(builder_.getPtrTy(), llvm::Intrinsic::frameaddress, {builder_.getInt32(0)});
    arguments.push_back(builder_.getInt64(node.number));
    Value* lowest = builder_.CreateSub(builder_.CreatePtrToInt(frame, word), arguments[0]);
    return unless(builder_.CreateICmpUGE(lowest, loadThread(word, kPollLimit)), runtime::kCheckStack);
  }
  case Op::Catch: {
    Value* exception = loadThread(reference_, kPendingException);
    storeThread(kPendingException, llvm::ConstantPointerNull::get(reference_));
    return exception;
  }
  default: fatal("no lowering for " + std::string(infoOf(node.op).name));
  }
}

llvm::Value* Lowering::lowerInvoke(const Node& node) {
  llvm::SmallVector<Value*> arguments;
  for (const auto [index, argument] : llvm::enumerate(node.inputs)) {
    if (index <= runtime::kRegisterArguments)
      arguments.push_back(toBits(valueOf(argument)));
    else
      storeThread(argumentOffset(index - 1), valueOf(argument));
  }
  if (node.method) code_.callees.push_back(node.version);
  // Reading the entry from the method at each call lets code be installed and retired with no patching.
  static_assert(offsetof(runtime::MethodVersion, compiledEntry) == 0);
  Value* entry = builder_.CreateLoad(builder_.getPtrTy(), builder_.CreateIntToPtr(arguments[0], builder_.getPtrTy()));
  llvm::CallInst* call = callWithState(node, bitsTypeOf(node.result), entry, arguments);
  call->setCallingConv(llvm::CallingConv::PreserveNone);
  sweepCall(*call, &GuardSweep::EvictingStubs::compiledEntry);
  return fromBits(call, node.result);
}

llvm::CallInst* Lowering::callWithState(const Node& node, llvm::Type* result, Value* callee, Values arguments) {
  const size_t index = code_.states.size();
  llvm::SmallVector<Value*, 16> state;
  for (const Node* operand : encodeState(node, code_)) state.push_back(valueOf(operand));
  llvm::CallInst* call =
      builder_.CreateCall(signatureOf(result, arguments), callee, arguments, {llvm::OperandBundleDef("deopt", state)});
  call->addFnAttr(llvm::Attribute::get(context_, "statepoint-id", std::to_string(index)));
  call->setCannotMerge();
  call->setDoesNotThrow();
  return call;
}

void Lowering::sweepCall(llvm::CallInst& call, const void* GuardSweep::EvictingStubs::* evicting) {
  if (!sweep_) return;
  const llvm::IRBuilderBase::InsertPointGuard afterCall(builder_);
  builder_.SetInsertPoint(&call);
  if (Value* isForced = visitSite(GuardSweep::Kind::Call)) {
    Value* detour = builder_.CreateIntToPtr(address(sweep_->stubs().*evicting), builder_.getPtrTy());
    call.setCalledOperand(builder_.CreateSelect(isForced, detour, call.getCalledOperand()));
  }
}

llvm::Value* Lowering::visitSite(GuardSweep::Kind kind) {
  const GuardSweep::Site& site = sweep_->addSite(code_, kind);
  Value* counter = builder_.CreateIntToPtr(address(&site.visits), builder_.getPtrTy());
  Value* earlier = builder_.CreateLoad(builder_.getInt64Ty(), counter, true);
  builder_.CreateStore(builder_.CreateAdd(earlier, builder_.getInt64(1)), counter, true);
  static_assert(std::has_single_bit(GuardSweep::kVisitsBetweenTraps));
  return site.isChosen ? builder_.CreateIsNull(builder_.CreateAnd(earlier, ~GuardSweep::kVisitsBetweenTraps)) : nullptr;
}

llvm::Value* Lowering::callRuntime(const Node& node, const SlowPath& slowPath, llvm::Type* result, Values arguments) {
  llvm::SmallVector<Value*> passed = {address(slowPath.function)};
  for (const auto [index, argument] : llvm::enumerate(arguments)) {
    if (index < runtime::kSlowPathRegisters)
      passed.push_back(argument);
    else
      storeThread(argumentOffset(index - runtime::kSlowPathRegisters), argument);
  }
  if (!node.state) {
    // It is no safepoint, and goes through the stub only to keep the registers.
    llvm::CallInst* call = builder_.CreateCall(signatureOf(result, passed), stub(kCallRuntimeCatchingSymbol), passed);
    call->setCallingConv(llvm::CallingConv::PreserveAll);
    call->addFnAttr(llvm::Attribute::get(context_, "gc-leaf-function"));
    call->addFnAttr(llvm::Attribute::Cold);
    call->setDoesNotThrow();
    call->setMemoryEffects(MemoryEffects::readOnly() | MemoryEffects::inaccessibleMemOnly());
    return call;
  }
  const bool catches = node.onException == runtime::ExceptionMode::Catch;
  // The stub overwrites rax, which `preserve_all` allows only if there is a result.
  llvm::CallInst* call = callWithState(node, result->isVoidTy() ? builder_.getInt64Ty() : result,
                                       stub(catches ? kCallRuntimeCatchingSymbol : kCallRuntimeSymbol), passed);
  call->setCallingConv(llvm::CallingConv::PreserveAll);
  sweepCall(*call, catches ? &GuardSweep::EvictingStubs::callRuntimeCatching : &GuardSweep::EvictingStubs::callRuntime);
  if (!node.is(Op::CallRuntime)) call->addFnAttr(llvm::Attribute::Cold);
  if (slowPath.effects == SlowPath::Effects::ReadsMemory && !node.is(Op::CallRuntime))
    call->setMemoryEffects(MemoryEffects::readOnly() | MemoryEffects::inaccessibleMemOnly());
  return result->isVoidTy() ? nullptr : call;
}

llvm::CallInst* Lowering::callLeaf(const SlowPath& slowPath, llvm::Type* result, Values arguments) {
  llvm::SmallVector<Value*> passed = {loadThread(builder_.getInt64Ty(), offsetof(ThreadRegisters, self))};
  passed.append(arguments.begin(), arguments.end());
  Value* function = builder_.CreateIntToPtr(address(slowPath.function), builder_.getPtrTy());
  llvm::CallInst* call = builder_.CreateCall(signatureOf(result, passed), function, passed);
  call->addFnAttr(llvm::Attribute::get(context_, "gc-leaf-function"));
  call->addFnAttr(llvm::Attribute::WillReturn);
  call->setDoesNotThrow();
  if (slowPath.effects != SlowPath::Effects::Leaf) call->setOnlyReadsMemory();
  return call;
}

// A stub is declared as data: it has no one signature, and LLVM would adjust the calls of a function to its own.
llvm::Value* Lowering::stub(const char* symbol) {
  llvm::GlobalVariable* stub = module_.getOrInsertGlobal(symbol, builder_.getInt8Ty());
  stub->setDSOLocal(true);
  return stub;
}

llvm::Type* Lowering::bitsTypeOf(ir::Type type) {
  if (type == ir::Type::Float) return builder_.getInt32Ty();
  return type == ir::Type::Double ? builder_.getInt64Ty() : typeOf(type);
}

llvm::Value* Lowering::toBits(Value* value) {
  if (!value->getType()->isFloatingPointTy()) return value;
  return builder_.CreateBitCast(value, builder_.getIntNTy(value->getType()->getPrimitiveSizeInBits()));
}

} // namespace hunch::backend
