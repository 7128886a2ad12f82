#pragma once

#include "support/Error.h"

#include <memory>
#include <string>

namespace llvm {
class Function;
class MemoryBuffer;
class Module;
class TargetMachine;
} // namespace llvm

namespace hunch {
struct Flags;
}

namespace hunch::ir {
class Graph;
}

namespace hunch::backend {

/// LLVM's passes and code generator, set up for this machine. The steps are in the order in which they run.
class Pipeline {
public:
  explicit Pipeline(const Flags& flags);
  ~Pipeline();

  static std::string describeHost(const Flags& flags);

  /// Gives an empty module its target.
  void prepare(llvm::Module& module) const;
  void optimize(llvm::Function& function, const ir::Graph& source) const;
  /// Reads -XX:LLVMPasses, and runs it over the module if there is one.
  Expected<void> runCustomPasses(llvm::Module* module) const;
  /// Makes every reference that is live across a call explicit, so that the collector can move it.
  void rewriteStatepoints(llvm::Module& module) const;
  std::unique_ptr<llvm::MemoryBuffer> emitObject(llvm::Module& module);

private:
  struct CodeGenerator;

  const Flags& flags_;
  std::unique_ptr<llvm::TargetMachine> target_;
  std::unique_ptr<CodeGenerator> generator_;
};

} // namespace hunch::backend
