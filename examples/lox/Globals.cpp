// Until a global is given a second value, an assumption makes it a constant. After that, a number in it is kept
// unboxed, so that a loop over globals allocates nothing.
#include "Runtime.h"

namespace lox::runtime {

using namespace hunch;

Global::Global(std::string_view name)
    : name(name), get{MethodRef::Static, Type::named("lox/global/" + this->name), "get", kObject},
      set{MethodRef::Static, get.owner, "set", Type::Void, {kObject}},
      define{MethodRef::Static, get.owner, "define", Type::Void, {kObject}} {}

ClassFile Global::build() const {
  ClassBuilder global(get.owner.className());
  const FieldRef unchanged = global.field("unchanged", Type::assumption(), Static | Final);
  const FieldRef first = global.field("first", kObject, Static | Stable, name);
  const FieldRef value = global.field("value", kObject, Static);
  const FieldRef number = global.field("number", Type::Double, Static);
  global.initializer()
      .newAssumption(name + " keeps its value")
      .put(unchanged)
      .get(constant("undefined"))
      .put(value)
      .ret();

  const auto requireDefined = [&](MethodBuilder& code) {
    const Label defined = code.label();
    code.get(value).get(constant("undefined")).branch("if_acmpne", defined);
    code.push("Undefined variable '" + name + "'.").call(kNewFailure).op("athrow").bind(defined);
  };

  MethodBuilder getter = global.method(get.name, kObject, {}, Static | ForceInline);
  const Label changed = getter.label();
  const Label boxed = getter.label();
  getter.get(unchanged).isValid().branch("ifeq", changed).get(first).branch("ifnull", changed).get(first).ret();
  getter.bind(changed).get(value).get(constant("unboxed")).branch("if_acmpne", boxed).get(number).call(kBox).ret();
  requireDefined(getter.bind(boxed));
  getter.get(value).ret();

  MethodBuilder setter = global.method(set.name, Type::Void, {{"value", kObject}}, Static | ForceInline);
  const Label known = setter.label();
  setter.get(unchanged).isValid().branch("ifeq", known);
  requireDefined(setter);
  setter.get(unchanged).invalidate().bind(known);
  const Label other = setter.label();
  const Label marked = setter.label();
  setter.load("value").op("instanceof", kNumber).branch("ifeq", other);
  setter.load("value").op("checkcast", kNumber).get({kNumber, "value", Type::Double}).put(number);
  setter.get(value).get(constant("unboxed")).branch("if_acmpeq", marked).get(constant("unboxed")).put(value);
  setter.bind(marked).ret();
  setter.bind(other).load("value").put(value).ret();

  MethodBuilder definer = global.method(define.name, Type::Void, {{"value", kObject}}, Static);
  const Label again = definer.label();
  definer.get(value).get(constant("undefined")).branch("if_acmpne", again).load("value").put(first);
  definer.load("value").put(value).ret();
  definer.bind(again).load("value").call(set).ret();
  return global.build();
}

} // namespace lox::runtime
