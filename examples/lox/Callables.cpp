// All that can be called has a method for each number of arguments. A call is then one virtual call, which Hunch
// profiles and inlines, and a wrong number of arguments needs no test: it finds a method that was not overridden.
#include "Runtime.h"

namespace lox::runtime {

using namespace hunch;

namespace {

const MethodRef kRefuse{MethodRef::Virtual, kCallable, "refuse", kString, {Type::Int}};
/// Takes an array of arguments whose length is known to be right.
constexpr std::string_view kCountedCall = "callCounted";
const MethodRef kDigits{MethodRef::Static, kString, "valueOf", kString, {Type::Int}};

/// The numbers of arguments that differ in their method.
std::vector<size_t> allForms() {
  std::vector<size_t> forms(kMostDirectArguments + 2);
  for (size_t i = 0; i < forms.size(); ++i) forms[i] = i;
  return forms;
}

MethodBuilder overrideCall(ClassBuilder& callable, size_t arguments, unsigned modifiers = 0,
                           std::string_view name = "call") {
  const std::vector<Type> types = callWith(arguments).parameters;
  std::vector<Parameter> parameters = {{"self", kObject}};
  for (size_t i = 1; i < types.size(); ++i) parameters.push_back({"argument" + std::to_string(i), types[i]});
  return callable.method(name, kObject, parameters, modifiers);
}

/// Passes the arguments on to the callable and the receiver that are on the stack.
MethodBuilder& forward(MethodBuilder& code, size_t arguments) {
  const MethodRef call = callWith(arguments);
  for (size_t i = 1; i < call.parameters.size(); ++i) code.load("argument" + std::to_string(i));
  return code.call(call);
}

/// The class itself stands for every value that cannot be called.
ClassFile buildCallable() {
  ClassBuilder callable(kCallable.className());
  callable.constructor({}, ForceInline).ret();
  callable.method(kRefuse.name, kString, {{"given", Type::Int}}).push("Can only call functions and classes.").ret();
  for (const size_t arguments : allForms()) {
    MethodBuilder call = overrideCall(callable, arguments).load("this");
    arguments > kMostDirectArguments ? call.load("argument1").op("arraylength")
                                     : call.push(static_cast<int>(arguments));
    call.call(kRefuse).call(kNewFailure).op("athrow");
  }
  MethodBuilder of = callable.method("of", kCallable, {{"value", kObject}}, Static | ForceInline);
  const Label other = of.label();
  of.load("value").op("instanceof", kCallable).branch("ifeq", other).load("value").op("checkcast", kCallable).ret();
  construct(of.bind(other), kCallable).ret();
  return callable.build();
}

ClassFile buildFunction() {
  ClassBuilder function(kFunction.className(), kCallable, Abstract);
  function.constructor({}, ForceInline).ret();
  const MethodRef arity = function.method("arity", Type::Int, {}, Abstract).ref();
  MethodBuilder refuse = function.method(kRefuse.name, kString, {{"given", Type::Int}});
  refuse.push("Expected ")
      .load("this")
      .call(arity)
      .call(kDigits)
      .call(kConcat)
      .push(" arguments but got ")
      .call(kConcat);
  refuse.load("given").call(kDigits).call(kConcat).push(".").call(kConcat).ret();

  constexpr size_t kMany = kMostDirectArguments + 1;
  const MethodRef counted = overrideCall(function, kMany, Abstract, kCountedCall).ref();
  MethodBuilder call = overrideCall(function, kMany, ForceInline);
  const Label fits = call.label();
  call.load("this").call(arity).load("argument1").op("arraylength").branch("if_icmpeq", fits);
  call.load("this").load("argument1").op("arraylength").call(kRefuse).call(kNewFailure).op("athrow");
  call.bind(fits).load("this").load("self").load("argument1").call(counted).ret();
  return function.build();
}

ClassFile buildClock() {
  ClassBuilder clock("lox/Clock", kCallable, Final);
  clock.constructor().ret();
  clock.method("toString", kString).push("<native fn>").ret();
  for (const size_t arguments : allForms())
    overrideCall(clock, arguments)
        .call({MethodRef::Static, Type::named("host/clock"), "clock", Type::Double})
        .call(kBox)
        .ret();
  return clock.build();
}

ClassFile buildBoundMethod() {
  ClassBuilder bound("lox/Bound", kCallable, Final);
  const FieldRef receiver = bound.field("receiver", kObject, Final | Stable, "bound receiver");
  const FieldRef method = bound.field("method", kCallable, Final | Stable, "bound method");
  MethodBuilder constructor = bound.constructor({{"receiver", kObject}, {"method", kCallable}}, ForceInline);
  constructor.load("this").load("receiver").put(receiver).load("this").load("method").put(method).ret();
  bound.method("toString", kString)
      .load("this")
      .get(method)
      .call({MethodRef::Virtual, kObject, "toString", kString})
      .ret();
  for (const size_t arguments : allForms()) {
    MethodBuilder call = overrideCall(bound, arguments, ForceInline);
    forward(call.load("this").get(method).load("this").get(receiver), arguments).ret();
  }
  return bound.build();
}

/// The initializer of a class that has none.
ClassFile buildEmptyInitializer() {
  ClassBuilder empty("lox/EmptyInitializer", kFunction, Final);
  describeFunction(empty, "init", 0);
  overrideCall(empty, 0, ForceInline).load("self").ret();
  return empty.build();
}

ClassFile buildClass() {
  ClassBuilder type(kClass.className(), kCallable, Final);
  const FieldRef shape = type.field(kShapeOfClass.name, kShape, Final | Stable, "shape of a new instance");
  const FieldRef initializer = type.field("initializer", kCallable, Stable, "initializer");

  MethodBuilder constructor = type.constructor({{"methods", kMember}, {"name", kString}});
  constructor.load("this").op("new", kShape).op("dup").load("name").load("methods").push(0);
  constructor.call({MethodRef::Exact, kShape, "<init>", Type::Void, {kString, kMember, Type::Int}}).put(shape);
  const Label lacksInit = constructor.label();
  constructor.load("this").load("methods").push("init").call(
      {MethodRef::Static, kMember, "search", kMember, {kMember, kString}});
  constructor.op("dup").branch("ifnull", lacksInit).pushNull().call(kCalleeOf).put(initializer).ret();
  construct(constructor.bind(lacksInit).op("pop"), Type::named("lox/EmptyInitializer")).put(initializer).ret();

  MethodBuilder of = type.method("of", kObject, {{"methods", kMember}, {"name", kString}}, Static);
  of.op("new", kClass).op("dup").load("methods").load("name").call(constructor.ref()).ret();

  MethodBuilder inherit = type.method("inherit", kMember, {{"superclass", kObject}}, Static);
  const Label wrong = inherit.label();
  inherit.load("superclass").op("instanceof", kClass).branch("ifeq", wrong);
  inherit.load("superclass").op("checkcast", kClass).get(shape).get({kShape, "members", kMember}).ret();
  inherit.bind(wrong).push("Superclass must be a class.").call(kNewFailure).op("athrow");

  type.method("toString", kString).load("this").get(shape).get({kShape, "className", kString}).ret();
  for (const size_t arguments : allForms()) {
    MethodBuilder call = overrideCall(type, arguments, ForceInline);
    call.load("this").get(initializer).op("new", kInstance).op("dup").load("this").get(shape);
    forward(call.call({MethodRef::Exact, kInstance, "<init>", Type::Void, {kShape}}), arguments).ret();
  }
  return type.build();
}

} // namespace

MethodRef callWith(size_t arguments) {
  if (arguments > kMostDirectArguments)
    return {MethodRef::Virtual, kCallable, "call", kObject, {kObject, kObject.array()}};
  return {MethodRef::Virtual, kCallable, "call", kObject, std::vector(arguments + 1, kObject)};
}

MethodBuilder declareBody(ClassBuilder& function, size_t arity) {
  return overrideCall(function, arity, 0, arity > kMostDirectArguments ? kCountedCall : "call");
}

void describeFunction(ClassBuilder& function, std::string_view name, size_t arity) {
  function.constructor({}, ForceInline).ret();
  function.method("arity", Type::Int).push(static_cast<int>(arity)).ret();
  function.method("toString", kString).push("<fn " + std::string(name) + ">").ret();
}

std::vector<ClassFile> buildCallables() {
  return {buildCallable(), buildFunction(), buildClock(), buildBoundMethod(), buildEmptyInitializer(), buildClass()};
}

} // namespace lox::runtime
