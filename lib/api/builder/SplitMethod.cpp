#include "api/builder/SplitMethod.h"

#include "api/Text.h"
#include "api/builder/ChooseCuts.h"
#include "api/builder/PackedLocals.h"
#include "bytecode/Descriptor.h"
#include "bytecode/flow/StackDepths.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace hunch::api {

namespace {

using bytecode::Instruction;
using enum bytecode::Opcode;

/// A part takes the two arrays, then the number of the entry.
constexpr int32_t kEntryLocal = 2;
constexpr int32_t kFirstOwnLocal = 3;

/// What the parts of one method share.
struct Plan {
  /// A place where another part may have a part start: at a jump's target, or in a handler.
  struct Entry {
    uint32_t bci;
    std::string caught; ///< The class of the exception, for a handler.

    auto operator<=>(const Entry&) const = default;
  };

  Plan(const MethodState& method, const bytecode::Code& code, bytecode::ClassDraft& type);

  size_t partAt(uint32_t bci) const { return std::ranges::upper_bound(cuts, bci) - cuts.begin() - 1; }
  uint32_t endOf(size_t part) const { return part + 1 < cuts.size() ? cuts[part + 1] : code.bytes.size(); }
  std::string nameOf(size_t part) const { return bytecode::nameOfPart(method.declaration.name, firstNumber + part); }
  Entry entryOf(const bytecode::ExceptionHandler& handler) const {
    return {handler.handler,
            std::string(handler.catchType == 0 ? "java/lang/Throwable" : pool.className(handler.catchType))};
  }
  /// The element of the Object[] in which an exception travels.
  uint32_t exceptionIndex() const { return method.nextSlot; }

  void callPart(bytecode::CodeBuilder& from, size_t part) const;
  void add(bytecode::MemberDraft declaration, bytecode::CodeBuilder& body) const;

  const MethodState& method;
  const bytecode::Code& code;
  bytecode::ClassDraft& type;
  const std::string descriptor = "([Ljava/lang/Object;[JI)" + toGuestText(method.ref.result.descriptor());
  /// Keeps the parts of overloads apart.
  const size_t firstNumber = type.methods.size();
  std::vector<uint8_t> poolBytes;
  bytecode::ConstantPool pool;
  std::vector<Instruction> instructions;
  std::vector<uint32_t> cuts;
  std::vector<std::map<Entry, uint32_t>> entries; ///< By part, each with its number.

private:
  void addEntry(const Entry& entry) {
    auto& known = entries[partAt(entry.bci)];
    known.try_emplace(entry, known.size());
  }
};

Plan::Plan(const MethodState& method, const bytecode::Code& code, bytecode::ClassDraft& type)
    : method(method), code(code), type(type) {
  Expected<bytecode::ConstantPool> written = type.pool.write(poolBytes);
  Expected<std::vector<Instruction>> decoded = written ? bytecode::decodeAll(code.bytes) : written.error();
  if (!decoded) method.fail(decoded.error().message);
  if (type.flags.isInterface()) method.fail("a method of an interface can have at most 65535 bytes of code");
  pool = *std::move(written);
  instructions = *std::move(decoded);

  // An object cannot go into an array before its superclass's constructor has run, so that call stays in the method.
  if (method.ref.name == "<init>") {
    if (instructions[0].opcode != Aload || instructions[1].opcode != Invokespecial)
      method.fail("a constructor of more than 65535 bytes must start by calling one that has no parameters");
    instructions.erase(instructions.begin(), instructions.begin() + 2);
  }
  cuts = chooseCuts(code, instructions, bytecode::findStackDepths(code, pool));

  entries.resize(cuts.size());
  for (const uint32_t start : cuts) addEntry({start});
  for (const Instruction& instruction : instructions)
    bytecode::forEachTarget(code.bytes, instruction, [&](uint32_t target) {
      if (partAt(target) != partAt(instruction.bci)) addEntry({target});
    });
  for (const bytecode::ExceptionHandler& handler : code.handlers)
    if (partAt(std::max(handler.start, cuts.front())) != partAt(handler.handler) ||
        partAt(handler.end - 1) != partAt(handler.handler))
      addEntry(entryOf(handler));
}

/// The arguments are on the stack.
void Plan::callPart(bytecode::CodeBuilder& from, size_t part) const {
  from.emit(Invokestatic, type.pool.memberRef(bytecode::ConstantTag::Methodref, type.name, nameOf(part), descriptor));
  from.emit(method.ref.result == Type::Void ? Return : opcodeFor(Ireturn, method.ref.result.descriptor()));
}

void Plan::add(bytecode::MemberDraft declaration, bytecode::CodeBuilder& body) const {
  Expected<bytecode::Code> finished = body.finish();
  if (!finished)
    method.fail("it is too long, and can be split only where its stack is empty. In one part, " +
                finished.error().message);
  type.methods.push_back({std::move(declaration), *std::move(finished)});
}

class PartWriter {
public:
  PartWriter(const Plan& plan, size_t part)
      : plan_(plan), part_(part), start_(plan.cuts[part]), end_(plan.endOf(part)),
        own_(std::ranges::lower_bound(plan.instructions, start_, {}, &Instruction::bci),
             std::ranges::lower_bound(plan.instructions, end_, {}, &Instruction::bci)),
        locals_(code_, plan.type.pool, 0, kFirstOwnLocal) {}

  void write() {
    writeEntries();
    writeStretch();
    writeHandlers();
    writeExits();
    plan_.add(declareMember(plan_.type.pool, plan_.nameOf(part_), plan_.descriptor, Static | Private | TailCalls, {}),
              code_);
  }

private:
  using Entry = Plan::Entry;

  bytecode::Label labelIn(auto& labels, const auto& key) {
    const auto [found, isNew] = labels.try_emplace(key);
    return isNew ? found->second = code_.newLabel() : found->second;
  }

  bytecode::Label labelAt(uint32_t bci) { return labelIn(places_, bci); }
  bytecode::Label wayTo(const Entry& entry) {
    return entry.bci >= start_ && entry.bci < end_ ? labelAt(entry.bci) : labelIn(exits_, entry);
  }

  void forEachLocal(bool isWrittenOnly, auto visit) const {
    std::set<uint32_t> slots;
    for (const Instruction& each : own_)
      if (bytecode::writesLocal(each.opcode) || (!isWrittenOnly && bytecode::readsLocal(each.opcode)))
        slots.insert(each.operand);
    for (const uint32_t slot : slots) {
      const auto found = std::ranges::lower_bound(plan_.method.variables, slot, {}, &MethodState::Variable::slot);
      if (found == plan_.method.variables.end() || found->slot != slot)
        plan_.method.fail(
            fmt::format("it is too long, and cannot be split, since the local {} was not declared", slot));
      visit(*found);
    }
  }

  void writeEntries() {
    forEachLocal(false, [&](const MethodState::Variable& variable) { locals_.unpack(variable); });
    std::vector<bytecode::SwitchCase> cases;
    std::map<Entry, bytecode::Label> handlers;
    for (const auto& [entry, number] : plan_.entries[part_])
      cases.push_back(
          {static_cast<int32_t>(number), entry.caught.empty() ? labelAt(entry.bci) : labelIn(handlers, entry)});
    code_.emit(Iload, kEntryLocal);
    code_.emitSwitch(Tableswitch, std::move(cases), labelAt(start_));
    for (const auto& [entry, label] : handlers) {
      code_.bind(label);
      locals_.loadReference(plan_.exceptionIndex(), entry.caught);
      code_.branch(Goto, labelAt(entry.bci));
    }
  }

  void writeStretch() {
    // The builder has listed the lines in the order of the code.
    const auto& lines = plan_.code.lines;
    auto line = std::ranges::upper_bound(lines, start_, {}, &bytecode::LineNumber::start);
    if (line != lines.begin()) --line;
    for (const Instruction& instruction : own_) {
      code_.bind(labelAt(instruction.bci));
      for (; line != lines.end() && line->start <= instruction.bci; ++line) code_.setLine(line->line, line->column);
      copy(instruction);
    }
    code_.bind(labelAt(end_));
    if (end_ < plan_.code.bytes.size()) code_.branch(Goto, wayTo({end_}));
  }

  void copy(const Instruction& instruction) {
    const bytecode::Opcode opcode = instruction.opcode;
    if (bytecode::isBranch(opcode)) return code_.branch(opcode, wayTo({static_cast<uint32_t>(instruction.operand)}));
    if (bytecode::isSwitch(opcode)) {
      const bytecode::SwitchTable table(plan_.code.bytes, instruction.bci);
      std::vector<bytecode::SwitchCase> cases;
      cases.reserve(table.size());
      for (uint32_t i = 0; i < table.size(); ++i) cases.push_back({table.key(i), wayTo({table.target(i)})});
      return code_.emitSwitch(opcode, std::move(cases), wayTo({table.defaultTarget()}));
    }
    // The author's own calls are tail calls only if the author has said so.
    const bool keepsFrames = (plan_.method.modifiers & TailCalls) == 0;
    if (bytecode::isReturn(opcode) && keepsFrames) code_.emit(Nop);
    const bool namesLocal = bytecode::readsLocal(opcode) || bytecode::writesLocal(opcode);
    const bool isWideConstant = bytecode::Opcode{plan_.code.bytes[instruction.bci]} == Ldc2W;
    code_.emit(isWideConstant ? Ldc2W : opcode, instruction.operand + (namesLocal ? kFirstOwnLocal : 0),
               instruction.operand2);
  }

  void writeHandlers() {
    for (const bytecode::ExceptionHandler& handler : plan_.code.handlers)
      if (handler.start < end_ && handler.end > start_)
        code_.addHandler(labelAt(std::max(handler.start, start_)), labelAt(std::min(handler.end, end_)),
                         wayTo(plan_.entryOf(handler)), handler.catchType);
  }

  /// Each exit says where it leads, and they all share the packing.
  void writeExits() {
    if (exits_.empty()) return;
    const bytecode::Label leave = code_.newLabel();
    std::map<size_t, bytecode::Label> calls;
    for (const auto& [entry, label] : exits_) {
      const size_t part = plan_.partAt(entry.bci);
      labelIn(calls, part);
      code_.bind(label);
      if (!entry.caught.empty()) locals_.storeReference(plan_.exceptionIndex());
      locals_.pushInt(part);
      locals_.pushInt(plan_.entries[part].at(entry));
      code_.branch(Goto, leave);
    }

    code_.bind(leave);
    code_.emit(Istore, kEntryLocal);
    forEachLocal(true, [&](const MethodState::Variable& variable) { locals_.pack(variable); });
    std::vector<bytecode::SwitchCase> cases;
    cases.reserve(calls.size());
    for (const auto& [part, label] : calls) cases.push_back({static_cast<int32_t>(part), label});
    code_.emitSwitch(Lookupswitch, std::move(cases), calls.begin()->second);
    for (const auto& [part, label] : calls) {
      code_.bind(label);
      locals_.pushArrays();
      code_.emit(Iload, kEntryLocal);
      plan_.callPart(code_, part);
    }
  }

  const Plan& plan_;
  const size_t part_;
  const uint32_t start_;
  const uint32_t end_;
  const std::span<const Instruction> own_;
  bytecode::CodeBuilder code_;
  PackedLocals locals_;
  std::map<uint32_t, bytecode::Label> places_;
  std::map<Entry, bytecode::Label> exits_;
};

void writeStart(const Plan& plan) {
  const MethodState& method = plan.method;
  bytecode::CodeBuilder code;
  if (!plan.code.lines.empty()) code.setLine(plan.code.lines.front().line, plan.code.lines.front().column);
  for (uint32_t bci = 0; bci < plan.cuts.front(); bci = bytecode::skipInstruction(plan.code.bytes, bci)) {
    const Instruction kept = bytecode::decode(plan.code.bytes, bci);
    code.emit(kept.opcode, kept.operand);
  }

  const bool hasReceiver = method.ref.kind != MethodRef::Static;
  const auto slots =
      static_cast<int32_t>(bytecode::parameterSlotsOf(method.declaration.descriptor) + (hasReceiver ? 1 : 0));
  PackedLocals locals(code, plan.type.pool, slots, 0);
  locals.newArrays(plan.exceptionIndex() + 1);
  for (const MethodState::Variable& variable : method.variables)
    if (std::cmp_less(variable.slot, slots)) locals.pack(variable);
  locals.pushArrays();
  locals.pushInt(0);
  plan.callPart(code, 0);
  plan.add(declareMember(plan.type.pool, method.declaration.name, method.declaration.descriptor,
                         method.modifiers | TailCalls, method.label),
           code);
}

} // namespace

void splitMethod(const MethodState& method, const bytecode::Code& code, bytecode::ClassDraft& type) {
  const Plan plan(method, code, type);
  for (size_t part = 0; part < plan.cuts.size(); ++part) PartWriter(plan, part).write();
  writeStart(plan);
}

} // namespace hunch::api
