#pragma once

#include "codegen/Bailout.h"
#include "runtime/code/CompiledCode.h"

#include <memory>

namespace hunch::codegen {
class Intrinsics;
}
namespace hunch::runtime {
class Engine;
}

namespace hunch::baseline {

/// Routines that all baseline code shares. Each keeps every register but rax, rcx and rdx.
struct Routines {
  /// The interpreter's MethodVersion::compiledEntry.
  const void* interpretCall = nullptr;
  /// Counts the class in eax in the profile::TypeCounts at ecx.
  const void* recordType = nullptr;
  /// Calls the Pure slow path in rax with the arguments in rcx and rdx.
  const void* callPureLeaf = nullptr;
};

Routines generateRoutines(runtime::Engine& engine, const void* interpretCall);

struct InlinedCall {
  runtime::CodePosition call;
  const runtime::Method* callee;
  unsigned depth;
};

struct Result {
  std::unique_ptr<runtime::CompiledCode> code;
  std::vector<InlinedCall> inlined;
};

/// Tiers 1 to 3: one pass over the bytecode, straight to machine code. Tier 2 adds invocation and back-edge counters to
/// tier 1, and tier 3 keeps the whole profile, as the interpreter does.
///
/// The code uses the interpreter's frame layout, so either takes over a frame from the other by a jump. Whatever is
/// rare, it leaves to the interpreter until the next loop head. If the code is invalidated, its frames become the
/// interpreter's where they stand.
///
/// One thread may use a Compiler, in any state.
class Compiler {
public:
  Compiler(const codegen::Intrinsics& intrinsics, const Routines& routines);

  codegen::Outcome<Result> compile(runtime::MethodVersion& version, int tier);

private:
  const codegen::Intrinsics& intrinsics_;
  const Routines& routines_;
  std::unique_ptr<uint8_t[]> scratch_;
};

} // namespace hunch::baseline
