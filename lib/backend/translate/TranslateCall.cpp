#include "backend/Traps.h"
#include "backend/translate/Translation.h"
#include "ir/StateEncoder.h"
#include "runtime/code/Stubs.h"

namespace hunch::backend {

namespace {

using ir::CallForm;
using llvm::MemoryEffects;
using llvm::Value;

void applyConvention(llvm::CallInst& call, CallForm::Convention convention) {
  switch (convention) {
  case CallForm::Convention::Guest: return call.setCallingConv(llvm::CallingConv::PreserveNone);
  case CallForm::Convention::Runtime: return call.setCallingConv(llvm::CallingConv::PreserveAll);
  case CallForm::Convention::Native: return call.addFnAttr(llvm::Attribute::WillReturn);
  case CallForm::Convention::Trap: return markAsTrap(call);
  // The stub drops the frame, so there must be one.
  case CallForm::Convention::Exit: return call.setTailCallKind(llvm::CallInst::TCK_NoTail);
  }
}

void applyEffects(Translation& translation, llvm::CallInst& call, const CallForm& form) {
  switch (form.writes) {
  case CallForm::Writes::Nothing: return call.setOnlyReadsMemory();
  case CallForm::Writes::PrivateState:
    return call.setMemoryEffects(MemoryEffects::readOnly() | MemoryEffects::inaccessibleMemOnly());
  case CallForm::Writes::Region:
    return call.setMetadata(llvm::LLVMContext::MD_tbaa, translation.aliasTagOf(form.region));
  }
}

} // namespace

Value* translateCall(Translation& translation, const ir::Node& node, runtime::CompiledCode& code) {
  llvm::IRBuilder<>& builder = translation.builder;
  llvm::SmallVector<Value*> arguments;
  llvm::SmallVector<llvm::Type*> parameters;
  for (const ir::Node* argument : llvm::drop_begin(node.inputs))
    parameters.push_back(arguments.emplace_back(translation.valueOf(argument))->getType());

  const size_t stateIndex = code.states.size();
  llvm::SmallVector<llvm::OperandBundleDef, 1> bundles;
  if (node.state) {
    std::vector<Value*> state;
    for (const ir::Node* operand : ir::encodeState(node, code)) state.push_back(translation.valueOf(operand));
    bundles.emplace_back("deopt", std::move(state));
  }

  llvm::CallInst& call =
      *builder.CreateCall(llvm::FunctionType::get(translation.typeOf(node.result), parameters, false),
                          builder.CreateIntToPtr(translation.input(node, 0), builder.getPtrTy()), arguments, bundles);
  call.setDoesNotThrow();
  if (node.state) {
    call.addFnAttr(llvm::Attribute::get(builder.getContext(), "statepoint-id", std::to_string(stateIndex)));
    call.setCannotMerge();
  } else {
    call.addFnAttr(llvm::Attribute::get(builder.getContext(), "gc-leaf-function"));
  }
  const auto& form = node.as<CallForm>();
  if (form.isCold) call.addFnAttr(llvm::Attribute::Cold);
  applyConvention(call, form.convention);
  applyEffects(translation, call, form);
  return &call;
}

llvm::FunctionType* tailCallSignature(Translation& translation) {
  llvm::Type* word = translation.builder.getInt64Ty();
  return llvm::FunctionType::get(word, llvm::SmallVector<llvm::Type*>(1 + runtime::kRegisterArguments, word), false);
}

Value* translateTailCall(Translation& translation, const ir::Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  llvm::FunctionType* signature = tailCallSignature(translation);
  llvm::SmallVector<Value*> arguments;
  for (const ir::Node* argument : llvm::drop_begin(node.inputs))
    arguments.push_back(translation.reinterpret(translation.valueOf(argument), builder.getInt64Ty()));
  arguments.resize(signature->getNumParams(), llvm::PoisonValue::get(builder.getInt64Ty()));

  llvm::CallInst* call =
      builder.CreateCall(signature, builder.CreateIntToPtr(translation.input(node, 0), builder.getPtrTy()), arguments);
  call->setCallingConv(llvm::CallingConv::PreserveNone);
  call->setTailCallKind(llvm::CallInst::TCK_MustTail);
  call->setDoesNotThrow();
  // No frame is left to describe.
  call->addFnAttr(llvm::Attribute::get(builder.getContext(), "gc-leaf-function"));
  return builder.CreateRet(call);
}

} // namespace hunch::backend
