// LLVM leaves undefined what Java defines: oversized shifts, MIN / -1, and floating point out of an integer's range.
#include "backend/Lowering.h"
#include "support/Check.h"

namespace hunch::backend {

using ir::Op;
namespace intrinsic = llvm::Intrinsic;

llvm::Value* Lowering::lowerArithmetic(const Node& node) {
  if (node.is(Op::Math)) return lowerMath(node);
  if (node.is(Op::Convert) || node.is(Op::Narrow) || node.is(Op::Bitcast)) return lowerConversion(node);
  if (node.is(Op::Select)) return builder_.CreateSelect(input(node, 0), input(node, 1), input(node, 2));
  Value* left = input(node, 0);
  Value* right = node.inputs.size() > 1 ? input(node, 1) : nullptr;
  if (left->getType()->isFloatingPointTy()) return lowerFloatingPoint(node, left, right);

  const auto shiftCount = [&] {
    return builder_.CreateZExt(builder_.CreateAnd(right, left->getType()->getIntegerBitWidth() - 1), left->getType());
  };
  switch (node.op) {
  case Op::Add: return builder_.CreateAdd(left, right, "", false, node.neverWraps);
  case Op::Sub: return builder_.CreateSub(left, right, "", false, node.neverWraps);
  case Op::Mul: return builder_.CreateMul(left, right, "", false, node.neverWraps);
  case Op::Div:
  case Op::Rem: return lowerDivision(node, left, right);
  case Op::Neg: return builder_.CreateNeg(left);
  case Op::And: return builder_.CreateAnd(left, right);
  case Op::Or: return builder_.CreateOr(left, right);
  case Op::Xor: return builder_.CreateXor(left, right);
  case Op::Shl: return builder_.CreateShl(left, shiftCount(), "", false, node.neverWraps);
  case Op::Shr: return builder_.CreateAShr(left, shiftCount());
  case Op::UShr: return builder_.CreateLShr(left, shiftCount());
  case Op::Equal: return builder_.CreateICmpEQ(left, right);
  case Op::Less: return builder_.CreateICmpSLT(left, right);
  case Op::Below: return builder_.CreateICmpULT(left, right);
  case Op::Compare: return builder_.CreateIntrinsic(builder_.getInt32Ty(), intrinsic::scmp, {left, right});
  default: fatal("no integer lowering for " + std::string(infoOf(node.op).name));
  }
}

llvm::Value* Lowering::lowerFloatingPoint(const Node& node, Value* left, Value* right) {
  switch (node.op) {
  case Op::Add: return builder_.CreateFAdd(left, right);
  case Op::Sub: return builder_.CreateFSub(left, right);
  case Op::Mul: return builder_.CreateFMul(left, right);
  case Op::Div: return builder_.CreateFDiv(left, right);
  case Op::Neg: return builder_.CreateFNeg(left);
  case Op::Equal: return builder_.CreateFCmpOEQ(left, right);
  case Op::Less: return builder_.CreateFCmpOLT(left, right);
  case Op::LessOrEqual: return builder_.CreateFCmpOLE(left, right);
  case Op::Rem: {
    // A remainder is exact, so one of floats survives the trip through double.
    llvm::Type* wide = builder_.getDoubleTy();
    Value* remainder =
        callLeaf(runtime::kFloatRemainder, wide, {builder_.CreateFPExt(left, wide), builder_.CreateFPExt(right, wide)});
    return builder_.CreateFPTrunc(remainder, left->getType());
  }
  case Op::Compare: {
    Value* above = node.number > 0 ? builder_.CreateFCmpUGT(left, right) : builder_.CreateFCmpOGT(left, right);
    Value* below = node.number < 0 ? builder_.CreateFCmpULT(left, right) : builder_.CreateFCmpOLT(left, right);
    llvm::Type* result = builder_.getInt32Ty();
    return builder_.CreateSub(builder_.CreateZExt(above, result), builder_.CreateZExt(below, result));
  }
  default: fatal("no floating-point lowering for " + std::string(infoOf(node.op).name));
  }
}

llvm::Value* Lowering::lowerDivision(const Node& node, Value* left, Value* right) {
  const bool isRemainder = node.is(Op::Rem);
  const auto divide = [&] { return isRemainder ? builder_.CreateSRem(left, right) : builder_.CreateSDiv(left, right); };
  if (node.inputs[1]->isConstant() && node.inputs[1]->number != -1) return divide();
  return choose(builder_.CreateICmpNE(right, llvm::Constant::getAllOnesValue(right->getType())), divide,
                [&]() -> Value* {
                  return isRemainder ? llvm::Constant::getNullValue(left->getType()) : builder_.CreateNeg(left);
                });
}

llvm::Value* Lowering::lowerConversion(const Node& node) {
  Value* value = input(node, 0);
  llvm::Type* to = typeOf(node.result);
  if (node.is(Op::Bitcast)) return builder_.CreateBitCast(value, to);
  if (node.is(Op::Narrow)) {
    if (node.memoryType == ir::BasicType::Boolean) return builder_.CreateAnd(value, 1);
    return widen(builder_.CreateTrunc(value, storageTypeOf(node.memoryType)), node.memoryType);
  }
  if (!value->getType()->isFloatingPointTy())
    return to->isFloatingPointTy() ? builder_.CreateSIToFP(value, to) : builder_.CreateSExtOrTrunc(value, to);
  return to->isFloatingPointTy() ? builder_.CreateFPCast(value, to)
                                 : builder_.CreateIntrinsic(to, intrinsic::fptosi_sat, {value});
}

llvm::Value* Lowering::lowerMath(const Node& node) {
  using enum ir::MathFunction;
  llvm::SmallVector<Value*, 3> arguments;
  for (const Node* argument : node.inputs) arguments.push_back(valueOf(argument));
  llvm::Type* type = arguments[0]->getType();
  const bool isFloat = type->isFloatingPointTy();
  const auto call = [&](intrinsic::ID id) { return builder_.CreateIntrinsic(type, id, arguments); };
  // These take a flag that would make their one awkward argument undefined.
  const auto callDefined = [&](intrinsic::ID id) {
    arguments.push_back(builder_.getFalse());
    return builder_.CreateTrunc(call(id), typeOf(node.result));
  };
  const auto overflows = [&](intrinsic::ID id) {
    Value* pair = builder_.CreateBinaryIntrinsic(id, arguments[0], arguments[1]);
    return builder_.CreateZExt(builder_.CreateExtractValue(pair, 1), builder_.getInt32Ty());
  };
  switch (static_cast<ir::MathFunction>(node.number)) {
  case AddOverflows: return overflows(intrinsic::sadd_with_overflow);
  case SubtractOverflows: return overflows(intrinsic::ssub_with_overflow);
  case MultiplyOverflows: return overflows(intrinsic::smul_with_overflow);
  case Sqrt:
    // LLVM takes it to be cheap, and would compute it on paths that do not need it.
    intrinsic::getOrInsertDeclaration(&module_, intrinsic::sqrt, {type})->removeFnAttr(llvm::Attribute::Speculatable);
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
  case BitCount: return builder_.CreateTrunc(call(intrinsic::ctpop), typeOf(node.result));
  case ReverseBytes: return call(intrinsic::bswap);
  case MultiplyHigh: break;
  }
  llvm::Type* wide = builder_.getInt128Ty();
  Value* product = builder_.CreateMul(builder_.CreateSExt(arguments[0], wide), builder_.CreateSExt(arguments[1], wide));
  return builder_.CreateTrunc(builder_.CreateLShr(product, 64), type);
}

} // namespace hunch::backend
