// The mark word says whether an object is locked, and the thread's LockStack says which locks it holds. Taking a lock
// again right after itself changes only that list.
#include "codegen/Sequences.h"

namespace hunch::codegen {

namespace {

using enum Comparison;
using enum Variable::Kind;
using runtime::ThreadRegisters;

constexpr int32_t kEntryBytes = sizeof(Object*);

Memory locksTop() { return threadMember(offsetof(ThreadRegisters, heldLocks.top), Storage::I64); }
Memory locksLimit() { return threadMember(offsetof(ThreadRegisters, heldLocks.limit), Storage::I64); }
Memory locksAfterRepeat() { return threadMember(offsetof(ThreadRegisters, heldLocks.afterRepeat), Storage::I64); }

/// The innermost lock is at -1. Below the outermost lies a null.
Memory heldLock(Variable top, int32_t index) {
  return {{top, index * kEntryBytes}, Storage::Reference, {Region::Kind::Thread}, Ordering::Pinned};
}

struct Temporaries {
  explicit Temporaries(Emitter& emitter)
      : expected(emitter.temporary(Int)), desired(emitter.temporary(Int)), top(emitter.temporary(Word)) {}

  Variable expected;
  Variable desired;
  Variable top;
};

void changeLock(Emitter& emitter, Variable object, const Temporaries& temporaries, bool locks, Label failed) {
  static_assert(heap::kUnlocked == 0);
  const Variable unlocked = locks ? temporaries.expected : temporaries.desired;
  const Variable locked = locks ? temporaries.desired : temporaries.expected;
  const Memory mark = {{object, heap::kMarkOffset}, Storage::I32, {}, Ordering::Pinned};
  emitter.move(unlocked, mark);
  emitter.compute(Operation::And, unlocked, static_cast<int32_t>(~heap::kLockMask));
  emitter.move(locked, unlocked);
  emitter.compute(Operation::Or, locked, static_cast<int32_t>(heap::kThinLocked));
  emitter.exchange(mark, temporaries.expected, temporaries.desired, failed);
}

void moveTop(Emitter& emitter, Variable top, int32_t entries) {
  emitter.compute(Operation::Add, top, entries * kEntryBytes);
  emitter.store(locksTop(), top);
}

} // namespace

void lock(Emitter& emitter, Variable object, Label declined) {
  const Temporaries temporaries(emitter);
  const Variable top = temporaries.top;
  const Label isLocked = emitter.newLabel();
  emitter.move(top, locksTop());
  emitter.jumpIf({top, Equal, locksLimit(), Odds::Rare}, declined);
  emitter.jumpIf({heldLock(top, -1), Equal, object, Odds::Unusual}, isLocked);
  changeLock(emitter, object, temporaries, true, declined);
  emitter.bind(isLocked);
  emitter.store(heldLock(top, 0), object);
  moveTop(emitter, top, 1);
}

void unlock(Emitter& emitter, Variable object, Label declined) {
  const Temporaries temporaries(emitter);
  const Variable top = temporaries.top;
  const Label dropEntry = emitter.newLabel();
  emitter.move(top, locksTop());
  emitter.jumpIf({heldLock(top, -1), NotEqual, object, Odds::Rare}, declined);
  emitter.jumpIf({top, Equal, locksAfterRepeat(), Odds::Rare}, declined);
  emitter.jumpIf({heldLock(top, -2), Equal, object, Odds::Unusual}, dropEntry);
  changeLock(emitter, object, temporaries, false, declined);
  emitter.bind(dropEntry);
  moveTop(emitter, top, -1);
}

} // namespace hunch::codegen
