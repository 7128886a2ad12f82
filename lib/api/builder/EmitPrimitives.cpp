// To the builder, each primitive is a call of hunch.Speculation or hunch.Coroutine.
#include "api/builder/BuilderState.h"

#include "runtime/Primitives.h"
#include <fmt/core.h>

namespace hunch {

namespace {

Type speculationClass() { return Type::named("hunch/Speculation"); }

Type widened(const Type& type) {
  const bool isNarrow = type == Type::Bool || type == Type::Byte || type == Type::Char || type == Type::Short;
  return isNarrow ? Type::Int : type;
}

MethodRef coroutineMethod(MethodRef::Kind kind, std::string name, const Type& parameter = Type::object()) {
  return {kind, Type::coroutine(), std::move(name), Type::object(), {parameter}};
}

/// The operation as hunch.Speculation spells it, and the type of its operands.
std::pair<std::string, Type> parseArithmetic(const api::MethodState& method, std::string_view mnemonic) {
  for (const std::string_view name : {"add", "subtract", "multiply"})
    for (const auto& [prefix, type] : {std::pair{'i', Type::Int}, {'l', Type::Long}})
      if (mnemonic == fmt::format("{}{}", prefix, name.substr(0, 3))) return {std::string(name), type};
  method.fail(fmt::format("'{}' is none of iadd, isub, imul, ladd, lsub and lmul", mnemonic));
}

} // namespace

MethodBuilder& MethodBuilder::callPrimitive(std::string_view name, const Type& type, size_t operands,
                                            std::string_view label) {
  const Type erased = type.isReference() ? Type::object() : type;
  MethodRef primitive{MethodRef::Static, speculationClass(), std::string(name), erased, std::vector(operands, erased)};
  primitive.parameters.push_back(Type::string());
  push(label).call(primitive);
  return type == erased ? *this : op("checkcast", type);
}

MethodBuilder& MethodBuilder::speculate(std::string_view label) {
  return callPrimitive("speculate", Type::Bool, 1, label);
}

MethodBuilder& MethodBuilder::promote(const Type& type, std::string_view label) {
  return callPrimitive("promote", widened(type), 1, label);
}

MethodBuilder& MethodBuilder::requireConstant(const Type& type, std::string_view label) {
  return callPrimitive("requireConstant", widened(type), 1, label);
}

MethodBuilder& MethodBuilder::mergePoint(std::string_view label) {
  return callPrimitive("mergePoint", Type::Int, 1, label);
}

MethodBuilder& MethodBuilder::position() {
  return call({MethodRef::Static, speculationClass(), "position", Type::Void, {Type::string(), Type::Int}});
}

MethodBuilder& MethodBuilder::specialize(Local parameter, std::string_view label) {
  const std::vector<Type>& parameters = ref().parameters;
  const size_t index = indexOf(parameter) - (ref().kind == MethodRef::Static ? 0 : 1);
  if (index >= parameters.size() || !parameters[index].isReference())
    state().fail("specialize needs a parameter that is an object; for the receiver, use the modifier Specialize");
  if (std::exchange(state().isSpecialized, true) || (state().modifiers & Specialize) != 0)
    state().fail("a method can be specialized on one argument only");
  std::vector<uint8_t> body = {static_cast<uint8_t>(parameters.size())};
  for (size_t each = 0; each < parameters.size(); ++each) {
    bytecode::appendU2(body, each == index ? 1 : 0);
    if (each == index) api::appendAnnotation(body, state().owner.draft.pool, runtime::annotation::kSpecialize, label);
  }
  state().declaration.attributes.push_back({"RuntimeVisibleParameterAnnotations", std::move(body)});
  return *this;
}

MethodBuilder& MethodBuilder::promoteClass(const Type& type, std::string_view label) {
  if (!type.isReference()) state().fail("promoteClass needs an object");
  return callPrimitive("promoteClass", type, 1, label);
}

MethodBuilder& MethodBuilder::checked(std::string_view mnemonic, std::string_view label) {
  const auto [name, type] = parseArithmetic(state(), mnemonic);
  return callPrimitive(name + "Exact", type, 2, label);
}

MethodBuilder& MethodBuilder::checked(std::string_view mnemonic, Label target) {
  const auto [name, type] = parseArithmetic(state(), mnemonic);
  // No one instruction copies two longs.
  if (type == Type::Long)
    op("dup2_x2").op("pop2").op("dup2_x2").op("dup2_x2").op("pop2").op("dup2_x2");
  else
    op("dup2");
  call({MethodRef::Static, speculationClass(), name + "Overflows", Type::Bool, {type, type}});
  return branch("ifne", target).op(mnemonic);
}

MethodBuilder& MethodBuilder::newAssumption(std::string_view label) {
  op("new", Type::assumption()).op("dup").push(label);
  return call({MethodRef::Exact, Type::assumption(), "<init>", Type::Void, {Type::string()}});
}

MethodBuilder& MethodBuilder::isValid() {
  return call({MethodRef::Virtual, Type::assumption(), "isValid", Type::Bool});
}

MethodBuilder& MethodBuilder::invalidate() { return call({MethodRef::Virtual, Type::assumption(), "invalidate"}); }

MethodBuilder& MethodBuilder::resume() { return call(coroutineMethod(MethodRef::Virtual, "resume")); }

MethodBuilder& MethodBuilder::resumeThrowing() {
  return call(coroutineMethod(MethodRef::Virtual, "resumeThrowing", Type::named("java/lang/Throwable")));
}

MethodBuilder& MethodBuilder::yield() { return call(coroutineMethod(MethodRef::Static, "yield")); }

MethodBuilder& MethodBuilder::suspend() { return call(coroutineMethod(MethodRef::Virtual, "suspend")); }

} // namespace hunch
