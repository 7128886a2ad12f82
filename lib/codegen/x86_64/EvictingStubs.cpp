#include "codegen/GuardSweep.h"
#include "runtime/classes/Method.h"
#include "runtime/frames/FrameWalker.h"
#include "runtime/x86_64/StubAssembler.h"

#include <ranges>

namespace hunch::codegen {

namespace {

using namespace runtime;

void redirectAnchoredFrame(Thread& thread) { FrameWalker(thread).redirectReturn(); }

class EvictingAssembler : public StubAssembler {
public:
  explicit EvictingAssembler(CodeCache& cache) : StubAssembler(cache, 512) {}

  /// Saves the arguments alone: the caller will not go on, so it needs no other register. With no `target`, goes on to
  /// the compiled entry of the method in r12.
  const void* emit(const void* target) {
    const void* start = beginStub();
    anchorCaller(r11);
    const Xbyak::Reg64 saved[] = {rdi, rsi, rdx, rcx, r8}; // An odd number, which aligns the stack.
    for (const Xbyak::Reg64& reg : saved) push(reg);
    callWithThread(redirectAnchoredFrame);
    for (const Xbyak::Reg64& reg : std::views::reverse(saved)) pop(reg);
    if (target)
      jmp(target, T_NEAR);
    else
      jmp(ptr[r12 + offsetof(MethodVersion, compiledEntry)]);
    return start;
  }
};

} // namespace

GuardSweep::EvictingStubs GuardSweep::generateStubs(CodeCache& cache) {
  EvictingAssembler assembler(cache);
  return {assembler.emit(nullptr), assembler.emit(cache.stubs().callRuntime),
          assembler.emit(cache.stubs().callRuntimeCatching)};
}

} // namespace hunch::codegen
