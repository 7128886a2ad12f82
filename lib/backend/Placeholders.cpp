#include "backend/References.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/Intrinsics.h>
#include <llvm/IR/Module.h>

namespace hunch::backend {

namespace {

using llvm::MemoryEffects;
using llvm::Value;

constexpr llvm::StringLiteral kToBits = "hunch.to_bits";
constexpr llvm::StringLiteral kFromBits = "hunch.from_bits";
constexpr llvm::StringLiteral kPublish = "hunch.publish";
constexpr llvm::StringLiteral kKeepAlive = "hunch.keep_alive";

/// Every placeholder claims an effect, which keeps it in its place among the safepoints.
Value* callPlaceholder(llvm::IRBuilderBase& builder, const llvm::Twine& name, llvm::Type* result, Value* argument,
                       MemoryEffects effects = MemoryEffects::inaccessibleMemOnly()) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::SmallString<32> buffer;
  llvm::Function* function = module.getFunction(name.toStringRef(buffer));
  if (!function) {
    auto* type =
        argument ? llvm::FunctionType::get(result, argument->getType(), false) : llvm::FunctionType::get(result, false);
    function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, name, module);
    function->addFnAttr("gc-leaf-function");
    function->setMemoryEffects(effects);
    function->setDoesNotThrow();
    function->setWillReturn();
  }
  return argument ? builder.CreateCall(function, argument) : builder.CreateCall(function);
}

/// Such as ".i32" or ".v8i32". Each type needs a function of its own.
std::string suffixFor(llvm::Type* integer) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(integer);
  return (vector ? ".v" + std::to_string(vector->getNumElements()) : std::string(".")) + 'i' +
         std::to_string(integer->getScalarSizeInBits());
}

bool isCompressed(const Value* bits) { return bits->getType()->getScalarSizeInBits() == 32; }

Value* splatLike(llvm::Type* type, llvm::Constant* scalar) {
  const auto* vector = llvm::dyn_cast<llvm::VectorType>(type);
  return vector ? llvm::ConstantVector::getSplat(vector->getElementCount(), scalar) : scalar;
}

Value* expandToBits(llvm::IRBuilder<>& builder, llvm::CallInst& call, const Compression& compression) {
  Value* reference = call.getArgOperand(0);
  // A reference that is only copied needs no arithmetic. No safepoint lies between, or it would have been relocated.
  if (auto* source = llvm::dyn_cast<llvm::CallInst>(reference))
    if (const llvm::Function* callee = source->getCalledFunction();
        callee && callee->getName().starts_with(kFromBits) && source->getArgOperand(0)->getType() == call.getType())
      return source->getArgOperand(0);

  llvm::Type* wide = call.getType()->getWithNewBitWidth(64);
  Value* address = builder.CreatePtrToInt(reference, wide);
  if (!isCompressed(&call)) return address;
  if (compression.base)
    address = builder.CreateSelect(builder.CreateIsNull(address), address,
                                   builder.CreateSub(address, splatLike(wide, compression.base)));
  return builder.CreateTrunc(builder.CreateLShr(address, compression.shift, "", true), call.getType());
}

/// Tests the compressed form for null, so that a branch need not wait for the expansion. An implicit test is left
/// alone: LLVM turns it into a faulting access only if it is of the very register that the access uses.
void testBeforeExpanding(llvm::CallInst& expansion) {
  const auto isImplicit = [](const llvm::User* user) {
    return llvm::cast<llvm::Instruction>(user)->hasMetadata(llvm::LLVMContext::MD_make_implicit);
  };
  Value* compressed = expansion.getArgOperand(0);
  for (llvm::User* user : llvm::make_early_inc_range(expansion.users())) {
    auto* test = llvm::dyn_cast<llvm::ICmpInst>(user);
    if (!test || !test->isEquality() || !llvm::isa<llvm::ConstantPointerNull>(test->getOperand(1)) ||
        llvm::any_of(test->users(), isImplicit))
      continue;
    test->setOperand(0, compressed);
    test->setOperand(1, llvm::Constant::getNullValue(compressed->getType()));
  }
}

Value* expandFromBits(llvm::IRBuilder<>& builder, llvm::CallInst& call, const Compression& compression) {
  Value* address = call.getArgOperand(0);
  if (isCompressed(address)) {
    testBeforeExpanding(call);
    llvm::Type* wide = address->getType()->getWithNewBitWidth(64);
    address = builder.CreateShl(builder.CreateZExt(address, wide), compression.shift, "", true, true);
    if (compression.base)
      address = builder.CreateSelect(builder.CreateIsNull(address), address,
                                     builder.CreateAdd(address, splatLike(wide, compression.base)));
  }
  return builder.CreateIntToPtr(address, call.getType());
}

void expandAll(llvm::Module& module, llvm::StringRef prefix,
               llvm::function_ref<Value*(llvm::IRBuilder<>&, llvm::CallInst&)> emit) {
  for (llvm::Function& placeholder : llvm::make_early_inc_range(module)) {
    if (!placeholder.getName().starts_with(prefix)) continue;
    while (!placeholder.use_empty()) {
      auto* call = llvm::cast<llvm::CallInst>(placeholder.user_back());
      llvm::IRBuilder<> builder(call);
      if (call->getType()->isVoidTy())
        emit(builder, *call);
      else if (!call->use_empty())
        call->replaceAllUsesWith(emit(builder, *call));
      call->eraseFromParent();
    }
    placeholder.eraseFromParent();
  }
}

} // namespace

Value* emitToBits(llvm::IRBuilderBase& builder, Value* reference, llvm::Type* integer) {
  if (const auto* constant = llvm::dyn_cast<llvm::Constant>(reference); constant && constant->isNullValue())
    return llvm::Constant::getNullValue(integer);
  return callPlaceholder(builder, kToBits + suffixFor(integer), integer, reference);
}

Value* emitFromBits(llvm::IRBuilderBase& builder, Value* bits) {
  llvm::Type* reference = bits->getType()->getWithNewType(builder.getPtrTy(kHeapSpace));
  return callPlaceholder(builder, kFromBits + suffixFor(bits->getType()), reference, bits);
}

void emitPublish(llvm::IRBuilderBase& builder) {
  callPlaceholder(builder, kPublish, builder.getVoidTy(), nullptr,
                  MemoryEffects::readOnly() | MemoryEffects::inaccessibleMemOnly());
}

void emitKeepAlive(llvm::IRBuilderBase& builder, Value* value) {
  const llvm::Type* type = value->getType();
  const std::string suffix = (type->isFloatingPointTy() ? ".f" : ".") + std::to_string(type->getScalarSizeInBits());
  callPlaceholder(builder, kKeepAlive + suffix, builder.getVoidTy(), value);
}

void expandPlaceholders(llvm::Module& module, const Compression& compression) {
  expandAll(module, kKeepAlive, [](llvm::IRBuilder<>& builder, llvm::CallInst& call) {
    return builder.CreateIntrinsic(builder.getVoidTy(), llvm::Intrinsic::fake_use, {call.getArgOperand(0)});
  });
  expandAll(module, kPublish, [](llvm::IRBuilder<>& builder, llvm::CallInst&) {
    return builder.CreateFence(llvm::AtomicOrdering::Release);
  });
  expandAll(module, kToBits, [&](auto& builder, auto& call) { return expandToBits(builder, call, compression); });
  expandAll(module, kFromBits, [&](auto& builder, auto& call) { return expandFromBits(builder, call, compression); });
}

} // namespace hunch::backend
