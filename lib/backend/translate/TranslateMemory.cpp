#include "backend/translate/Translation.h"

#include <llvm/IR/MDBuilder.h>

namespace hunch::backend {

namespace {

using ir::Access;
using ir::Node;
using ir::Ordering;
using ir::Region;
using ir::Storage;
using llvm::LLVMContext;
using llvm::Value;

/// The address space of the `gs` segment, which is based at the thread.
constexpr unsigned kThreadSpace = 256;

llvm::Type* storedTypeOf(Translation& translation, Storage storage) {
  llvm::Type* type = translation.typeOf(ir::typeOf(storage));
  return type->isIntegerTy() ? translation.builder.getIntNTy(8 * codegen::bytesOf(storage)) : type;
}

/// `isInBounds` promises that the address is within what the base points to.
Value* addressOf(Translation& translation, const Node& node, ir::Place place, bool isInBounds) {
  llvm::IRBuilder<>& builder = translation.builder;
  if (place.isInThread) return builder.CreateIntToPtr(builder.getInt64(place.offset), builder.getPtrTy(kThreadSpace));

  const auto flags = isInBounds ? llvm::GEPNoWrapFlags::inBounds() : llvm::GEPNoWrapFlags::none();
  Value* address = translation.input(node, 0);
  if (address->getType()->isIntegerTy()) address = builder.CreateIntToPtr(address, builder.getPtrTy());
  if (place.offset != 0) address = builder.CreatePtrAdd(address, builder.getInt64(place.offset), "", flags);
  if (place.scale == 0) return address;
  Value* index = builder.CreateZExt(translation.input(node, 1), builder.getInt64Ty(), "", true);
  return builder.CreateGEP(builder.getIntNTy(8 * place.scale), address, index, "", flags);
}

Value* addressOf(Translation& translation, const Node& node) {
  const auto& access = node.as<Access>();
  const Region::Kind region = access.region.kind;
  return addressOf(translation, node, access.place, region != Region::Kind::Anywhere && region != Region::Kind::Cards);
}

/// A plain access through Unsafe may be anywhere, aligned or not.
llvm::Align alignmentOf(const Access& access) {
  const bool isRaw = access.region.kind == Region::Kind::Anywhere && access.ordering == Ordering::Plain;
  return llvm::Align(isRaw ? 1 : codegen::bytesOf(access.storage));
}

template <class Instruction>
Instruction* describe(Translation& translation, Instruction* instruction, const Access& access) {
  instruction->setMetadata(LLVMContext::MD_tbaa, translation.aliasTagOf(access.region));
  instruction->setVolatile(access.ordering == Ordering::Pinned);
  if (access.ordering == Ordering::Sequential) instruction->setAtomic(llvm::AtomicOrdering::SequentiallyConsistent);
  return instruction;
}

} // namespace

Value* translateLoad(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  const auto& access = node.as<Access>();
  llvm::Type* stored = storedTypeOf(translation, access.storage);
  llvm::LoadInst* load = describe(
      translation, builder.CreateAlignedLoad(stored, addressOf(translation, node), alignmentOf(access)), access);

  llvm::MDNode* holds = llvm::MDNode::get(builder.getContext(), {});
  // A constant root always holds the same object. The statepoint rewrite drops the claim that it holds the same bits.
  if (access.region.kind == Region::Kind::Constant) load->setMetadata(LLVMContext::MD_invariant_load, holds);
  if (node.stamp.isNonNull) load->setMetadata(LLVMContext::MD_nonnull, holds);
  if (access.region.kind == Region::Kind::Length)
    load->setMetadata(
        LLVMContext::MD_range,
        llvm::MDBuilder(builder.getContext()).createRange(llvm::APInt(32, 0), llvm::APInt::getSignedMinValue(32)));

  if (!stored->isIntegerTy()) return load;
  const bool isSigned = access.storage == Storage::S8 || access.storage == Storage::S16;
  return builder.CreateIntCast(load, translation.typeOf(node.result), isSigned);
}

Value* translateStore(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  const auto& access = node.as<Access>();
  Value* value =
      builder.CreateTruncOrBitCast(translation.valueOf(node.inputs.back()), storedTypeOf(translation, access.storage));
  return describe(translation, builder.CreateAlignedStore(value, addressOf(translation, node), alignmentOf(access)),
                  access);
}

// References are exchanged as their bits. LLVM gives the result inside a struct, where the statepoint rewrite would not
// find a reference.
Value* translateExchange(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  const unsigned bytes = codegen::bytesOf(node.as<Access>().storage);
  llvm::Type* result = translation.typeOf(node.result);
  const auto operand = [&](size_t fromEnd) {
    Value* value = translation.input(node, node.inputs.size() - fromEnd);
    if (!result->isPointerTy()) return value;
    return emitToBits(builder, builder.CreateAddrSpaceCast(value, builder.getPtrTy(kHeapSpace)),
                      builder.getIntNTy(8 * bytes));
  };
  Value* address = addressOf(translation, node);
  Value* expected = operand(2);
  Value* desired = operand(1);
  constexpr auto kOrdering = llvm::AtomicOrdering::SequentiallyConsistent;
  Value* found = builder.CreateExtractValue(
      builder.CreateAtomicCmpXchg(address, expected, desired, llvm::Align(bytes), kOrdering, kOrdering), 0);
  return result->isPointerTy() ? builder.CreateAddrSpaceCast(emitFromBits(builder, found), result) : found;
}

Value* translateLocate(Translation& translation, const Node& node) {
  Value* address = addressOf(translation, node, node.as<ir::Place>(), false);
  return node.result == ir::Type::Ref ? address
                                      : translation.builder.CreatePtrToInt(address, translation.builder.getInt64Ty());
}

Value* translateCompression(Translation& translation, const Node& node) {
  auto* base = node.inputs.size() > 1 ? llvm::cast<llvm::Constant>(translation.input(node, 1)) : nullptr;
  translation.compression = {node.as<ir::Shift>().bits, base};
  return translation.builder.CreateAddrSpaceCast(translation.input(node, 0), translation.typeOf(node.result));
}

} // namespace hunch::backend
