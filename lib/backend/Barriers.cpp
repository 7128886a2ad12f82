#include "backend/Barriers.h"

#include "heap/Heap.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace hunch::backend {

namespace {

llvm::Function* declare(llvm::Module& module, llvm::StringRef name, llvm::ArrayRef<llvm::Type*> parameters,
                        llvm::MemoryEffects effects) {
  if (llvm::Function* known = module.getFunction(name)) return known;
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), parameters, false);
  auto* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
  function->addFnAttr("gc-leaf-function");
  function->setMemoryEffects(effects);
  function->setDoesNotThrow();
  function->setWillReturn();
  return function;
}

void expand(llvm::Function* placeholder, llvm::function_ref<void(llvm::IRBuilder<>&, llvm::CallInst&)> emit) {
  while (!placeholder->use_empty()) {
    auto* call = llvm::cast<llvm::CallInst>(placeholder->user_back());
    llvm::IRBuilder<> builder(call);
    emit(builder, *call);
    call->eraseFromParent();
  }
  placeholder->eraseFromParent();
}

} // namespace

llvm::Function* cardMarkPlaceholder(llvm::Module& module) {
  return declare(module, "hunch.mark_card", {llvm::PointerType::get(module.getContext(), kHeapSpace)},
                 llvm::MemoryEffects::inaccessibleMemOnly());
}

llvm::Function* publishPlaceholder(llvm::Module& module) {
  return declare(module, "hunch.publish", {},
                 llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
}

llvm::Function* keepAlivePlaceholder(llvm::Module& module) {
  return declare(module, "hunch.keep_alive", {llvm::PointerType::get(module.getContext(), kHeapSpace)},
                 llvm::MemoryEffects::inaccessibleMemOnly());
}

void expandBarriers(llvm::Module& module, const uint8_t* cardBase) {
  expand(keepAlivePlaceholder(module), [](llvm::IRBuilder<>& builder, llvm::CallInst& call) {
    builder.CreateIntrinsic(builder.getVoidTy(), llvm::Intrinsic::fake_use, {call.getArgOperand(0)});
  });
  expand(cardMarkPlaceholder(module), [&](llvm::IRBuilder<>& builder, llvm::CallInst& call) {
    llvm::Value* card =
        builder.CreateLShr(builder.CreatePtrToInt(call.getArgOperand(0), builder.getInt64Ty()), heap::kCardShift);
    llvm::Value* address = builder.CreateAdd(card, builder.getInt64(reinterpret_cast<uintptr_t>(cardBase)));
    builder.CreateStore(builder.getInt8(heap::kDirtyCard), builder.CreateIntToPtr(address, builder.getPtrTy()));
  });
  expand(publishPlaceholder(module),
         [](llvm::IRBuilder<>& builder, llvm::CallInst&) { builder.CreateFence(llvm::AtomicOrdering::Release); });
}

} // namespace hunch::backend
