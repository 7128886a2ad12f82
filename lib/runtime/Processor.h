#pragma once

#include <cstdint>

namespace hunch::runtime {

class Thread;

/// Tells generated code on the calling native thread where its Thread is.
void setThreadPointer(Thread* thread);

struct InterruptedRegisters {
  uintptr_t pc;
  uintptr_t* fp;
  uintptr_t* sp;
  /// Where the return address is if the function has pushed nothing yet; null if it certainly has.
  uintptr_t* bareReturnSlot;
  /// Whether the registers look like those of a bytecode handler, or of a function that one has called.
  bool isInInterpreterFrame;
  /// The register in which a handler gets its instruction. It may hold anything by now.
  uintptr_t interpreterPosition;
};

/// Reads the third argument of a signal handler.
InterruptedRegisters registersOf(const void* signalContext);

/// Has the interrupted code go on at `pc` when the handler returns.
void resumeAt(void* signalContext, uintptr_t pc);

/// Has the interrupted instruction run once more when the handler returns, with zeroed scratch memory in place of its
/// operand. Returns false if it has no such operand.
bool resumeOnBlankMemory(void* signalContext);

/// A hint to the processor that this is a busy wait.
void relaxProcessor();

} // namespace hunch::runtime
