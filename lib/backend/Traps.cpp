#include "backend/Traps.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Statepoint.h>

namespace hunch::backend {

namespace {

constexpr llvm::StringLiteral kTrap = "hunch-trap";

void expand(llvm::CallInst& trap) {
  llvm::IRBuilder<> builder(&trap);
  llvm::SmallVector<llvm::Value*> state;
  const llvm::OperandBundleUse bundle = *trap.getOperandBundle(llvm::LLVMContext::OB_deopt);
  for (llvm::Value* operand : bundle.Inputs)
    state.push_back(operand->getType()->isPointerTy() ? builder.CreatePtrToInt(operand, builder.getInt64Ty())
                                                      : operand);
  const uint64_t id = *llvm::parseStatepointDirectivesFromAttrs(trap.getAttributes()).StatepointID;
  llvm::CallInst* statepoint = builder.CreateGCStatepointCall(id, 0, {trap.getFunctionType(), trap.getCalledOperand()},
                                                              llvm::ArrayRef<llvm::Value*>(), state, {});
  statepoint->setArgOperand(llvm::GCStatepointInst::FlagsPos,
                            builder.getInt32(static_cast<uint32_t>(llvm::StatepointFlags::DeoptLiveIn)));
  statepoint->addFnAttr(llvm::Attribute::Cold);
  statepoint->setCannotMerge();
  trap.eraseFromParent();
}

} // namespace

void markAsTrap(llvm::CallInst& call) {
  call.addFnAttr(llvm::Attribute::get(call.getContext(), kTrap));
  call.addFnAttr(llvm::Attribute::get(call.getContext(), "gc-leaf-function"));
}

void expandTraps(llvm::Function& function) {
  llvm::SmallVector<llvm::CallInst*> traps;
  for (llvm::Instruction& instruction : llvm::instructions(function))
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction); call && call->hasFnAttr(kTrap))
      traps.push_back(call);
  for (llvm::CallInst* trap : traps) expand(*trap);
}

} // namespace hunch::backend
