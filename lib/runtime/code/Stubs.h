#pragma once

#include "runtime/Value.h"

// The calling convention, which docs/architecture.md explains. No register but rbp survives a call, and every result
// returns as raw bits in rax. A MethodVersion has two entries:
//
//   interpretedEntry   r12 the version, r13 its first argument slot, with the later ones below
//   compiledEntry      r12 the version, then kRegisterArguments arguments as raw bits, in the order of
//                      `preserve_none`; the others are in ThreadRegisters::compiledArguments
namespace hunch::runtime {

class CodeCache;
class MethodVersion;

inline constexpr unsigned kRegisterArguments = 8;

/// Why baseline code leaves an instruction to the interpreter.
enum class ExitKind : uint8_t {
  Rare,     ///< It is about to throw, block or do something else that is not worth code.
  Unlinked, ///< It was not linked when the method was compiled.
  BackEdge, ///< It heads a loop, and the thread must poll or report its counter.
};
inline constexpr unsigned kExitKindCount = 3;

/// The compiled entries of hunch.Coroutine's methods, and what else coroutines/Switches.h describes.
struct CoroutineStubs {
  const void* resume = nullptr;
  const void* resumeThrowing = nullptr;
  const void* resumeEnclosed = nullptr;
  const void* suspend = nullptr;
  const void* yield = nullptr;
  // Those of coroutines/Continuations.h.
  const void* enterContinuation = nullptr;
  const void* yieldContinuation = nullptr;
  const void* enterMonitor = nullptr;
  const void* waitOnMonitor = nullptr;
  const void* resumeAtMonitor = nullptr;
  /// The return address of the outermost frame that a coroutine has on the stack.
  const void* returnToBase = nullptr;
};

/// Addresses of generated code that more than one tier needs.
struct Stubs {
  /// Enters guest code from C++.
  uint64_t (*enter)(MethodVersion* version, Value* firstSlot) = nullptr;
  const void* enterReturn = nullptr;
  /// As `enter`, with the stack pointer moved to `top` for the length of the call.
  uint64_t (*enterOnStack)(MethodVersion* version, Value* firstSlot, uintptr_t top) = nullptr;

  /// Jump here in place of a return to deliver the pending exception to the caller.
  const void* throwToCaller = nullptr;
  /// A MethodVersion::interpretedEntry for a method with compiled code.
  const void* interpretedToCompiled = nullptr;
  /// The same with no loop, by the number of arguments, for a method whose arguments take one slot each.
  const void* narrowToCompiled[kRegisterArguments + 1] = {};

  /// Compiled code calls `function(thread, a, b, c, d)` through these as `stub(function, a, b, c, d)`, with the
  /// `preserve_all` convention. The first delivers an exception that the function leaves pending; the second returns
  /// regardless.
  const void* callRuntime = nullptr;
  const void* callRuntimeCatching = nullptr;
  /// In place of a return: as callRuntime, but drops the caller's frame first, so it returns to the frame before that.
  const void* returnThroughRuntime = nullptr;

  CoroutineStubs coroutines;

  // The interpreter fills these in.
  /// The one return address of every call from an interpreter frame.
  const void* interpreterReturn = nullptr;
  /// Goes on in the interpreter frame at rbp: with the pending exception, or else at its position.
  const void* interpreterResume = nullptr;
  /// Each goes on with the baseline frame at rbp, at the position in r12. r13 is its first free slot and r14 its
  /// version, and its `lockedObject` is set.
  const void* interpreterTakeOver[kExitKindCount] = {};

  // The deoptimizer fills these in.
  const void* trap = nullptr;
  /// Takes the place of a return address into a compiled frame that must not continue.
  const void* deoptimizeOnReturn = nullptr;
};

// These generate the runtime's share of the stubs.
void generateStubs(CodeCache& cache);
void generateCoroutineStubs(CodeCache& cache);

} // namespace hunch::runtime
