// LLVM leaves undefined what Java defines: oversized shifts, MIN / -1, and floating point out of an integer's range.
#include "backend/translate/Translation.h"

#include <llvm/IR/Intrinsics.h>

namespace hunch::backend {

using ir::Node;
using ir::Op;
using llvm::Value;
namespace intrinsic = llvm::Intrinsic;

namespace {

Value* translateFloatingPoint(llvm::IRBuilder<>& builder, const Node& node, Value* left, Value* right) {
  switch (node.op) {
  case Op::Add: return builder.CreateFAdd(left, right);
  case Op::Sub: return builder.CreateFSub(left, right);
  case Op::Mul: return builder.CreateFMul(left, right);
  case Op::Div: return builder.CreateFDiv(left, right);
  case Op::Neg: return builder.CreateFNeg(left);
  case Op::Equal: return builder.CreateFCmpOEQ(left, right);
  case Op::Less: return builder.CreateFCmpOLT(left, right);
  case Op::LessOrEqual: return builder.CreateFCmpOLE(left, right);
  case Op::Compare: {
    const int32_t forNan = node.as<ir::NanResult>().value;
    Value* above = forNan > 0 ? builder.CreateFCmpUGT(left, right) : builder.CreateFCmpOGT(left, right);
    Value* below = forNan < 0 ? builder.CreateFCmpULT(left, right) : builder.CreateFCmpOLT(left, right);
    llvm::Type* result = builder.getInt32Ty();
    return builder.CreateSub(builder.CreateZExt(above, result), builder.CreateZExt(below, result));
  }
  default: fatal("no floating-point translation for " + std::string(infoOf(node.op).name));
  }
}

Value* translateDivision(Translation& translation, const Node& node, Value* left, Value* right) {
  llvm::IRBuilder<>& builder = translation.builder;
  const bool isRemainder = node.is(Op::Rem);
  const auto divide = [&] { return isRemainder ? builder.CreateSRem(left, right) : builder.CreateSDiv(left, right); };
  if (node.inputs[1]->isConstant() && node.inputs[1]->bits() != -1) return divide();

  llvm::BasicBlock* ordinary = translation.newBlock();
  llvm::BasicBlock* byMinusOne = translation.newBlock();
  llvm::BasicBlock* joined = translation.newBlock();
  builder.CreateCondBr(builder.CreateICmpNE(right, llvm::Constant::getAllOnesValue(right->getType())), ordinary,
                       byMinusOne, translation.weightsOf({100'000, 1}));
  builder.SetInsertPoint(joined);
  llvm::PHINode* result = builder.CreatePHI(left->getType(), 2);
  builder.SetInsertPoint(ordinary);
  result->addIncoming(divide(), ordinary);
  builder.CreateBr(joined);
  builder.SetInsertPoint(byMinusOne);
  result->addIncoming(isRemainder ? llvm::Constant::getNullValue(left->getType()) : builder.CreateNeg(left),
                      byMinusOne);
  builder.CreateBr(joined);
  builder.SetInsertPoint(joined);
  return result;
}

} // namespace

Value* translateArithmetic(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  Value* left = translation.input(node, 0);
  Value* right = node.inputs.size() > 1 ? translation.input(node, 1) : nullptr;
  if (left->getType()->isFloatingPointTy()) return translateFloatingPoint(builder, node, left, right);

  const auto shiftCount = [&] {
    return builder.CreateZExt(builder.CreateAnd(right, left->getType()->getIntegerBitWidth() - 1), left->getType());
  };
  switch (node.op) {
  case Op::Add: return builder.CreateAdd(left, right, "", false, node.neverWraps);
  case Op::Sub: return builder.CreateSub(left, right, "", false, node.neverWraps);
  case Op::Mul: return builder.CreateMul(left, right, "", false, node.neverWraps);
  case Op::Div:
  case Op::Rem: return translateDivision(translation, node, left, right);
  case Op::Neg: return builder.CreateNeg(left);
  case Op::And: return builder.CreateAnd(left, right);
  case Op::Or: return builder.CreateOr(left, right);
  case Op::Xor: return builder.CreateXor(left, right);
  case Op::Shl: return builder.CreateShl(left, shiftCount(), "", false, node.neverWraps);
  case Op::Shr: return builder.CreateAShr(left, shiftCount());
  case Op::UShr: return builder.CreateLShr(left, shiftCount());
  case Op::Equal: return builder.CreateICmpEQ(left, right);
  case Op::Less: return builder.CreateICmpSLT(left, right);
  case Op::Below: return builder.CreateICmpULT(left, right);
  case Op::Compare: return builder.CreateIntrinsic(builder.getInt32Ty(), intrinsic::scmp, {left, right});
  default: fatal("no integer translation for " + std::string(infoOf(node.op).name));
  }
}

Value* translateConversion(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  Value* value = translation.input(node, 0);
  llvm::Type* to = translation.typeOf(node.result);
  if (node.is(Op::Narrow)) {
    const ir::BasicType type = node.valueType();
    if (type == ir::BasicType::Boolean) return builder.CreateAnd(value, 1);
    return builder.CreateIntCast(builder.CreateTrunc(value, builder.getIntNTy(8 * bytecode::sizeInBytes(type))), to,
                                 type != ir::BasicType::Char);
  }
  if (!value->getType()->isFloatingPointTy())
    return to->isFloatingPointTy() ? builder.CreateSIToFP(value, to) : builder.CreateSExtOrTrunc(value, to);
  return to->isFloatingPointTy() ? builder.CreateFPCast(value, to)
                                 : builder.CreateIntrinsic(to, intrinsic::fptosi_sat, {value});
}

Value* translateMath(Translation& translation, const Node& node) {
  llvm::IRBuilder<>& builder = translation.builder;
  using enum ir::MathFunction;
  llvm::SmallVector<Value*, 3> arguments;
  for (const Node* argument : node.inputs) arguments.push_back(translation.valueOf(argument));
  llvm::Type* type = arguments[0]->getType();
  const bool isFloat = type->isFloatingPointTy();
  const auto call = [&](intrinsic::ID id) { return builder.CreateIntrinsic(type, id, arguments); };
  // These take a flag that would make their one awkward argument undefined.
  const auto callDefined = [&](intrinsic::ID id) {
    arguments.push_back(builder.getFalse());
    return builder.CreateTrunc(call(id), translation.typeOf(node.result));
  };
  const auto overflows = [&](intrinsic::ID id) {
    Value* pair = builder.CreateBinaryIntrinsic(id, arguments[0], arguments[1]);
    return builder.CreateZExt(builder.CreateExtractValue(pair, 1), builder.getInt32Ty());
  };
  switch (node.as<ir::MathFunction>()) {
  case AddOverflows: return overflows(intrinsic::sadd_with_overflow);
  case SubtractOverflows: return overflows(intrinsic::ssub_with_overflow);
  case MultiplyOverflows: return overflows(intrinsic::smul_with_overflow);
  case Sqrt:
    // LLVM takes it to be cheap, and would compute it on paths that do not need it.
    intrinsic::getOrInsertDeclaration(&translation.module, intrinsic::sqrt, {type})
        ->removeFnAttr(llvm::Attribute::Speculatable);
    return call(intrinsic::sqrt);
  case Abs: return isFloat ? call(intrinsic::fabs) : callDefined(intrinsic::abs);
  case Min: return call(isFloat ? intrinsic::minimum : intrinsic::smin);
  case Max: return call(isFloat ? intrinsic::maximum : intrinsic::smax);
  case Floor: return call(intrinsic::floor);
  case Ceil: return call(intrinsic::ceil);
  case Rint: return call(intrinsic::roundeven);
  case Fma: return call(intrinsic::fma);
  case LeadingZeros: return callDefined(intrinsic::ctlz);
  case TrailingZeros: return callDefined(intrinsic::cttz);
  case BitCount: return builder.CreateTrunc(call(intrinsic::ctpop), translation.typeOf(node.result));
  case ReverseBytes: return call(intrinsic::bswap);
  case MultiplyHigh: break;
  }
  llvm::Type* wide = builder.getInt128Ty();
  Value* product = builder.CreateMul(builder.CreateSExt(arguments[0], wide), builder.CreateSExt(arguments[1], wide));
  return builder.CreateTrunc(builder.CreateLShr(product, 64), type);
}

} // namespace hunch::backend
