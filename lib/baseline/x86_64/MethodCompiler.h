#pragma once

#include "baseline/Compiler.h"
#include "baseline/x86_64/Scope.h"
#include "baseline/x86_64/VirtualFrame.h"
#include "bytecode/Code.h"
#include "runtime/classes/Class.h"
#include "runtime/code/Stubs.h"
#include "runtime/threads/Thread.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace hunch {
struct Flags;
}

namespace hunch::runtime {
struct Intrinsic;
struct ResolvedCall;
struct SlowPath;
} // namespace hunch::runtime

namespace hunch::baseline {

using bytecode::BasicType;
using bytecode::Instruction;
using bytecode::Opcode;
using runtime::Class;
using runtime::ExitKind;
using runtime::Method;
using runtime::MethodVersion;
using runtime::ThreadRegisters;

/// One compilation. Its members are spread over the Compile*.cpp files, by family of instructions.
///
/// An instruction makes all its checks before it pops anything. One that fails takes an *exit*: the operands go to
/// their slots, and the interpreter executes the instruction. In an inlined method an exit executes the call again, so
/// none may come after an effect.
class MethodCompiler : VirtualFrame {
public:
  MethodCompiler(uint8_t* scratch, const runtime::Intrinsics& intrinsics, const Routines& routines,
                 runtime::MethodVersion& version, int tier);

  Expected<Compilation> compile();

private:
  static RegisterSet registersFor(BasicType type) {
    return type == BasicType::Float || type == BasicType::Double ? kVectorRegisters : kGeneralRegisters;
  }
  static Xbyak::Reg32e sized(const Reg64& reg, unsigned slots) {
    return Xbyak::Reg32e(reg.getIdx(), slots == 2 ? 64 : 32);
  }
  Xbyak::Address classIn(const Reg64& object) const { return dword[object + heap::kShapeOffset]; }
  const Instruction& instruction() const { return scope_->instruction(); }
  bool isInlining() const { return scope_ != &root_; }

  // MethodCompiler.cpp
  void compileScope();
  void compileInstruction(const Instruction& instruction);
  void compileConstant(const Instruction& instruction);
  void compileLoad(uint32_t local, BasicType type);
  void compileStore(uint32_t local, unsigned slots);
  void compileShuffle(Opcode opcode);
  Expected<Compilation> finish();

  // CompileFrames.cpp
  void compilePrologue();
  void compileReturn();
  void resetStackPointer();
  void patchFrameSize();
  Xbyak::Address lockedObject() const;
  const runtime::Position& positionAt(uint32_t bci) const;
  Label exitAt(const runtime::Position& position, size_t operands, ExitKind kind);
  Label exitLabel(ExitKind kind = ExitKind::Rare);
  void exitIf(Condition condition, ExitKind kind = ExitKind::Rare) { jump(condition, exitLabel(kind)); }
  /// Ends the path.
  void exitAlways(ExitKind kind);
  void compileExitTails();
  void recordCall(size_t firstStaleOperand);

  // CompileProfile.cpp
  void tick(bool isBackEdge, llvm::function_ref<Label()> overflow);
  void askForReport(bool isBackEdge);
  Xbyak::RegExp counters() const;
  void count(size_t offset = 0);
  void recordType(const Reg64& object);
  bool selectForContext(const Method* known);

  // CompileControlFlow.cpp
  void enterBlock(Block& block);
  void beginLoop(Block& head, uint32_t bci);
  void cacheLoopLocals(const Block& head);
  Label edgeTo(Block& block);
  void goTo(Block& block);
  void goTo(uint32_t bci);
  void branch(Condition taken);
  void compileBranch(Opcode opcode);
  void compileLongComparison();
  void compileFloatComparison(unsigned slots, bool isUnorderedGreater);
  void compareIntegers(unsigned slots, unsigned width);
  void compileSwitch();

  // CompileArithmetic.cpp
  void compileArithmetic(Opcode opcode);
  void compileIntegerOperation(Opcode opcode, unsigned slots);
  void compileShift(Opcode opcode, unsigned slots);
  void compileDivision(bool wantsRemainder, unsigned slots);
  void divideByConstant(int64_t divisor, bool wantsRemainder, unsigned slots);
  void compileFloatOperation(Opcode opcode, unsigned slots);
  void compileNegation(BasicType type);
  void changeSignBit(unsigned slots, bool clears);
  void compileConversion(Opcode opcode);
  void convertToInteger(unsigned fromSlots, unsigned toSlots);
  void narrowTop(BasicType type);

  // CompileMemory.cpp
  Reg64 nonNullAt(size_t depth);
  void checkInitialized(const Class& type);
  void loadValue(const Xbyak::RegExp& address, BasicType type, std::optional<Reg64> reusable);
  void prepareStore(BasicType type);
  void storeValue(const Xbyak::RegExp& address, BasicType type, bool isVolatile);
  void orderStoresBeforeLoads();
  void markCard(const Xbyak::RegExp& address);
  void compileFieldAccess(const Instruction& instruction);
  Xbyak::RegExp checkElement(size_t arrayDepth, BasicType type);
  void compileElementLoad(BasicType type);
  void compileElementStore(BasicType type);
  void checkElementType();
  void compileArrayLength();

  // CompileObjects.cpp
  void compileNew();
  void compileNewArray();
  void compileNewMultiArray();
  void callRuntime(const runtime::SlowPath& path);
  void claimMemory(const Reg64& object, const Class& type, Label slow);
  void testSubtype(const Reg64& object, const Class& type);
  void compileTypeTest(bool isCast);
  void compileMonitor(bool enters);
  void enterMonitor(const Reg64& object, llvm::function_ref<Label()> failure);
  void exitMonitor(const Reg64& object);
  void changeLock(const Reg64& object, uint32_t from, uint32_t to);
  void callMonitorHelper(const runtime::SlowPath& helper, const Reg64& object);

  // CompileCalls.cpp
  void compileCall();
  bool replaceCall(Method& target, bool dispatches);
  bool mayInline(const Method& callee) const;
  bool tryInline(Method& callee);
  void selectInterfaceMethod(const runtime::ResolvedCall& call, const Reg64& receiver);
  void passArguments(const Method& target, size_t first);
  void pushResult(BasicType type);
  /// Calls a function that cannot collect or throw, with the thread and the operands on top, which stay there.
  void callLeaf(const runtime::SlowPath& leaf, std::span<const BasicType> types);
  /// Ends an inlined method's path at an instruction that needs a frame of its own. False outside an inlined method.
  bool refuseInInlinedMethod();

  // CompileIntrinsics.cpp
  bool compileIntrinsic(const runtime::Intrinsic& intrinsic, const Method& target);
  bool compileMath(const runtime::Intrinsic& intrinsic, const Method& target);
  void compileRawAccess(const runtime::Intrinsic& intrinsic, const Method& target);

  runtime::Engine& engine_;
  const Flags& flags_;
  const runtime::Intrinsics& intrinsics_;
  const Routines& routines_;
  const int tier_;
  Compilation result_;

  Scope root_;
  Scope* scope_ = &root_;
  bool isReachable_ = true;
  /// The inlining under way has failed, or at the root, the code has outgrown the scratch buffer.
  bool isAbandoned_ = false;
  /// Of the outermost inlined call: the height of the stack there, and whether its code has had an effect yet.
  size_t inlinedCallHeight_ = 0;
  bool hasEffect_ = false;

  struct Exit {
    const runtime::Position* position = nullptr;
    ExitKind kind = {};
    llvm::SmallVector<Operand, 10> operands;
    Label label = {};
  };
  Exit latestExit_;
  std::array<std::optional<Label>, runtime::kExitKindCount> exitTails_;
  struct RawAccess {
    size_t start = 0;
    size_t end = 0;
    Label exit = {};
  };
  std::vector<RawAccess> rawAccesses_;
  /// The ends of the instructions that need the frame's size.
  llvm::SmallVector<size_t> frameSizeUses_;
};

} // namespace hunch::baseline
