#pragma once

#include "ir/text/Names.h"

#include <string>
#include <vector>

namespace llvm {
class Constant;
class Function;
class GlobalVariable;
class Module;
} // namespace llvm

namespace hunch::backend {

/// What the linker is to put in place of one name in an object file.
struct Definition {
  std::string name;
  uintptr_t address;
};

/// Declares the symbols of one graph in its module, so that the object file has a relocation for each use.
class SymbolTable {
public:
  /// Those in `given` have their names from there. Any other gets one that says what it stands for.
  SymbolTable(llvm::Module& module, llvm::ArrayRef<Definition> given);

  /// The symbol's address, as an i64.
  llvm::Constant* addressOf(ir::Symbol symbol);

  /// A class is read from 32 bits and widened, and LLVM does not see that a low symbol fits 32 bits too. This has such
  /// comparisons use the narrow value, so that the load folds into them. Run it after LLVM's optimizer, which can
  /// compare two symbols only at their full width.
  static void narrowComparisons(llvm::Function& function);

  const std::vector<Definition>& definitions() const { return definitions_; }

private:
  llvm::GlobalVariable* declare(ir::Symbol symbol);

  llvm::Module& module_;
  ir::SymbolNames names_{true};
  llvm::DenseMap<uintptr_t, llvm::Constant*> addresses_;
  llvm::DenseMap<uintptr_t, llvm::StringRef> givenNames_;
  std::vector<Definition> definitions_;
};

} // namespace hunch::backend
