#pragma once

#include "codegen/Bailout.h"

#include <memory>

namespace hunch {
struct Flags;
}

namespace hunch::ir {
class Graph;
}

namespace hunch::runtime {
class CodeCache;
struct CompiledCode;
} // namespace hunch::runtime

namespace hunch::backend {

class ObjectStore;

/// Turns lowered graphs into machine code through LLVM. It knows no layout of the VM's: all that is in the graph.
/// One thread uses one at a time, and needs no access to the heap.
class Backend {
public:
  Backend(runtime::CodeCache& cache, const Flags& flags);
  ~Backend();

  /// The code is in the cache's memory, but nothing knows of it yet.
  codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> compile(const ir::Graph& graph);

  /// Has `compile` look there before it runs LLVM, until this is called again. It may be null.
  void useStore(ObjectStore* store);

  /// The processor and its features, as far as the flags let code use them.
  static std::string describeProcessor(const Flags& flags);

  /// Fails if LLVM cannot read -XX:LLVMPasses.
  static Expected<void> checkPipeline(const Flags& flags);

  /// Compiles a small function for nothing: the first compilation of a process takes 10 ms more than the others.
  static void rehearse(const Flags& flags);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace hunch::backend
