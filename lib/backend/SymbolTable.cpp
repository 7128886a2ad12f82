#include "backend/SymbolTable.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

namespace hunch::backend {

namespace {

using Range = ir::Symbol::Range;

constexpr uint64_t kLowLimit = uint64_t{1} << 31;

bool isLow(const llvm::Value* pointer) {
  const auto* global = llvm::dyn_cast<llvm::GlobalValue>(pointer);
  const auto range = global ? global->getAbsoluteSymbolRange() : std::nullopt;
  return range && range->getUnsignedMax().ult(kLowLimit);
}

} // namespace

SymbolTable::SymbolTable(llvm::Module& module, llvm::ArrayRef<Definition> given) : module_(module) {
  for (const auto& [name, address] : given) givenNames_[address] = name;
  // A function outside the code cache is called through a word beside the code, with no jump in between.
  module.setRtLibUseGOT();
}

// Each is declared as data, functions too: a stub has no one signature, and LLVM would adjust the calls of a function
// to its own.
llvm::GlobalVariable* SymbolTable::declare(ir::Symbol symbol) {
  llvm::LLVMContext& context = module_.getContext();
  const llvm::StringRef given = givenNames_.lookup(symbol.address());
  const Definition& definition =
      definitions_.emplace_back(given.empty() ? names_.of(symbol) : given.str(), symbol.address());
  llvm::GlobalVariable* global = module_.getOrInsertGlobal(definition.name, llvm::Type::getInt8Ty(context));
  const auto makeAbsolute = [&](uint64_t lowest, uint64_t limit) {
    const auto bound = [&](uint64_t value) {
      return llvm::ConstantAsMetadata::get(llvm::ConstantInt::get(llvm::Type::getInt64Ty(context), value));
    };
    global->setMetadata(llvm::LLVMContext::MD_absolute_symbol,
                        llvm::MDNode::get(context, {bound(lowest), bound(limit)}));
    // Or else it would be addressed relative to the code, which is too far away.
    global->setCodeModel(llvm::CodeModel::Large);
  };
  switch (symbol.range()) {
  case Range::Low: makeAbsolute(1, kLowLimit); break;
  case Range::Far: makeAbsolute(UINT64_MAX, UINT64_MAX); break; // The notation for any address.
  case Range::CodeCache: global->setDSOLocal(true); break;
  case Range::Library: break;
  }
  return global;
}

llvm::Constant* SymbolTable::addressOf(ir::Symbol symbol) {
  llvm::Constant*& address = addresses_[symbol.address()];
  if (!address)
    address = llvm::ConstantExpr::getPtrToInt(declare(symbol), llvm::Type::getInt64Ty(module_.getContext()));
  return address;
}

void SymbolTable::narrowComparisons(llvm::Function& function) {
  using namespace llvm::PatternMatch;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction);
    llvm::Value* narrow = nullptr;
    llvm::Value* symbol = nullptr;
    if (!comparison || !comparison->isEquality() || !match(comparison->getOperand(0), m_ZExt(m_Value(narrow))) ||
        !narrow->getType()->isIntegerTy(32) || !match(comparison->getOperand(1), m_PtrToInt(m_Value(symbol))) ||
        !isLow(symbol))
      continue;
    auto* widened = llvm::cast<llvm::Instruction>(comparison->getOperand(0));
    comparison->setOperand(0, narrow);
    comparison->setOperand(1, llvm::ConstantExpr::getPtrToInt(llvm::cast<llvm::Constant>(symbol), narrow->getType()));
    if (widened->use_empty()) widened->eraseFromParent();
  }
}

} // namespace hunch::backend
