// To the builder, each primitive is a call of hunch.Speculation.
#include "api/BuilderState.h"

#include <fmt/core.h>

namespace hunch {

MethodBuilder& MethodBuilder::callPrimitive(std::string_view name, const Type& type, size_t operands,
                                            std::string_view label) {
  const Type erased = type.isReference() ? Type::object() : type;
  MethodRef primitive{MethodRef::Static, Type::named("hunch/Speculation"), std::string(name), erased,
                      std::vector(operands, erased)};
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
  constexpr std::pair<std::string_view, std::string_view> kNames[] = {
      {"add", "addExact"}, {"sub", "subtractExact"}, {"mul", "multiplyExact"}};
  for (const auto& [operation, name] : kNames)
    if (mnemonic == fmt::format("i{}", operation) || mnemonic == fmt::format("l{}", operation))
      return callPrimitive(name, mnemonic.front() == 'i' ? Type::Int : Type::Long, 2, label);
  state().fail(fmt::format("'{}' is none of iadd, isub, imul, ladd, lsub and lmul", mnemonic));
}

MethodBuilder& MethodBuilder::newAssumption(std::string_view label) {
  op("new", Type::assumption()).op("dup").push(label);
  return call({MethodRef::Exact, Type::assumption(), "<init>", Type::Void, {Type::string()}});
}

MethodBuilder& MethodBuilder::isValid() {
  return call({MethodRef::Virtual, Type::assumption(), "isValid", Type::Bool});
}

MethodBuilder& MethodBuilder::invalidate() { return call({MethodRef::Virtual, Type::assumption(), "invalidate"}); }

} // namespace hunch
