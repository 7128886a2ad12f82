#include "backend/LongBlocks.h"

#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Pass.h>

namespace hunch::backend {

namespace {

class LongBlockSplitter : public llvm::FunctionPass {
public:
  LongBlockSplitter() : FunctionPass(identity) {}

  llvm::StringRef getPassName() const override { return "Split long blocks"; }

  bool runOnFunction(llvm::Function& function) override {
    const size_t blocks = function.size();
    // The rest of a block that is cut comes next in the list.
    for (llvm::BasicBlock& block : function)
      if (llvm::Instruction* cut = findCut(block)) block.splitBasicBlock(cut);
    return function.size() != blocks;
  }

private:
  static constexpr size_t kPieceLength = 400;
  static inline char identity = 0;

  /// Before arithmetic, so that a call stays with its relocations, and a comparison with its branch.
  static llvm::Instruction* findCut(llvm::BasicBlock& block) {
    size_t length = 0;
    for (llvm::Instruction& instruction : block)
      if (++length > kPieceLength && llvm::isa<llvm::BinaryOperator>(instruction)) return &instruction;
    return nullptr;
  }
};

} // namespace

llvm::Pass* createLongBlockSplitter() { return new LongBlockSplitter; }

} // namespace hunch::backend
