#include "backend/SingleDivisions.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace hunch::backend {

void keepDivisionsSingle(llvm::Function& function) {
  for (llvm::Instruction& division : llvm::instructions(function)) {
    const unsigned opcode = division.getOpcode();
    if (opcode != llvm::Instruction::UDiv && opcode != llvm::Instruction::URem) continue;
    if (llvm::isa<llvm::Constant>(division.getOperand(1))) continue;
    auto* result = new llvm::FreezeInst(&division, "", std::next(division.getIterator()));
    result->setDebugLoc(division.getDebugLoc());
    division.replaceUsesWithIf(result, [&](const llvm::Use& use) { return use.getUser() != result; });
  }
}

} // namespace hunch::backend
