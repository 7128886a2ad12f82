#include "backend/WholeStores.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace hunch::backend {

void keepStoresWhole(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
    if (!store) continue;
    // A vector is divided only between its elements, and nothing computes on the bits of a reference.
    const llvm::Type* type = store->getValueOperand()->getType();
    if (type->isFloatingPointTy() || (type->isIntegerTy() && !type->isIntegerTy(8))) store->setVolatile(true);
  }
}

} // namespace hunch::backend
