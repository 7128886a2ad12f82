#pragma once

#include "backend/SymbolTable.h"
#include "codegen/Bailout.h"

#include <memory>
#include <string>

namespace llvm {
class MemoryBuffer;
}

namespace hunch::runtime {
class CodeCache;
struct CompiledCode;
} // namespace hunch::runtime

namespace hunch::backend {

/// An ORC session that links object files into the code cache.
class Linker {
public:
  explicit Linker(runtime::CodeCache& cache);
  ~Linker();

  /// Sets the code's memory, and its entry to the function `entryName`.
  codegen::Outcome<> link(std::unique_ptr<llvm::MemoryBuffer> object, llvm::StringRef entryName,
                          llvm::ArrayRef<Definition> definitions, runtime::CompiledCode& code);

private:
  struct Session;
  std::unique_ptr<Session> session_;
};

} // namespace hunch::backend
