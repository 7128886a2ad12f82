#include "backend/translate/Translation.h"

#include "ir/text/Syntax.h"

#include "backend/References.h"
#include <fmt/format.h>
#include <llvm/IR/MDBuilder.h>

namespace hunch::backend {

using ir::Type;

llvm::Value* Translation::valueOf(const ir::Node* node) {
  if (node->is(ir::Op::Symbol)) return symbols_.addressOf(node->as<ir::Symbol>());
  if (!node->isConstant()) return values_[node->id];
  llvm::Type* type = typeOf(node->result);
  if (type->isPointerTy()) return llvm::Constant::getNullValue(type);
  return builder.CreateBitCast(builder.getInt(llvm::APInt(64, node->bits()).trunc(type->getScalarSizeInBits())), type);
}

llvm::Type* Translation::typeOf(Type type) {
  switch (type) {
  case Type::Bool: return builder.getInt1Ty();
  case Type::Int: return builder.getInt32Ty();
  case Type::Long: return builder.getInt64Ty();
  case Type::Float: return builder.getFloatTy();
  case Type::Double: return builder.getDoubleTy();
  case Type::Ref: return builder.getPtrTy(kHeapSpace);
  case Type::Compressed: return builder.getPtrTy(kCompressedSpace);
  case Type::Void:
  case Type::State: break;
  }
  return builder.getVoidTy();
}

llvm::Value* Translation::reinterpret(llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  if (type->isPointerTy()) return emitFromBits(builder, value);
  return value->getType()->isPointerTy() ? emitToBits(builder, value, type) : builder.CreateZExtOrTrunc(value, type);
}

llvm::MDNode* Translation::aliasTagOf(const ir::Region& region) {
  if (region.kind == ir::Region::Kind::Anywhere || region.kind == ir::Region::Kind::Constant) return nullptr;
  const auto kind = static_cast<unsigned>(region.kind);
  llvm::MDNode*& tag = aliasTags_[{kind, static_cast<unsigned>(region.element), region.field}];
  if (tag) return tag;
  // LLVM tells tags apart by name. Fields may share one, so each name has a number.
  const std::string name =
      fmt::format("{}.{}", region.field ? region.field->name : ir::kRegionNames[kind], aliasTags_.size());
  llvm::MDBuilder metadata(builder.getContext());
  llvm::MDNode* type = metadata.createTBAAScalarTypeNode(name, metadata.createTBAARoot("hunch"));
  return tag = metadata.createTBAAStructTagNode(type, type, 0);
}

llvm::MDNode* Translation::weightsOf(llvm::ArrayRef<uint64_t> counts) {
  const uint64_t scale = (*llvm::max_element(counts) >> 24) + 1;
  llvm::SmallVector<uint32_t> weights;
  for (const uint64_t count : counts) weights.push_back(std::max<uint64_t>(count / scale, 1));
  return llvm::MDBuilder(builder.getContext()).createBranchWeights(weights);
}

llvm::BasicBlock* Translation::newBlock() {
  return llvm::BasicBlock::Create(builder.getContext(), "", builder.GetInsertBlock()->getParent());
}

} // namespace hunch::backend
