#pragma once

#include "runtime/Value.h"
#include "runtime/code/CodeMap.h"
#include "runtime/code/Dependency.h"
#include "runtime/code/Speculation.h"

#include <llvm/ADT/SmallBitVector.h>

#include <atomic>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/iterator.h>
#include <llvm/Support/Allocator.h>
#include <memory>
#include <optional>
#include <vector>

namespace hunch::runtime {

class Class;
struct Position;

/// How the interpreter takes over a frame.
enum class ResumeMode : uint8_t {
  Execute,   ///< The instruction has had no effect yet.
  AfterCall, ///< The instruction has popped its operands, and waits for a result or an exception.
  AtEntry,   ///< The method has not begun: it holds no lock, and its handlers do not apply.
};

/// What happens when an exception reaches a call in compiled code.
enum class ExceptionMode : uint8_t {
  Unwind,     ///< The frame has nothing to do and is dropped.
  Catch,      ///< The call returns, and the code after it looks for the exception.
  Deoptimize, ///< The handlers were left out, on the bet that they are not needed.
};

/// Where the value of an interpreter slot comes from.
struct StateValue {
  enum class Kind : uint8_t {
    Zero,
    Constant, ///< CompiledCode::constants holds its bits.
    Root,     ///< CompiledCode::constants holds the address of a root.
    Operand,  ///< StackMap::operands says where it is.
    Object,   ///< EncodedState::objects says how to rebuild it.
  };

  Kind kind : 3 = Kind::Zero;
  uint32_t index : 29 = 0;

  friend bool operator==(StateValue, StateValue) = default;
};

/// The states of one piece of code share the frames that they have in common.
struct FrameRecipe {
  CodePosition position;
  ResumeMode mode;
  StateValue lockedObject;
  llvm::ArrayRef<StateValue> slots; ///< The locals, then the operand stack.
  const FrameRecipe* caller = nullptr;
};

/// A frame and its callers, innermost first.
class FrameChain {
public:
  class Iterator : public llvm::iterator_facade_base<Iterator, std::forward_iterator_tag, const FrameRecipe> {
  public:
    Iterator() = default;
    explicit Iterator(const FrameRecipe* frame) : frame_(frame) {}
    const FrameRecipe& operator*() const { return *frame_; }
    using iterator_facade_base::operator++;
    Iterator& operator++() { return *this = Iterator(frame_->caller); }
    bool operator==(const Iterator& other) const { return frame_ == other.frame_; }

  private:
    const FrameRecipe* frame_ = nullptr;
  };

  FrameChain() = default;
  explicit FrameChain(const FrameRecipe* innermost) : innermost_(innermost) {}

  Iterator begin() const { return Iterator(innermost_); }
  static Iterator end() { return {}; }
  bool empty() const { return !innermost_; }
  size_t size() const { return std::distance(begin(), end()); }
  const FrameRecipe& front() const { return *innermost_; }
  llvm::SmallVector<const FrameRecipe*, 16> outermostFirst() const;

private:
  const FrameRecipe* innermost_ = nullptr;
};

/// An object that was replaced by scalars.
struct ObjectRecipe {
  struct Content {
    uint32_t offset;
    BasicType type;
    StateValue value;
  };

  Class* type;
  int32_t length;
  uint32_t elidedLocks;
  /// It came from `valueOf`, so it is the shared box of its value if there is one.
  bool isBox;
  llvm::ArrayRef<Content> contents;
};

/// The interpreter's view of compiled code at one call.
struct EncodedState {
  FrameChain frames;
  llvm::ArrayRef<ObjectRecipe> objects;
  llvm::SmallBitVector isReference; ///< By operand.
  ExceptionMode onException = ExceptionMode::Unwind;
  std::optional<uint32_t> speculation; ///< The bet that is lost if a trap or an exception arrives here.
  std::optional<uint32_t> sweepSite;   ///< Under the guard sweep: the number of this guard or call.
};

/// A word of a compiled frame.
struct StackSlot {
  int32_t offset : 31;
  bool fromFramePointer : 1; ///< Else from the stack pointer.

  uintptr_t* in(uintptr_t* fp, uintptr_t* sp) const {
    return reinterpret_cast<uintptr_t*>(reinterpret_cast<char*>(fromFramePointer ? fp : sp) + offset);
  }
  friend bool operator==(StackSlot, StackSlot) = default;
};

/// Where the register allocator left a value.
struct Location {
  enum class Kind : uint8_t {
    Constant, ///< `index` is into CompiledCode::constants.
    Register, ///< `index` is its DWARF number. Only at traps.
    Stack,
  };

  Kind kind;
  uint8_t bytes;
  union {
    uint32_t index;
    StackSlot slot;
  };
};

/// A pointer into an object, which must follow the object when it moves.
struct DerivedPointer {
  StackSlot slot;
  StackSlot base;
};

/// Where tier-4 code keeps its references and its state during one call. A trap lists no references, since the
/// deoptimizer takes them over before anything can move.
struct StackMap {
  uintptr_t returnAddress;
  uint32_t state; ///< Into CompiledCode::states. Unrolling makes several calls of one state.
  llvm::ArrayRef<Location> operands;
  llvm::ArrayRef<StackSlot> references;
  llvm::ArrayRef<DerivedPointer> derived;
  /// A weak root, once a coroutine has been suspended here: see coroutines/Keepers.h.
  mutable Object** keeper = nullptr;
};

/// An access that faults on null, and the code that traps in its place. Both are offsets from the entry.
struct NullCheck {
  uint32_t access;
  uint32_t handler;
};

/// A call in baseline code, whose frame is laid out as the interpreter's but is not kept complete.
struct BaselineCall {
  uint32_t returnOffset;
  /// Where the instruction's operands start, and where its result goes.
  uint32_t firstOperandSlot : 24;
  /// How many of those slots are stale, since the call has taken its arguments from registers.
  uint32_t staleSlots : 8;
  const Position* position;
};

/// A raw access in baseline code, and the exit that it takes if it faults. All are offsets from the entry.
struct FaultExit {
  uint32_t start;
  uint32_t end;
  uint32_t exit;
};

/// Where baseline code takes over an interpreter frame.
struct LoopEntry {
  uint32_t bci;
  uint32_t offset;
};

/// What a draft counts as it runs. It takes no lock, so threads may lose a count.
struct DraftMeter {
  /// The code takes one off at its entry and at each loop head. While this is negative, its polls report it.
  std::atomic<int64_t> untilReport = 0;
  /// What it takes off while it executes about as many instructions as it has.
  double countOfOnePass = 1;
  std::atomic<uint32_t> reportsSinceRetired = 0;
  /// It was invalidated only so that its frames move on to better code.
  std::atomic<bool> isOutgrown = false;
  bool hasProbes = false;
  /// optimizer/build/Probes.h says what these mean. One that watches a value has three words: its count, then the OR
  /// and the AND of all the values.
  std::vector<uint64_t> probes;

  void reportAfter(double passes) { untilReport = static_cast<int64_t>(passes * countOfOnePass); }
};

/// The machine code of one compilation, with all that is needed to walk, collect and deoptimize its frames.
struct CompiledCode {
  static constexpr uint8_t kOptimizingTier = 4;

  enum class Status : uint8_t {
    InUse,
    NotEntrant,  ///< A bet was lost. Frames that are in it may go on.
    Invalidated, ///< What it depended on has changed. No frame may go on.
  };

  MethodVersion* version = nullptr;
  std::optional<uint32_t> osrBci;
  uint32_t compileId = 0;
  uint8_t tier = kOptimizingTier;
  std::atomic<Status> status = Status::InUse;

  const void* entry = nullptr;
  std::span<uint8_t> memory;
  std::vector<Dependency> dependencies; ///< Sorted.
  CodeMap map;

  std::vector<StackMap> stackMaps; ///< In the order of their addresses.
  std::vector<EncodedState> states;
  /// The lists that those two point to. They are many and short, so a heap block for each would double their size.
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 512, 512, 8> lists;
  std::vector<uint64_t> constants;
  std::vector<Speculation> speculations;
  std::vector<NullCheck> nullChecks;
  std::vector<const MethodVersion*> callees; ///< Those that it calls directly.
  std::vector<Root> roots;                   ///< Its object constants, in Engine::codeConstants.

  // Baseline code has these in place of stack maps and states, each in ascending order.
  std::vector<BaselineCall> baselineCalls;
  std::vector<LoopEntry> loopEntries;
  std::vector<FaultExit> faultExits;
  /// How many more times the code may meet an instruction that was not linked when it was compiled.
  std::atomic<int32_t> unlinkedExitsLeft = 0;

  /// The latest round of the CodeSweeper in which it was seen to run.
  std::atomic<uint32_t> lastUse = 0;
  /// Whether any StackMap has a `keeper`.
  std::atomic<bool> hasKeepers = false;
  /// Set for a draft: tier-4 code from Hunch's own code generator, which LLVM's replaces if it stays hot.
  std::shared_ptr<DraftMeter> meter;

  Method& method() const { return *version->method; }
  bool isBaseline() const { return tier < kOptimizingTier; }
  bool isDraft() const { return meter != nullptr; }
  /// "pkg.Class::name [tier 4]", for native tools.
  std::string symbol() const;
  CodeMap::Range rangeAt(uintptr_t pc) const { return map.rangeAt(pc - reinterpret_cast<uintptr_t>(entry)); }
  /// A copy that lasts as long as the code.
  template <class List>
  llvm::ArrayRef<typename List::value_type> keep(const List& list) {
    return list.empty() ? llvm::ArrayRef<typename List::value_type>() : llvm::ArrayRef(list).copy(lists);
  }

  const BaselineCall& baselineCallAt(uintptr_t returnAddress) const;
  /// Null if the code has no entry for the loop head at `bci`.
  const void* loopEntryAt(uint32_t bci) const;
  const StackMap& stackMapAt(uintptr_t returnAddress) const;
  const EncodedState& stateAt(uintptr_t returnAddress) const { return states[stackMapAt(returnAddress).state]; }
};

} // namespace hunch::runtime
