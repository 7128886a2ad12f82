#pragma once

#include "codegen/Bailout.h"

#include <cstdint>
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

namespace hunch::draft {

/// Turns lowered graphs into machine code in one pass, which chooses registers as it goes. It takes a small part of
/// LLVM's time, and its code counts how much it runs. Like LLVM's back end it knows no layout of the VM's.
/// One thread uses one at a time.
class Drafter {
public:
  explicit Drafter(runtime::CodeCache& cache);

  /// Whether the processor has the instructions that drafts use, and the flags allow them.
  static bool canServe(const Flags& flags);

  /// The code is in the cache's memory, but nothing knows of it yet.
  ///
  /// Assumes: the graph has a meter, its blocks are in order, and only those with several predecessors have phis.
  codegen::Outcome<std::unique_ptr<runtime::CompiledCode>> compile(const ir::Graph& graph);

private:
  runtime::CodeCache& cache_;
  std::unique_ptr<uint8_t[]> scratch_;
};

} // namespace hunch::draft
