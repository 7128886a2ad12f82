#include "draft/x86_64/Operands.h"

#include "runtime/code/CompiledCode.h"

namespace hunch::draft {

using namespace ir;
using Convention = CallForm::Convention;
using enum Register;

namespace {

constexpr Register kNativeArguments[] = {Rdi, Rsi, Rdx, Rcx, R8, R9};
constexpr size_t kNativeVectorArguments = 8;
constexpr RegisterSet kKeptByNative = setOf(Rbx, R12, R13, R14, R15);
/// No convention passes an argument in it.
constexpr Register kTarget = Rax;

Convention conventionOf(const Node& call) {
  return call.is(Op::TailCall) ? Convention::Guest : call.as<CallForm>().convention;
}

/// The register of each argument, as far as there are any.
llvm::SmallVector<Register> argumentRegistersOf(const Node& call) {
  llvm::ArrayRef<Register> general =
      conventionOf(call) == Convention::Guest ? llvm::ArrayRef(kGuestArguments) : kNativeArguments;
  unsigned vectors = 0;
  llvm::SmallVector<Register> chosen;
  for (const Node* argument : llvm::drop_begin(call.inputs)) {
    const bool takesVector = isFloatingPoint(argument->result);
    if (takesVector ? vectors == kNativeVectorArguments : general.empty()) break;
    chosen.push_back(takesVector ? static_cast<Register>(indexOf(Xmm0) + vectors++) : general.consume_front());
  }
  return chosen;
}

RegisterSet overwrittenBy(const Node& call) {
  if (conventionOf(call) == Convention::Native) return ~kKeptByNative;
  if (conventionOf(call) != Convention::Runtime) return ~RegisterSet{0};
  RegisterSet overwritten = setOf(Rax);
  for (const Register reg : argumentRegistersOf(call)) overwritten |= setOf(reg);
  return overwritten;
}

bool isNear(const Node& target) {
  return target.is(Op::Symbol) && target.as<Symbol>().range() == Symbol::Range::CodeCache;
}

/// Also puts the target into kTarget, unless the call can name it.
void passArguments(Unit& unit, const Node& call) {
  Moves moves;
  const llvm::SmallVector<Register> targets = argumentRegistersOf(call);
  for (const auto [reg, argument] : llvm::zip(targets, llvm::drop_begin(call.inputs)))
    moves.push_back({Home::of(reg), unit.registers.homeOf(*argument)});
  if (const Node& target = *call.inputs[0];
      !unit.selection.isFolded(target) && (call.is(Op::TailCall) || !isNear(target)))
    moves.push_back({Home::of(kTarget), unit.registers.homeOf(target)});
  emitAtOnce(unit.masm, std::move(moves));
}

void callTarget(Unit& unit, const Node& target) {
  if (unit.selection.isFolded(target))
    return unit.masm.call(Xbyak::util::qword[quad(kGuestArguments[0]) + target.as<Access>().place.offset]);
  if (isNear(target)) return unit.masm.callOutside(reinterpret_cast<const void*>(target.as<Symbol>().address()));
  unit.masm.call(quad(kTarget));
}

runtime::StackSlot toStackSlot(Home slot) { return {static_cast<int32_t>(slot.number), true}; }

runtime::Location locationOf(Home home) {
  constexpr uint8_t kDwarfNumbers[] = {0, 2, 1, 3, 7, 6, 4, 5};
  runtime::Location location{.kind = runtime::Location::Kind::Register, .bytes = sizeof(uint64_t)};
  if (home.kind == Home::Kind::Slot) {
    location.kind = runtime::Location::Kind::Stack;
    location.slot = toStackSlot(home);
  } else {
    // DWARF has the return address between the two kinds.
    const unsigned index = indexOf(home.reg());
    location.index = index < std::size(kDwarfNumbers) ? kDwarfNumbers[index] : index + (isVector(home.reg()) ? 1 : 0);
  }
  return location;
}

/// The slots of the references that the code or its state needs after a call.
llvm::SmallVector<runtime::StackSlot, 32> findReferences(Registers& registers, llvm::ArrayRef<const Node*> state) {
  llvm::SmallVector<runtime::StackSlot, 32> references;
  for (const Node* value : registers.assignment().saved) {
    if (!registers.outlives(*value) && !llvm::is_contained(state, value)) continue;
    HUNCH_CHECK(value->result != Type::Compressed && !value->is(Op::Locate),
                "the collector cannot follow a value of a draft");
    if (value->result == Type::Ref) references.push_back(toStackSlot(registers.slotOf(*value)));
  }
  return references;
}

/// Follows the call at once. Its address is a position in the assembler for now.
void addStackMap(Unit& unit, const Instruction& instruction) {
  Registers& registers = unit.registers;
  const bool isTrap = conventionOf(*instruction.node) == Convention::Trap;
  const llvm::ArrayRef<const Node*> state = unit.selection.keptBy(instruction);
  llvm::SmallVector<runtime::Location, 32> operands;
  for (const Node* value : state)
    operands.push_back(locationOf(isTrap ? registers.homeOf(*value) : registers.slotOf(*value)));
  runtime::StackMap& map =
      unit.code.stackMaps.emplace_back(unit.masm.getSize(), instruction.state, unit.code.keep(operands));
  if (!isTrap) map.references = unit.code.keep(findReferences(registers, state));
}

/// Returns the registers that are of no use after the call. The collector finds a reference only in the frame.
RegisterSet saveAroundCall(Unit& unit, const Instruction& instruction) {
  Registers& registers = unit.registers;
  const Node& call = *instruction.node;
  for (const Node* value : unit.selection.keptBy(instruction)) registers.save(*value);
  RegisterSet lost = overwrittenBy(call);
  for (const auto [index, value] : llvm::enumerate(registers.assignment().owners)) {
    const RegisterSet reg = setOf(static_cast<Register>(index));
    if (value && call.state && (value->result == Type::Ref || value->result == Type::Compressed)) lost |= reg;
    if (value && (lost & reg) != 0 && registers.outlives(*value)) registers.save(*value);
  }
  return lost;
}

void leaveFrame(Unit& unit, const Node& node) {
  unit.masm.leave();
  if (unit.graph.wantsCodeMap) unit.masm.startRange(node.origin, false);
}

} // namespace

bool canEmitCall(const Node& node) { return argumentRegistersOf(node).size() + 1 == node.inputs.size(); }

void emitCall(Unit& unit, const Instruction& instruction) {
  const Node& call = *instruction.node;
  // A trap's stub reads the state from wherever it is.
  const RegisterSet lost = conventionOf(call) == Convention::Trap ? 0 : saveAroundCall(unit, instruction);
  passArguments(unit, call);
  callTarget(unit, *call.inputs[0]);
  if (call.state) addStackMap(unit, instruction);
  unit.registers.release(lost);
  unit.registers.defineIn(isFloatingPoint(call.result) ? Xmm0 : Rax);
  // The callee may leave anything in the upper half.
  if (call.result == Type::Int) unit.masm.mov(half(Rax), half(Rax));
}

void emitTailCall(Unit& unit, const Node& node) {
  passArguments(unit, node);
  leaveFrame(unit, node);
  unit.masm.jmp(quad(kTarget));
}

void emitReturn(Unit& unit, const Node& node) {
  if (!node.inputs.empty()) emitMove(unit.masm, Home::of(Rax), unit.registers.homeOf(*node.inputs[0]));
  leaveFrame(unit, node);
  unit.masm.ret();
}

} // namespace hunch::draft
