// The optimizer may have made phis, selects and vectors of compressed pointers. Each such instruction is changed to
// work on full ones. Only the instructions that touch memory keep the compressed form, as integers.
#include "backend/References.h"
#include "support/Check.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/Transforms/Utils/Local.h>

namespace hunch::backend {

namespace {

using llvm::Constant;
using llvm::Instruction;
using llvm::Type;
using llvm::Value;

bool isCompressed(const Type* type) {
  return type->isPtrOrPtrVectorTy() && type->getPointerAddressSpace() == kCompressedSpace;
}

Type* fullTypeOf(Type* type) { return type->getWithNewType(llvm::PointerType::get(type->getContext(), kHeapSpace)); }
Type* integerTypeOf(Type* type) { return type->getWithNewType(Type::getInt32Ty(type->getContext())); }

bool isOrHasCompressed(const Constant& constant) {
  if (isCompressed(constant.getType())) return true;
  return !llvm::isa<llvm::GlobalValue>(constant) && llvm::any_of(constant.operands(), [](const Value* operand) {
    return isOrHasCompressed(*llvm::cast<Constant>(operand));
  });
}

/// The only constant reference is null, which may have been cast from one form to the other.
Constant* fullFormOf(Constant& constant) {
  HUNCH_CHECK(constant.getType()->isPtrOrPtrVectorTy(), "a constant has been computed from a compressed reference");
  Type* type = fullTypeOf(constant.getType());
  return llvm::isa<llvm::UndefValue>(constant) ? llvm::PoisonValue::get(type) : Constant::getNullValue(type);
}

class Pinning {
public:
  void run(llvm::Function& function) {
    // The types change along the way, so what was compressed is noted first.
    for (Instruction& instruction : llvm::instructions(function)) note(instruction);
    for (Instruction* instruction : producers_) instruction->mutateType(fullTypeOf(instruction->getType()));
    for (llvm::Use* use : constants_) use->set(fullFormOf(*llvm::cast<Constant>(use->get())));
    for (Instruction* cast : casts_) {
      cast->replaceAllUsesWith(cast->getOperand(0));
      cast->eraseFromParent();
    }
    for (const MemoryUser& user : memoryUsers_) rewrite(user);
  }

private:
  struct MemoryUser {
    Instruction* instruction;
    bool givesCompressed;
    llvm::SmallVector<unsigned, 1> compressedOperands;
  };

  void note(Instruction& instruction) {
    MemoryUser user{&instruction, isCompressed(instruction.getType())};
    for (llvm::Use& use : instruction.operands()) {
      if (isCompressed(use->getType())) user.compressedOperands.push_back(use.getOperandNo());
      if (const auto* constant = llvm::dyn_cast<Constant>(use); constant && isOrHasCompressed(*constant))
        constants_.push_back(&use);
    }
    if (!user.givesCompressed && user.compressedOperands.empty()) return;
    if (user.givesCompressed) producers_.push_back(&instruction);
    if (llvm::isa<llvm::AddrSpaceCastInst>(instruction)) casts_.push_back(&instruction);
    if (instruction.mayReadOrWriteMemory()) memoryUsers_.push_back(std::move(user));
  }

  static void rewrite(const MemoryUser& user) {
    Instruction* instruction = user.instruction;
    llvm::IRBuilder<> builder(instruction);
    for (const unsigned index : user.compressedOperands) {
      Value* reference = instruction->getOperand(index);
      instruction->setOperand(index, emitToBits(builder, reference, integerTypeOf(reference->getType())));
    }
    if (llvm::isa<llvm::StoreInst>(instruction)) return;

    Type* result = user.givesCompressed ? integerTypeOf(instruction->getType()) : instruction->getType();
    Value* replacement = repeatWithIntegers(builder, *instruction, result);
    instruction->replaceAllUsesWith(user.givesCompressed ? emitFromBits(builder, replacement) : replacement);
    instruction->eraseFromParent();
  }

  /// A load, or one of the vectorizer's masked loads and stores.
  static Value* repeatWithIntegers(llvm::IRBuilder<>& builder, Instruction& instruction, Type* result) {
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
      llvm::LoadInst* integer = builder.CreateAlignedLoad(result, load->getPointerOperand(), load->getAlign());
      integer->setAtomic(load->getOrdering());
      integer->setAAMetadata(load->getAAMetadata());
      return integer;
    }
    auto* masked = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
    HUNCH_CHECK(masked, "an unknown instruction uses a compressed reference");
    const llvm::SmallVector<Value*> arguments(masked->args());
    return builder.CreateIntrinsic(result, masked->getIntrinsicID(), arguments);
  }

  std::vector<Instruction*> producers_;
  std::vector<llvm::Use*> constants_;
  std::vector<Instruction*> casts_;
  std::vector<MemoryUser> memoryUsers_;
};

} // namespace

void pinReferences(llvm::Function& function) {
  // Unreachable code may hold a cast of itself.
  llvm::removeUnreachableBlocks(function);
  Pinning().run(function);
}

} // namespace hunch::backend
