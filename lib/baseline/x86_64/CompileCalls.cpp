#include "baseline/MethodShape.h"
#include "baseline/x86_64/MethodCompiler.h"
#include "bytecode/ClassFile.h"
#include "profile/MethodProfile.h"
#include "runtime/Intrinsics.h"
#include "support/Flags.h"

namespace hunch::baseline {

namespace {

using runtime::Dispatch;
using runtime::ResolvedCall;

constexpr unsigned kDeepestInlining = 4;
constexpr unsigned kMostInlinedLocals = 8;

} // namespace

bool MethodCompiler::refuseInInlinedMethod() {
  if (!isInlining()) return false;
  if (leadsToThrow(scope_->method, instruction().bci))
    exitAlways(ExitKind::Rare);
  else
    isAbandoned_ = true;
  return true;
}

void MethodCompiler::compileCall() {
  const ResolvedCall* call = runtime::peekCall(scope_->method, instruction().bci);
  if (!call) return exitAlways(ExitKind::Unlinked);
  const Opcode opcode = instruction().opcode;
  const bool hasReceiver = opcode != Opcode::Invokestatic && opcode != Opcode::Invokedynamic;
  Method& target = *call->method;
  const size_t first = height() - target.argumentSlots + (call->appendix ? 1 : 0);

  if (call->dispatch == Dispatch::Static) checkInitialized(*target.holder);
  const Reg64 receiver = hasReceiver ? nonNullAt(height() - first) : rax;
  if (hasReceiver && opcode != Opcode::Invokespecial)
    recordType(receiver);
  else
    count();
  const bool dispatches = call->dispatches() && target.tableIndex >= 0;
  const bool usesInterfaceTable = dispatches && target.holder->isInterface();
  if (call->requiredInterface && !usesInterfaceTable) {
    testSubtype(receiver, *call->requiredInterface);
    exitIf(Condition::NotEqual);
  }
  if (!usesInterfaceTable && !call->appendix && replaceCall(target, dispatches)) return;
  if (refuseInInlinedMethod()) return;

  if (usesInterfaceTable) {
    selectInterfaceMethod(*call, generalAt(height() - first));
  } else if (dispatches) {
    mov(eax, classIn(generalAt(height() - first)));
    mov(rax, qword[rax + sizeof(Class) + (target.tableIndex * sizeof(Method*))]);
  }
  const bool isSelected = selectForContext(dispatches ? nullptr : &target) || dispatches;
  if (call->appendix) {
    const Reg64 appendix = newGeneral();
    mov(appendix, reinterpret_cast<uintptr_t>(call->appendix.address()));
    mov(appendix, qword[appendix]);
    pushRegister(appendix);
  }
  saveStack(first);
  passArguments(target, first);
  if (call->appendix) drop(1);
  isSelected ? mov(r12, rax) : mov(r12d, addressOf(&target));
  CodeGenerator::call(qword[r12 + offsetof(MethodVersion, compiledEntry)]);
  recordCall(first);
  drop(height() - first);
  state_.forgetRegisters(kAllRegisters);
  // The target of a signature-polymorphic call has erased types.
  const std::string_view descriptor = root_.method.holder->file->pool.descriptorOf(instruction().operand);
  pushResult(bytecode::basicTypeOf(bytecode::resultDescriptorOf(descriptor)));
}

/// Leaves the method in rax. The inline cache is one word, with a class in its lower half and its method in the upper,
/// so that no thread sees half of an update. It is filled once: a call that sees many classes would only fight over it.
void MethodCompiler::selectInterfaceMethod(const ResolvedCall& call, const Reg64& receiver) {
  const Label cache = newLabel();
  {
    const InSection data(*this, Section::Exits);
    while (getSize() % sizeof(uint64_t) != 0) int3();
    bind(cache);
    dq(0);
  }
  const Label done = newLabel();
  loadAddress(rcx, cache);
  mov(rax, qword[rcx]);
  cmp(eax, classIn(receiver));
  jump(Condition::NotEqual, outOfLine(done, [&] {
         const Class& holder = *call.method->holder;
         if (call.requiredInterface && call.requiredInterface != &holder) {
           testSubtype(receiver, *call.requiredInterface);
           exitIf(Condition::NotEqual);
         }
         testSubtype(receiver, holder);
         exitIf(Condition::NotEqual);
         mov(rax, qword[rdx + offsetof(runtime::InterfaceEntry, methods)]);
         mov(rax, qword[rax + (call.method->tableIndex * sizeof(Method*))]);
         loadAddress(rcx, cache);
         cmp(qword[rcx], 0);
         jump(Condition::NotEqual, done);
         mov(edx, classIn(receiver));
         shl(rax, 32);
         or_(rdx, rax);
         mov(qword[rcx], rdx);
         shr(rax, 32);
       }));
  shr(rax, 32);
  bind(done);
}

/// Moves the operands from index `first` on to where MethodVersion::compiledEntry takes them. Keeps rax.
void MethodCompiler::passArguments(const Method& target, size_t first) {
  const auto indexOf = [&](size_t argument) { return first + target.slotOfArgument[argument]; };
  for (size_t i = runtime::kRegisterArguments; i < target.argumentCount; ++i) {
    loadOperand(registerOf(rdx), indexOf(i));
    mov(threadField(offsetof(ThreadRegisters, compiledArguments) + (i * sizeof(runtime::Value))), rdx);
  }
  struct Move {
    Register target;
    Register source;
  };
  const size_t inRegisters = std::min<size_t>(target.argumentCount, runtime::kRegisterArguments);
  llvm::SmallVector<Move, runtime::kRegisterArguments> moves;
  for (size_t i = 0; i < inRegisters; ++i)
    if (const Operand& operand = state_.stack[indexOf(i)]; operand.isInRegister())
      moves.push_back({kArgumentRegisters[i], operand.reg});
  while (!moves.empty()) {
    auto* ready = std::ranges::find_if(moves, [&](const Move& move) {
      return move.target == move.source || std::ranges::find(moves, move.target, &Move::source) == moves.end();
    });
    if (ready == moves.end()) {
      // Only cycles are left. Setting one value aside opens its cycle.
      const Register blocked = moves.front().target;
      moveRegister(registerOf(xmm0), blocked);
      for (Move& move : moves)
        if (move.source == blocked) move.source = registerOf(xmm0);
      continue;
    }
    moveRegister(ready->target, ready->source);
    moves.erase(ready);
  }
  for (size_t i = 0; i < inRegisters; ++i)
    if (!state_.stack[indexOf(i)].isInRegister()) loadOperand(kArgumentRegisters[i], indexOf(i));
}

/// Pushes the bits in rax.
void MethodCompiler::pushResult(BasicType type) {
  if (type == BasicType::Void) return;
  unpinAll();
  const Register result = registersFor(type) == kVectorRegisters ? registerOf(newVector()) : registerOf(newGeneral());
  moveRegister(result, registerOf(rax));
  pushOperand(Operand::in(result), slotCount(type));
}

void MethodCompiler::callLeaf(const runtime::SlowPath& leaf, std::span<const BasicType> types) {
  // It may take long, and returns do not poll. The interpreter does, when it makes the call.
  if (leaf.effects != runtime::SlowPath::Effects::Pure && !(isInlining() && hasEffect_)) {
    cmp(threadField(offsetof(ThreadRegisters, pollLimit)), 0);
    exitIf(Condition::Less);
  }
  saveStack(height());
  state_.forgetRegisters(~kKeptByNativeCalls);
  size_t index = height();
  for (const BasicType type : types) index -= slotCount(type);
  const Reg64 generals[] = {rsi, rdx, rcx, r8, r9, rax}; // The last goes on the stack.
  const auto isGeneral = [](BasicType type) { return registersFor(type) == kGeneralRegisters; };
  const bool usesStack = std::ranges::count_if(types, isGeneral) == std::ssize(generals);
  // Vectors go first, since loading a constant into one takes rdx.
  for (const RegisterSet kind : {kVectorRegisters, kGeneralRegisters}) {
    size_t used = 0;
    for (size_t next = index; const BasicType type : types) {
      if (registersFor(type) == kind)
        loadOperand(kind == kVectorRegisters ? kFirstVector + used++ : registerOf(generals[used++]), next);
      next += slotCount(type);
    }
  }
  constexpr int kAlignedSlot = 16;
  if (usesStack) {
    sub(rsp, kAlignedSlot);
    mov(qword[rsp], rax);
  }
  mov(rdi, threadField(offsetof(ThreadRegisters, self)));
  mov(rax, reinterpret_cast<uintptr_t>(leaf.function));
  call(rax);
  if (usesStack) add(rsp, kAlignedSlot);
  unpinAll();
}

/// Tries an intrinsic, and then inlining. If that fails, there is no trace of it.
bool MethodCompiler::replaceCall(Method& target, bool dispatches) {
  if (tier_ == 3 && target.sharing == runtime::Sharing::Observed) return false;
  if (dispatches && (!flags_.UseCHA || !flags_.Speculate || !target.hasOneTarget.holds())) return false;
  const runtime::Intrinsic* intrinsic = intrinsics_.find(target);
  if (intrinsic && intrinsic->forbidsInlining()) return false;
  if (intrinsic && !flags_.UseIntrinsics && !intrinsic->isRequired()) intrinsic = nullptr;
  if (!intrinsic && !mayInline(target)) return false;

  const Checkpoint start = checkpoint();
  const FrameState before = state_;
  const bool hadEffect = hasEffect_;
  const bool wasAbandoned = isAbandoned_;
  const size_t inlinedBefore = result_.inlined.size();
  const size_t accessesBefore = rawAccesses_.size();
  const size_t heightBefore = greatestHeight_;
  if (dispatches) {
    // A check in place of an assumption, so that nothing ever has to invalidate baseline code.
    cmp(byte[at(&target.hasOneTarget)], 0);
    exitIf(Condition::NotEqual, ExitKind::Unlinked);
  }
  const bool isReplaced =
      (intrinsic && compileIntrinsic(*intrinsic, target)) || (mayInline(target) && tryInline(target));
  if (isReplaced && !isAbandoned_) return true;
  rollBack(start);
  latestExit_.position = nullptr;
  state_ = before;
  hasEffect_ = hadEffect;
  isAbandoned_ = wasAbandoned;
  isReachable_ = true;
  result_.inlined.resize(inlinedBefore);
  rawAccesses_.resize(accessesBefore);
  greatestHeight_ = heightBefore;
  unpinAll();
  return false;
}

bool MethodCompiler::mayInline(const Method& callee) const {
  if (!flags_.Inline || !callee.code() || scope_->depth >= kDeepestInlining) return false;
  if (callee.code()->bytes.size() > static_cast<size_t>(flags_.C1MaxInlineSize) >> (scope_->depth / 2)) return false;
  if (!callee.code()->handlers.empty() || callee.flags.isSynchronized() || callee.forbidsInline) return false;
  if (callee.code()->maxLocals > callee.argumentSlots + kMostInlinedLocals) return false;
  if (callee.holder->state < runtime::ClassState::Linked) return false;
  return !flags_.CompileCommand.forbidsInline(callee.holder->name, callee.name, callee.descriptor);
}

bool MethodCompiler::tryInline(Method& callee) {
  Scope inlined(callee.main);
  // An exit needs the arguments as they were.
  if (inlined.hasLoop || inlined.firstWrittenLocal < callee.argumentSlots) return false;
  if (!isInlining()) {
    inlinedCallHeight_ = height();
    hasEffect_ = false;
  }
  result_.inlined.push_back({{&scope_->version, instruction().bci}, &callee, scope_->depth});
  if (tier_ == 3) inc(qword[at(&inlined.profile.invocations.count)]);
  inlined.depth = scope_->depth + 1;
  inlined.firstLocal = height() - callee.argumentSlots;
  inlined.firstOperand = inlined.firstLocal + callee.code()->maxLocals;
  while (height() < inlined.firstOperand) pushOperand(Operand::nothing());

  Scope* const caller = std::exchange(scope_, &inlined);
  compileScope();
  // A method that never returns here would cost an exit at each call.
  const bool isDone = !isAbandoned_ && inlined.continuation.state;
  if (isDone) {
    unpinAll();
    enterBlock(inlined.continuation);
  }
  scope_ = caller;
  return isDone;
}

} // namespace hunch::baseline
