#include "runtime/frames/CapturedStack.h"

#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"
#include "runtime/frames/FrameWalker.h"

#include <algorithm>

namespace hunch::runtime {

namespace {

/// Bounds the time of one sample, and ends a chain that garbage has made circular.
constexpr size_t kMostSteps = 20'000;

/// The interpreter's call stub has no return address on its stack within so many bytes of its call.
constexpr uintptr_t kCallStubBytes = 8;

uintptr_t addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

class Capturer {
public:
  Capturer(CapturedStack& stack, Thread& thread, const uintptr_t* sp)
      : stack_(stack), thread_(thread), cache_(thread.engine().codeCache()), stubs_(cache_.stubs()) {
    stack.depth = 0;
    stack.isInCall = true;
    stack.latestPosition = 0;
    // Below the stack pointer, the first thread's stack may not be mapped yet.
    const auto [lowest, size] = thread.nativeStack;
    if (addressOf(sp) - lowest < size) own_ = {addressOf(sp), lowest + size - addressOf(sp)};
    if (thread.spareStack) spare_ = thread.spareStack->bounds();
  }

  void startInCode(const CompiledCode& code, const InterruptedRegisters& registers) {
    stack_.isInCall = false;
    add({registers.pc});
    if (code.rangeAt(registers.pc).hasFrame)
      walkFrom(pointerAt(registers.fp), wordAt(registers.fp + 1));
    else
      walkFrom(registers.fp, wordAt(registers.sp + (registers.bareReturnSlot ? 0 : 1)));
  }

  /// In a stub, a bytecode handler or any other function.
  void startOutsideCode(const InterruptedRegisters& registers) {
    const bool isInStub = registers.pc - addressOf(cache_.start()) < cache_.capacityBytes();
    const uintptr_t caller = callerOfFramelessCode(registers);
    const size_t nativeFrames = caller != 0 ? 0 : followNativeFrames(registers.fp);
    if (caller != 0) walkFrom(registers.fp, caller);

    // A handler may have one frame of its own.
    const bool isInHandler = stack_.depth != 0 && stack_.frames[0].pc == 0 && nativeFrames <= 1;
    if (isInHandler) stack_.latestPosition = registers.interpreterPosition;
    stack_.isInCall = !isInStub && !isInHandler;
  }

  /// Goes up to the first frame that guest code has called, and on from there. Returns how many it passed.
  size_t followNativeFrames(uintptr_t* fp) {
    for (size_t passed = 1; isReadable(fp) && passed < kMostSteps; ++passed, fp = pointerAt(fp)) {
      if (!isGuestReturn(wordAt(fp + 1))) continue;
      walkFrom(pointerAt(fp), wordAt(fp + 1));
      return passed;
    }
    // The C library keeps other things in rbp. The VM has most likely called it with the frame anchored.
    startAtAnchor();
    return kMostSteps;
  }

  void startAtAnchor() { walkFrom(thread_.anchor.fp, returnAddressOf(thread_.anchor)); }

private:
  bool isReadable(const uintptr_t* word) const {
    const uintptr_t address = addressOf(word);
    return address % sizeof *word == 0 && (address - own_.lowest < own_.size || address - spare_.lowest < spare_.size);
  }

  /// 0 for what is not on the stack.
  __attribute__((no_sanitize("address", "thread"))) uintptr_t wordAt(const uintptr_t* word) const {
    return isReadable(word) ? *word : 0;
  }

  uintptr_t* pointerAt(const uintptr_t* word) const { return reinterpret_cast<uintptr_t*>(wordAt(word)); }

  /// As the other, but by arithmetic that any garbage can bear.
  uintptr_t wordAt(const uintptr_t* base, ptrdiff_t bytes) const {
    return wordAt(reinterpret_cast<const uintptr_t*>(addressOf(base) + bytes));
  }

  bool isGuestReturn(uintptr_t address) const {
    return address == addressOf(stubs_.interpreterReturn) || address == addressOf(stubs_.enterReturn) ||
           address == addressOf(stubs_.deoptimizeOnReturn) || address == addressOf(stubs_.coroutines.returnToBase) ||
           cache_.find(address);
  }

  /// The return address into the frame at rbp, if the interrupted code has no frame above that one. Otherwise 0.
  uintptr_t callerOfFramelessCode(const InterruptedRegisters& registers) const {
    const uintptr_t interpreterReturn = addressOf(stubs_.interpreterReturn);
    if (registers.pc + kCallStubBytes - interpreterReturn < 2 * kCallStubBytes) return interpreterReturn;
    const bool hasPushedOnlyFp = wordAt(registers.sp) == addressOf(registers.fp);
    if (!registers.bareReturnSlot && !hasPushedOnlyFp) return 0;
    const uintptr_t address = wordAt(registers.sp + (registers.bareReturnSlot ? 0 : 1));
    return isGuestReturn(address) ? address : 0;
  }

  uintptr_t returnAddressOf(FrameAnchor anchor) const {
    return anchor.sp ? wordAt(anchor.sp, -ptrdiff_t{sizeof *anchor.sp}) : addressOf(stubs_.interpreterReturn);
  }

  /// `returnAddress` is where the frame at `fp` waits.
  void walkFrom(uintptr_t* fp, uintptr_t returnAddress) {
    for (size_t steps = 0; steps < kMostSteps && isReadable(fp) && isGuestReturn(returnAddress); ++steps) {
      if (returnAddress == addressOf(stubs_.enterReturn)) {
        const uintptr_t* saved = fp - (sizeof(FrameAnchor) / sizeof *fp);
        const FrameAnchor anchor = {pointerAt(saved), pointerAt(saved + 1)};
        fp = anchor.fp;
        returnAddress = returnAddressOf(anchor);
        continue;
      }
      if (returnAddress != addressOf(stubs_.coroutines.returnToBase)) addWaitingFrame(fp, returnAddress);
      returnAddress = wordAt(fp + 1);
      fp = pointerAt(fp);
    }
    if (seen_ <= std::size(stack_.frames)) return;
    CapturedStack::Frame* outer = stack_.frames + CapturedStack::kInnerFrames;
    std::rotate(outer, outer + ((seen_ - CapturedStack::kInnerFrames) % CapturedStack::kOuterFrames),
                std::end(stack_.frames));
  }

  void addWaitingFrame(uintptr_t* fp, uintptr_t returnAddress) {
    if (returnAddress == addressOf(stubs_.interpreterReturn)) {
      const auto field = [&](ptrdiff_t offset) {
        return static_cast<uint32_t>(wordAt(fp, offset - kInterpreterHeaderBytes));
      };
      return add({0, field(offsetof(InterpreterFrame, version)), field(offsetof(InterpreterFrame, position))});
    }
    if (returnAddress == addressOf(stubs_.deoptimizeOnReturn)) returnAddress = peekRedirectedReturn(thread_, fp);
    if (returnAddress != 0) add({returnAddress - 1});
  }

  /// The outer frames form a ring until the walk ends.
  void add(CapturedStack::Frame frame) {
    constexpr size_t kInner = CapturedStack::kInnerFrames;
    stack_.frames[seen_ < kInner ? seen_ : kInner + ((seen_ - kInner) % CapturedStack::kOuterFrames)] = frame;
    stack_.depth = std::min(++seen_, std::size(stack_.frames));
  }

  CapturedStack& stack_;
  Thread& thread_;
  CodeCache& cache_;
  const Stubs& stubs_;
  StackBounds own_;
  StackBounds spare_;
  size_t seen_ = 0;
};

} // namespace

void CapturedStack::captureAt(Thread& thread, const InterruptedRegisters& registers, bool isAnchored) {
  Capturer capturer(*this, thread, registers.sp);
  if (isAnchored || thread.state.load(std::memory_order_relaxed) == ThreadState::Stopped)
    capturer.startAtAnchor();
  else if (const CompiledCode* code = thread.engine().codeCache().find(registers.pc))
    capturer.startInCode(*code, registers);
  else
    capturer.startOutsideCode(registers);
}

void CapturedStack::captureHere(Thread& thread) {
  auto* fp = static_cast<uintptr_t*>(__builtin_frame_address(0));
  Capturer(*this, thread, fp).followNativeFrames(fp);
}

} // namespace hunch::runtime
