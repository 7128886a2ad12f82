#include "api/Text.h"
#include "api/builder/BuilderState.h"
#include "bytecode/Descriptor.h"

#include <fmt/core.h>

namespace hunch {

using api::MethodState;
using api::toGuestText;
using bytecode::ConstantTag;
using bytecode::Opcode;

namespace {

Opcode parseMnemonic(const MethodState& method, std::string_view mnemonic) {
  const std::optional<Opcode> opcode = bytecode::opcodeNamed(mnemonic);
  if (!opcode) method.fail(fmt::format("there is no instruction '{}'", mnemonic));
  return *opcode;
}

uint16_t classIndex(MethodState& method, const Type& type) {
  if (!type.isReference()) method.fail("expected a class, but found " + bytecode::sourceTypeName(type.descriptor()));
  return method.owner.draft.pool.className(toGuestText(type.className()));
}

uint16_t memberIndex(MethodState& method, ConstantTag tag, const Type& owner, std::string_view name,
                     std::string_view descriptor) {
  const std::string text = toGuestText(descriptor);
  if (tag == ConstantTag::Fieldref ? !bytecode::isValidFieldDescriptor(text) : !bytecode::isValidMethodDescriptor(text))
    method.fail(fmt::format("{} cannot have the type {}", name, descriptor));
  return method.owner.draft.pool.memberRef(
      tag, toGuestText(owner.className()),
      tag == ConstantTag::Fieldref ? api::toVariableName(name) : api::toMethodName(name), text);
}

} // namespace

Opcode api::opcodeFor(Opcode onInt, std::string_view descriptor) {
  const size_t offset = std::string_view("IJFDL").find(bytecode::descriptorCharOf(bytecode::basicTypeOf(descriptor)));
  return Opcode(static_cast<size_t>(onInt) + (offset == std::string_view::npos ? 0 : offset));
}

void MethodState::fail(std::string_view what, std::optional<int> atLine) const {
  const int number = atLine.value_or(line);
  const std::string source =
      number == 0 ? "" : fmt::format(" ({}:{})", owner.sourceFile.empty() ? "line" : owner.sourceFile, number);
  throw UsageError(fmt::format("{}.{}{}{}: {}", bytecode::externalName(owner.type.className()), ref.name,
                               ref.descriptor(), source, what));
}

bytecode::Label MethodState::use(uint32_t target) {
  if (!targets[target].firstUse) targets[target].firstUse = line;
  return targets[target].label;
}

uint64_t MethodState::nextSerial() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

MethodState& MethodBuilder::state() const {
  const std::shared_ptr<MethodState> alive = state_.lock();
  if (!alive) throw UsageError("The MethodBuilder has outlived its ClassBuilder");
  return *alive;
}

const MethodRef& MethodBuilder::ref() const { return state().ref; }

uint32_t MethodBuilder::indexOf(Label label) const {
  if (label.method_ != state().serial) state().fail("the label was not made by this method");
  return label.index_;
}

uint32_t MethodBuilder::indexOf(Local local) const {
  if (local.method_ != state().serial) state().fail("the local was not made by this method");
  return local.index_;
}

MethodBuilder& MethodBuilder::line(int number, int column) {
  if (number < 1 || column < 0)
    state().fail(fmt::format("lines and columns count from 1, and {}:{} does not", number, column));
  const bool isSame = state().line == number && state().column == column;
  state().line = number;
  state().column = column;
  if (!isSame) state().code.setLine(number, column);
  return *this;
}

Local MethodBuilder::local(std::string_view name, const Type& type) {
  if (type == Type::Void) state().fail(fmt::format("the local '{}' cannot be void", name));
  Local local;
  local.method_ = state().serial;
  local.index_ = state().variables.size();
  state().variables.push_back({api::toVariableName(name), toGuestText(type.descriptor()), state().nextSlot});
  state().nextSlot += bytecode::slotCount(bytecode::basicTypeOf(type.descriptor()));
  if (state().nextSlot > UINT16_MAX) state().fail("a method can have at most 65535 slots of locals");
  return local;
}

Local MethodBuilder::find(std::string_view name) const {
  const auto found = std::ranges::find(state().variables.rbegin(), state().variables.rend(), api::toVariableName(name),
                                       &MethodState::Variable::name);
  if (found == state().variables.rend()) state().fail(fmt::format("there is no local '{}'", name));
  Local local;
  local.method_ = state().serial;
  local.index_ = state().variables.rend() - found - 1;
  return local;
}

Local MethodBuilder::argument(size_t index) const {
  if (index >= ref().parameters.size() + (ref().kind == MethodRef::Static ? 0 : 1))
    state().fail(fmt::format("there is no argument {}", index));
  Local local;
  local.method_ = state().serial;
  local.index_ = index;
  return local;
}

MethodBuilder& MethodBuilder::load(Local local) {
  const MethodState::Variable& variable = state().variables[indexOf(local)];
  state().code.emit(api::opcodeFor(Opcode::Iload, variable.descriptor), variable.slot);
  return *this;
}

MethodBuilder& MethodBuilder::store(Local local) {
  const MethodState::Variable& variable = state().variables[indexOf(local)];
  state().code.emit(api::opcodeFor(Opcode::Istore, variable.descriptor), variable.slot);
  return *this;
}

MethodBuilder& MethodBuilder::increment(Local local, int32_t delta) {
  if (!std::in_range<int16_t>(delta)) return load(local).push(delta).op("iadd").store(local);
  state().code.emit(Opcode::Iinc, state().variables[indexOf(local)].slot, delta);
  return *this;
}

MethodBuilder& MethodBuilder::push(int32_t value) {
  if (std::in_range<int16_t>(value))
    state().code.emit(Opcode::Sipush, value);
  else
    state().code.emit(Opcode::Ldc, state().owner.draft.pool.intValue(value));
  return *this;
}

MethodBuilder& MethodBuilder::push(int64_t value) {
  state().code.emit(Opcode::Ldc2W, state().owner.draft.pool.longValue(value));
  return *this;
}

MethodBuilder& MethodBuilder::push(float value) {
  state().code.emit(Opcode::Ldc, state().owner.draft.pool.floatValue(value));
  return *this;
}

MethodBuilder& MethodBuilder::push(double value) {
  state().code.emit(Opcode::Ldc2W, state().owner.draft.pool.doubleValue(value));
  return *this;
}

MethodBuilder& MethodBuilder::op(std::string_view mnemonic) {
  const Opcode opcode = parseMnemonic(state(), mnemonic);
  if (formatOf(opcode) != bytecode::OperandFormat::None) state().fail(fmt::format("{} needs an operand", mnemonic));
  state().code.emitVerbatim(opcode);
  return *this;
}

MethodBuilder& MethodBuilder::op(std::string_view mnemonic, const Type& type) {
  const Opcode opcode = parseMnemonic(state(), mnemonic);
  if (opcode != Opcode::New && opcode != Opcode::Checkcast && opcode != Opcode::Instanceof)
    state().fail(fmt::format("{} takes no type", mnemonic));
  state().code.emit(opcode, classIndex(state(), type));
  return *this;
}

MethodBuilder& MethodBuilder::newArray(const Type& element) {
  if (element == Type::Void) state().fail("there is no array of void");
  if (element.isReference())
    state().code.emit(Opcode::Anewarray, classIndex(state(), element));
  else
    state().code.emit(Opcode::Newarray, bytecode::arrayCodeOf(bytecode::basicTypeOf(element.descriptor())));
  return *this;
}

MethodBuilder& MethodBuilder::get(const FieldRef& field) {
  state().code.emit(field.isStatic ? Opcode::Getstatic : Opcode::Getfield,
                    memberIndex(state(), ConstantTag::Fieldref, field.owner, field.name, field.type.descriptor()));
  return *this;
}

MethodBuilder& MethodBuilder::put(const FieldRef& field) {
  state().code.emit(field.isStatic ? Opcode::Putstatic : Opcode::Putfield,
                    memberIndex(state(), ConstantTag::Fieldref, field.owner, field.name, field.type.descriptor()));
  return *this;
}

MethodBuilder& MethodBuilder::call(const MethodRef& method) {
  constexpr Opcode kByKind[] = {Opcode::Invokestatic, Opcode::Invokevirtual, Opcode::Invokeinterface,
                                Opcode::Invokespecial};
  const bool isInterface = method.kind == MethodRef::Interface;
  const std::string descriptor = method.descriptor();
  const uint16_t index = memberIndex(state(), isInterface ? ConstantTag::InterfaceMethodref : ConstantTag::Methodref,
                                     method.owner, method.name, descriptor);
  state().code.emit(kByKind[method.kind], index, isInterface ? bytecode::parameterSlotsOf(descriptor) + 1 : 0);
  return *this;
}

MethodBuilder& MethodBuilder::ret() {
  state().code.emit(ref().result == Type::Void ? Opcode::Return
                                               : api::opcodeFor(Opcode::Ireturn, ref().result.descriptor()));
  return *this;
}

Label MethodBuilder::label() {
  Label label;
  label.method_ = state().serial;
  label.index_ = state().targets.size();
  state().targets.push_back({state().code.newLabel()});
  return label;
}

MethodBuilder& MethodBuilder::bind(Label label) {
  MethodState::Target& target = state().targets[indexOf(label)];
  if (std::exchange(target.isBound, true)) state().fail("a label is bound twice");
  state().code.bind(target.label);
  return *this;
}

Label MethodBuilder::here() {
  const Label made = label();
  bind(made);
  return made;
}

MethodBuilder& MethodBuilder::branch(std::string_view mnemonic, Label target) {
  const Opcode opcode = parseMnemonic(state(), mnemonic);
  if (!isBranch(opcode)) state().fail(fmt::format("{} is not a branch", mnemonic));
  state().code.branch(opcode, state().use(indexOf(target)));
  return *this;
}

MethodBuilder& MethodBuilder::switchOn(const std::map<int32_t, Label>& cases, Label otherwise) {
  std::vector<bytecode::SwitchCase> table;
  table.reserve(cases.size());
  for (const auto& [key, target] : cases) table.push_back({key, state().use(indexOf(target))});
  const bool isDense = !table.empty() && int64_t{table.back().key} - table.front().key + 1 == std::ssize(table);
  state().code.emitSwitch(isDense ? Opcode::Tableswitch : Opcode::Lookupswitch, std::move(table),
                          state().use(indexOf(otherwise)));
  return *this;
}

MethodBuilder& MethodBuilder::handle(Label start, Label end, Label handler, const Type& caught) {
  state().code.addHandler(state().use(indexOf(start)), state().use(indexOf(end)), state().use(indexOf(handler)),
                          caught == Type::Void ? 0 : classIndex(state(), caught));
  return *this;
}

} // namespace hunch
