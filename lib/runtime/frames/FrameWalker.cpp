#include "runtime/frames/FrameWalker.h"

#include "runtime/Engine.h"
#include "runtime/classes/Method.h"
#include "runtime/code/CodeCache.h"

#include "runtime/Processor.h"
#include <algorithm>

namespace hunch::runtime {

namespace {

bool isAt(uintptr_t address, const void* stub) { return address == reinterpret_cast<uintptr_t>(stub); }

// Redirections are kept outermost first: the stack's order, so that the next one to be taken is the last.
auto findRedirection(Thread& thread, uintptr_t* fp) {
  return std::ranges::lower_bound(thread.redirectedReturns, fp, std::greater(), &RedirectedReturn::fp);
}

/// Writes what baseline code leaves out of its frame, since most calls end without anyone looking.
void completeBaselineFrame(const CompiledCode& code, uintptr_t* fp, uintptr_t returnAddress) {
  const BaselineCall& call = code.baselineCallAt(returnAddress);
  InterpreterFrame& frame = InterpreterFrame::at(fp);
  frame.version = code.version;
  frame.position = call.position;
  frame.profile = code.version->profile.load(std::memory_order_relaxed);
  if (!code.method().flags.isSynchronized()) frame.lockedObject = nullptr;
  for (uint32_t i = 0; i < call.staleSlots; ++i) *frame.slot(call.firstOperandSlot + i) = nullptr;
}

} // namespace

FrameWalker::FrameWalker(Thread& thread, Stops stops)
    : thread_(thread), cache_(thread.engine().codeCache()), frame_(thread.anchor), stops_(stops) {
  classify();
}

void FrameWalker::next() {
  stepOut();
  classify();
}

void FrameWalker::stepOut() {
  frame_ = std::exchange(boundary_, Boundary::None) == Boundary::Host
               ? savedAnchorOf(frame_.fp)
               : FrameAnchor{reinterpret_cast<uintptr_t*>(frame_.fp[0]), frame_.fp + 2};
}

void FrameWalker::classify() {
  const Stubs& stubs = cache_.stubs();
  code_ = nullptr;
  for (; frame_.fp && frame_.sp; stepOut()) {
    if (isAt(frame_.sp[-1], stubs.enterReturn))
      boundary_ = Boundary::Host;
    else if (isAt(frame_.sp[-1], stubs.coroutines.returnToBase))
      boundary_ = Boundary::Coroutine;
    else
      break;
    if (stops_ == Stops::AtBoundariesToo) return;
  }
  if (!frame_.fp || !frame_.sp || isAt(frame_.sp[-1], stubs.interpreterReturn)) return;

  returnAddress_ = frame_.sp[-1];
  if (isAt(returnAddress_, stubs.deoptimizeOnReturn))
    returnAddress_ = findRedirection(thread_, frame_.fp)->returnAddress;
  code_ = cache_.find(returnAddress_);
  HUNCH_CHECK(code_, "a guest frame belongs to no tier");
  if (code_->isBaseline()) completeBaselineFrame(*code_, frame_.fp, returnAddress_);
}

void FrameWalker::redirectReturn() {
  const void* stub = cache_.stubs().deoptimizeOnReturn;
  if (isAt(frame_.sp[-1], stub)) return;
  rememberReturn(thread_, frame_.fp, returnAddress_);
  frame_.sp[-1] = reinterpret_cast<uintptr_t>(stub);
}

void FrameWalker::handToInterpreter() {
  // The header is complete already, and the locals and the other operands are always in their slots during a call.
  interpreted().sp = interpreted().slot(code_->baselineCallAt(returnAddress_).firstOperandSlot);
  frame_.sp[-1] = reinterpret_cast<uintptr_t>(cache_.stubs().interpreterReturn);
  code_ = nullptr;
}

void rememberReturn(Thread& thread, uintptr_t* fp, uintptr_t returnAddress) {
  while (thread.redirectionLock.test_and_set(std::memory_order_acquire)) relaxProcessor();
  thread.redirectedReturns.insert(findRedirection(thread, fp), {fp, returnAddress});
  thread.redirectionLock.clear(std::memory_order_release);
}

uintptr_t takeRedirectedReturn(Thread& thread, uintptr_t* fp) {
  std::vector<RedirectedReturn>& returns = thread.redirectedReturns;
  if (returns.empty() || returns.back().fp != fp) return 0;
  const uintptr_t returnAddress = returns.back().returnAddress;
  returns.pop_back();
  return returnAddress;
}

uintptr_t peekRedirectedReturn(Thread& thread, uintptr_t* fp) {
  if (thread.redirectionLock.test_and_set(std::memory_order_acquire)) return 0;
  const auto found = findRedirection(thread, fp);
  const uintptr_t returnAddress = found != thread.redirectedReturns.end() && found->fp == fp ? found->returnAddress : 0;
  thread.redirectionLock.clear(std::memory_order_release);
  return returnAddress;
}

const void* findExceptionContinuation(Thread& thread, uintptr_t* fp, uintptr_t returnAddress) {
  CodeCache& cache = thread.engine().codeCache();
  if (isAt(returnAddress, cache.stubs().interpreterReturn)) return cache.stubs().interpreterResume;
  // The entry stub, the base of a coroutine and the deoptimizer each look for a pending exception themselves.
  const CompiledCode* code = cache.find(returnAddress);
  if (code && code->isBaseline()) {
    completeBaselineFrame(*code, fp, returnAddress);
    return cache.stubs().interpreterResume;
  }
  const ExceptionMode mode = code ? code->stateAt(returnAddress).onException : ExceptionMode::Catch;
  if (mode == ExceptionMode::Unwind || (code && thread.isAborted)) return nullptr;
  if (mode == ExceptionMode::Catch) return reinterpret_cast<const void*>(returnAddress);
  rememberReturn(thread, fp, returnAddress);
  return cache.stubs().deoptimizeOnReturn;
}

} // namespace hunch::runtime
