#pragma once

#include "bytecode/Code.h"
#include "bytecode/Instruction.h"
#include "profile/MethodProfile.h"
#include "runtime/classes/Class.h"
#include "runtime/frames/InterpreterFrame.h"
#include "runtime/threads/Thread.h"

namespace hunch::runtime {
struct ResolvedCall;
}

namespace hunch::interpreter {

using bytecode::BasicType;
using bytecode::Opcode;
using runtime::Array;
using runtime::Class;
using runtime::Method;
using runtime::MethodVersion;
using runtime::Object;
using runtime::Thread;
using runtime::Value;
using Frame = runtime::InterpreterFrame;

struct Cell;

/// Executes one cell and jumps to the next; it never returns. `sp` is the first free slot, so the top one is sp[1].
using Handler = void(__attribute__((preserve_none)) *)(Cell* pc, Value* sp, Frame* frame, Thread* thread);

#define HUNCH_HANDLER(name) __attribute__((preserve_none)) void name(Cell* pc, Value* sp, Frame* frame, Thread* thread)
/// A rare path, kept out of line so that the common one needs no stack frame.
#define HUNCH_SLOW_HANDLER(name) __attribute__((noinline, cold)) HUNCH_HANDLER(name)
#define HUNCH_GOTO(handler) [[clang::musttail]] return handler(pc, sp, frame, thread)
#define HUNCH_DISPATCH() HUNCH_GOTO(pc->currentHandler())
#define HUNCH_NEXT()                                                                                                   \
  ++pc;                                                                                                                \
  HUNCH_DISPATCH()

/// One instruction, decoded. An instruction that names a constant starts with a handler that resolves it and then
/// quickens the cell.
struct Cell : runtime::Position {
  uint8_t argumentSlots;  ///< Of a call: what it pops.
  uint8_t resultSlots;    ///< Of a call or an allocation: what it pushes.
  uint32_t profileOffset; ///< 0 where a dispatch loop has counters for each guest position.
  Handler handler;
  union {
    int64_t number;
    struct {
      int32_t slot; ///< Of a local: its index from the frame, which is negative.
      int32_t second;
    } local;
    Cell* target;
    const struct SwitchTargets* cases;
    Value* constant;
    Class* type;
    Method* method;
    const runtime::Field* field;
    const runtime::ResolvedCall* call;
  };

  /// Set the operand first. Threads that race here store the same values.
  void quicken(Handler quick) { std::atomic_ref(handler).store(quick, std::memory_order_release); }
  /// A thread that gets a quick handler also sees the operand, and all that was loaded to resolve it.
  Handler currentHandler() { return std::atomic_ref(handler).load(std::memory_order_acquire); }
};

struct SwitchTargets {
  bytecode::SwitchTable table;
  Cell** targets; ///< One for each case, then the default.
};

/// That of the whole version, if the frame is at a guest position.
inline profile::MethodProfile& profileOf(Frame* frame) { return *frame->profile; }

/// It keeps every register, so the handlers that never call it pay nothing.
__attribute__((cold, preserve_most)) void* findCounters(const Cell* pc, const Frame* frame);

template <class Counters>
Counters& countersOf(const Cell* pc, Frame* frame) {
  if (pc->profileOffset == 0) return *static_cast<Counters*>(findCounters(pc, frame));
  return *reinterpret_cast<Counters*>(reinterpret_cast<char*>(frame->profile) + pc->profileOffset);
}

inline void recordType(const Cell* pc, Frame* frame, const Class& type) {
  countersOf<profile::TypeCounts>(pc, frame).record(type, profileOf(frame).typeRows);
}

inline bytecode::Instruction instructionAt(const Cell* pc, Frame* frame) {
  return bytecode::decode(frame->version->code().bytes, pc->bci);
}

/// Makes the frame walkable, before a call into the VM. All that the instruction will pop must still be in its slots.
inline Thread& enterVm(const Cell* pc, Frame* frame, Thread* thread) {
  frame->position = pc;
  thread->anchor = {frame->fp(), nullptr};
  return *thread;
}

/// Tells the compiler not to bet against what has just happened.
inline void recordTrap(const Cell* pc, const Frame* frame, TrapReason reason) {
  profile::MethodProfile::of(*frame->version).recordTrap(pc->bci, reason);
}

/// As enterVm, for an instruction that is about to throw.
inline Thread& enterVmToThrow(const Cell* pc, Frame* frame, Thread* thread, TrapReason reason) {
  recordTrap(pc, frame, reason);
  return enterVm(pc, frame, thread);
}

} // namespace hunch::interpreter
