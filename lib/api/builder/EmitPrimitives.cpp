// To the builder, each primitive is a call of hunch.Speculation or hunch.Coroutine.
#include "api/builder/BuilderState.h"

#include <fmt/core.h>

namespace hunch {

namespace {

Type speculationClass() { return Type::named("hunch/Speculation"); }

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
  const bool isNarrow = type == Type::Bool || type == Type::Byte || type == Type::Char || type == Type::Short;
  return callPrimitive("promote", isNarrow ? Type::Int : type, 1, label);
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
