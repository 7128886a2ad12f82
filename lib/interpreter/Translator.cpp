#include "bytecode/ClassFile.h"
#include "heap/metadata/MetadataArena.h"
#include "interpreter/Handlers.h"
#include "interpreter/Transitions.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/NumberConstant.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/CodeCache.h"

namespace hunch::interpreter {

namespace {

using bytecode::Instruction;

/// Turns a method's bytecode into cells.
class Translator {
public:
  explicit Translator(MethodVersion& version)
      : method_(*version.method), arena_(version.metadata()), code_(version.code().bytes),
        pool_(method_.revision->file->pool), profile_(profile::MethodProfile::of(version)), indexAt_(code_.size()) {}

  Cell* translate() {
    std::vector<Instruction> instructions;
    instructions.reserve(code_.size());
    for (uint32_t bci = 0; bci < code_.size(); bci = instructions.back().next()) {
      indexAt_[bci] = instructions.size();
      instructions.push_back(bytecode::decode(code_, bci));
    }
    Cell* prologue = arena_.allocateArray<Cell>(instructions.size() + 1).data();
    prologue->handler = prologueHandlerFor(method_);
    prologue->local = {slotOf(method_.code()->maxLocals), static_cast<int32_t>(instructions.size())};
    cells_ = {prologue + 1, instructions.size()};

    for (size_t i = 0; i < cells_.size(); ++i) fill(cells_[i], instructions[i]);
    for (size_t i = 0; i + 1 < cells_.size(); ++i)
      if (Handler fused = fusedHandlerFor(cells_[i].handler, cells_[i + 1].handler)) cells_[i].handler = fused;
    return prologue;
  }

private:
  static int32_t slotOf(int32_t index) { return -1 - index; }
  Cell* cellAt(uint32_t bci) const { return &cells_[indexAt_[bci]]; }

  void fill(Cell& cell, const Instruction& instruction) {
    cell.bci = instruction.bci;
    if (const std::optional<Constant> constant = constantOf(instruction)) {
      cell.number = constant->value.asLong();
      cell.handler = constantHandlerFor(constant->slots);
      return;
    }
    const Opcode opcode = instruction.opcode;
    cell.handler = handlerFor(instruction);
    if (bytecode::readsLocal(opcode) || bytecode::writesLocal(opcode)) {
      cell.local = {slotOf(instruction.operand), instruction.operand2};
      return;
    }
    if (opcode >= Opcode::Iastore && opcode <= Opcode::Sastore && !method_.holder->loader->isBoot())
      cell.handler = storeWatchedElement;
    if (profile::hasCounters(opcode) && !(method_.dispatchLoops && profile_.isKeptByPosition(instruction.bci)))
      cell.profileOffset = profile_.offsetAt(instruction.bci);
    if (bytecode::isBranch(opcode)) cell.target = cellAt(instruction.operand);
    if (bytecode::isSwitch(opcode)) cell.cases = translateSwitch(instruction);
    // Baseline code calls the runtime for these, and the interpreter may take the frame over during that call.
    if (opcode == Opcode::New || opcode == Opcode::Newarray || opcode == Opcode::Anewarray ||
        opcode == Opcode::Multianewarray)
      cell.resultSlots = 1;
    if (bytecode::isInvoke(opcode)) {
      const std::string_view descriptor = pool_.descriptorOf(instruction.operand);
      const bool hasReceiver = opcode != Opcode::Invokestatic && opcode != Opcode::Invokedynamic;
      cell.argumentSlots = bytecode::parameterSlotsOf(descriptor) + (hasReceiver ? 1 : 0);
      cell.resultSlots = bytecode::slotCount(bytecode::basicTypeOf(bytecode::resultDescriptorOf(descriptor)));
    }
  }

  struct Constant {
    Value value;
    unsigned slots;
  };

  std::optional<Constant> constantOf(const Instruction& instruction) const {
    const std::optional<runtime::NumberConstant> number = runtime::numberConstantOf(instruction, pool_);
    if (number) return Constant{number->value, bytecode::slotCount(number->type)};
    if (instruction.opcode == Opcode::AconstNull) return Constant{nullptr, 1};
    return std::nullopt;
  }

  Handler handlerFor(const Instruction& instruction) const {
    const Opcode opcode = instruction.opcode;
    for (const auto family :
         {stackHandlerFor, fieldHandlerFor, arithmeticHandlerFor, arrayHandlerFor, objectHandlerFor})
      if (Handler handler = family(opcode)) return handler;
    if (Handler handler = callHandlerFor(opcode, method_)) return handler;
    Handler handler = branchHandlerFor(opcode, static_cast<uint32_t>(instruction.operand) <= instruction.bci);
    HUNCH_CHECK(handler, "the interpreter has no handler for " + std::string(bytecode::mnemonicOf(opcode)));
    return handler;
  }

  const SwitchTargets* translateSwitch(const Instruction& instruction) {
    const bytecode::SwitchTable table(code_, instruction.bci);
    Cell** targets = arena_.allocateArray<Cell*>(table.size() + 1).data();
    Cell** next = targets;
    bytecode::forEachTarget(code_, instruction, [&](uint32_t target) { *next++ = cellAt(target); });
    return arena_.create<SwitchTargets>(table, targets);
  }

  Method& method_;
  heap::MetadataArena& arena_;
  std::span<const uint8_t> code_;
  const bytecode::ConstantPool& pool_;
  profile::MethodProfile& profile_;
  std::vector<uint32_t> indexAt_;
  std::span<Cell> cells_;
};

Cell* translate(MethodVersion& version) {
  if (version.body) return Translator(version).translate();
  const Method& method = *version.method;
  // A method with no code has a second cell, which returns what a forwarded call left.
  Cell* cells = version.metadata().allocateArray<Cell>(2).data();
  cells[0].handler = prologueHandlerFor(method);
  cells[0].resultSlots = bytecode::slotCount(method.resultType);
  cells[1].handler = callHandlerFor(Opcode::Areturn, method);
  return cells;
}

HUNCH_HANDLER(translateAndStart) {
  if (!runtime::ensureMetadataRoom(enterVm(pc, frame, thread))) {
    frame = static_cast<Frame*>(const_cast<void*>(thread->engine().codeCache().stubs().throwToCaller));
    HUNCH_GOTO(replaceFrame);
  }
  pc = cellsOf(*frame->version);
  HUNCH_DISPATCH();
}

constexpr Cell kUntranslatedStart = {{0}, 0, 0, 0, translateAndStart, {}};

} // namespace

const Cell& untranslatedStart() { return kUntranslatedStart; }

Cell* cellsOf(MethodVersion& version) {
  const runtime::Position* start = version.interpreterStart.load(std::memory_order_acquire);
  if (start == &kUntranslatedStart) {
    if (version.body) profile::MethodProfile::of(version); // The prologue counts on it.
    const Cell* translated = &version == &version.method->main ? translate(version) : cellsOf(version.method->main);
    if (version.interpreterStart.compare_exchange_strong(start, translated)) start = translated;
  }
  return const_cast<Cell*>(static_cast<const Cell*>(start));
}

} // namespace hunch::interpreter
