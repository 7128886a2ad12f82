#pragma once

#include "runtime/code/CompiledCode.h"
#include "support/Error.h"

#include <memory>

namespace hunch::runtime {
class Engine;
class Intrinsics;
} // namespace hunch::runtime

namespace hunch::baseline {

/// Routines that all baseline code shares. Each keeps every register but rax, rcx and rdx.
struct Routines {
  /// The interpreter's MethodVersion::compiledEntry.
  const void* interpretCall = nullptr;
  /// Counts the class in eax in the profile::TypeCounts at ecx.
  const void* recordType = nullptr;
  /// Sets the zero flag if the class in eax implements the interface in ecx, and then rdx is its InterfaceEntry.
  const void* findInterface = nullptr;
  /// Sets the zero flag if the class in eax is a subtype of the one in ecx.
  const void* testSubtype = nullptr;
};

Routines generateRoutines(runtime::Engine& engine, const void* interpretCall);

struct InlinedCall {
  runtime::CodePosition call;
  const runtime::Method* callee;
  unsigned depth;
};

struct Compilation {
  std::unique_ptr<runtime::CompiledCode> code;
  std::vector<InlinedCall> inlined;
};

/// Tiers 1 to 3: one pass over the bytecode, straight to machine code. Tier 2 adds invocation and back-edge counters to
/// tier 1, and tier 3 keeps the whole profile, as the interpreter does.
///
/// The code uses the interpreter's frame layout, so either takes over a frame from the other by a jump. It makes no
/// bet that could need deoptimization: whatever is rare, it leaves to the interpreter until the next loop head.
///
/// One thread may use a Compiler, in any state.
class Compiler {
public:
  Compiler(const runtime::Intrinsics& intrinsics, const Routines& routines);

  /// Fails if the method is past a limit, or the code cache is full.
  Expected<Compilation> compile(runtime::MethodVersion& version, int tier);

private:
  const runtime::Intrinsics& intrinsics_;
  const Routines& routines_;
  std::unique_ptr<uint8_t[]> scratch_;
};

} // namespace hunch::baseline
