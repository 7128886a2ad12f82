#include "Emitter.h"

#include <ranges>
#include <span>

namespace scheme {

using hunch::Label;
using hunch::MethodRef;
using hunch::Type;

namespace {

/// What generated code uses of runtime/, beside the primitives.
struct Runtime {
  Type object = Type::object();
  Type procedure = Type::named("scheme/Procedure");
  Type box = Type::named("scheme/Box");
  Type constant = Type::named("scheme/Constant");
  Type check = Type::named("scheme/Check");
  hunch::FieldRef boxValue{box, "value", object};
  MethodRef boxOf{MethodRef::Static, box, "of", box, {object}};
  MethodRef truthOf{MethodRef::Static, constant, "of", object, {Type::Bool}};
  MethodRef checkProcedure{MethodRef::Static, check, "procedure", procedure, {object}};
  MethodRef checkDefined{MethodRef::Static, check, "defined", object, {object, Type::string()}};
  MethodRef restOf{MethodRef::Static, Type::named("scheme/Lists"), "rest", object, {object.array(), Type::Int}};

  hunch::FieldRef named(const char* name) const { return {constant, name, constant, true}; }
};

const Runtime& runtime() {
  static const Runtime kRuntime;
  return kRuntime;
}

bool isFalse(const Datum& datum) { return datum.kind == Datum::Boolean && datum.text == "f"; }

} // namespace

void Emitter::emitFixed(const Clause& clause) {
  at(lambda_.where);
  for (size_t i = 0; i < clause.parameters.size(); ++i) {
    const Variable& parameter = *clause.parameters[i];
    if (parameter.isBoxed()) {
      code_.load(code_.argument(i + 1));
      bind(parameter);
    } else {
      locals_.emplace(&parameter, code_.argument(i + 1));
    }
  }
  emit(*clause.body, Return);
}

void Emitter::emitGeneral(const std::vector<const Clause*>& clauses) {
  const hunch::Local arguments = code_.argument(1);
  for (const Clause* clause : clauses) {
    const Label next = code_.label();
    const auto required = static_cast<int32_t>(clause->parameters.size() - clause->hasRest);
    at(lambda_.where);
    code_.load(arguments).op("arraylength").push(required).branch(clause->hasRest ? "if_icmplt" : "if_icmpne", next);
    for (int32_t i = 0; i < std::ssize(clause->parameters); ++i) {
      code_.load(arguments).push(i);
      i < required ? code_.op("aaload") : code_.call(runtime().restOf);
      bind(*clause->parameters[i]);
    }
    emit(*clause->body, Return);
    code_.bind(next);
  }
  const Runtime& rt = runtime();
  code_.load(code_.argument(0))
      .load(arguments)
      .call({MethodRef::Exact, rt.procedure, "callMany", rt.object, {rt.object.array()}})
      .ret();
}

void Emitter::at(Position where) {
  if (where.line > 0) code_.line(where.line, where.column);
}

void Emitter::finish(Use use) {
  if (use == Drop) code_.op("pop");
  if (use == Return) code_.ret();
}

void Emitter::finishUnspecified(Use use) {
  if (use == Drop) return;
  code_.get(runtime().named("UNSPECIFIED"));
  finish(use);
}

void Emitter::emit(const Node& node, Use use) {
  switch (node.kind) {
  case Node::Unspecified: return finishUnspecified(use);
  case Node::Constant: pushLiteral(*node.datum); return finish(use);
  case Node::Local:
    pushStorage(*node.variable);
    if (node.variable->isBoxed()) code_.get(runtime().boxValue);
    if (node.variable->isUsedEarly) {
      at(node.where);
      code_.push(node.variable->name + " is used before its definition").call(runtime().checkDefined);
    }
    return finish(use);
  case Node::Declare:
    if (node.variable->isUsedEarly) code_.pushNull().call(runtime().boxOf).store(localOf(*node.variable));
    return finishUnspecified(use);
  case Node::Bind:
  case Node::Assign:
    emit(*node.children[0], Push);
    node.kind == Node::Bind ? bind(*node.variable) : assign(*node.variable);
    return finishUnspecified(use);
  case Node::GetGlobal: emitGlobal(node); return finish(use);
  case Node::IsDefined: throw std::logic_error("IsDefined is only a test");
  case Node::SetGlobal:
    emit(*node.children[0], Push);
    code_.put(node.global->field);
    return finishUnspecified(use);
  case Node::If: return emitIf(node, use);
  case Node::Or: return emitOr(node, use);
  case Node::Sequence:
    for (const Node* const& step : node.children) emit(*step, &step == &node.children.back() ? use : Drop);
    return;
  case Node::Closure:
    at(node.where);
    pushNewClosure(*node.lambda);
    fillCaptures(*node.lambda);
    return finish(use);
  case Node::Closures: emitClosures(node); return finishUnspecified(use);
  case Node::Call: return emitCall(node, use);
  case Node::Primitive:
  case Node::PrimitiveOn: return emitPrimitive(node, use);
  case Node::Loop: return emitLoop(node, use);
  case Node::Jump: return emitJump(node);
  }
}

void Emitter::branch(const Node& node, bool sense, Label target) {
  const Label otherwise = code_.label();
  if (node.kind == Node::Constant) {
    if (isFalse(*node.datum) != sense) code_.jump(target);
  } else if (node.kind == Node::IsDefined) {
    code_.get(node.global->field).branch(sense ? "ifnonnull" : "ifnull", target);
  } else if (node.kind == Node::Primitive && node.primitive->names == "not") {
    branch(*node.children[0], !sense, target);
  } else if (node.kind == Node::Primitive && node.primitive->result == Type::Bool) {
    callPrimitive(node);
    code_.branch(sense ? "ifne" : "ifeq", target);
  } else if (node.kind == Node::Or) {
    for (const Node* test : std::span(node.children).first(node.children.size() - 1))
      branch(*test, true, sense ? target : otherwise);
    branch(*node.children.back(), sense, target);
  } else if (node.kind == Node::If && node.children[2]->kind == Node::Constant && isFalse(*node.children[2]->datum)) {
    branch(*node.children[0], false, sense ? otherwise : target);
    branch(*node.children[1], sense, target);
  } else {
    emit(node, Push);
    code_.get(runtime().named("FALSE")).branch(sense ? "if_acmpne" : "if_acmpeq", target);
  }
  code_.bind(otherwise);
}

void Emitter::emitIf(const Node& node, Use use) {
  const Label otherwise = code_.label();
  const Label end = code_.label();
  at(node.where);
  branch(*node.children[0], false, otherwise);
  emit(*node.children[1], use);
  if (use != Return) code_.jump(end);
  code_.bind(otherwise);
  emit(*node.children[2], use);
  if (use != Return) code_.bind(end);
}

void Emitter::emitOr(const Node& node, Use use) {
  const Label end = code_.label();
  for (const Node* test : std::span(node.children).first(node.children.size() - 1)) {
    if (use == Drop) {
      branch(*test, true, end);
      continue;
    }
    emit(*test, Push);
    code_.op("dup").get(runtime().named("FALSE")).branch("if_acmpne", end).op("pop");
  }
  emit(*node.children.back(), use);
  code_.bind(end);
  if (use == Return) code_.ret();
}

void Emitter::emitLoop(const Node& node, Use use) {
  for (size_t i = 0; i < node.parameters.size(); ++i) {
    emit(*node.children[i], Push);
    bind(*node.parameters[i]);
  }
  at(node.where);
  loops_.emplace(node.variable, std::pair(&node, code_.here()));
  emit(*node.children.back(), use);
}

void Emitter::emitJump(const Node& node) {
  const auto& [loop, head] = loops_.at(node.variable);
  pushOperands(node);
  for (const Variable* parameter : loop->parameters | std::views::reverse) bind(*parameter);
  at(node.where);
  code_.jump(head);
}

/// Pushes the node's children. Those from `firstInArray` on go into one array.
void Emitter::pushOperands(const Node& node, size_t firstInArray) {
  const size_t count = node.children.size();
  // A running loop can move to compiled code only if it has no operands under it.
  std::vector<hunch::Local> saved;
  for (size_t i = 0; node.containsLoop && i < count; ++i) {
    emit(*node.children[i], Push);
    code_.store(saved.emplace_back(code_.local("operand", runtime().object)));
  }
  for (size_t i = 0; i <= count; ++i) {
    if (i == firstInArray) code_.push(static_cast<int32_t>(count - i)).newArray(runtime().object);
    if (i == count) break;
    if (i >= firstInArray) code_.op("dup").push(static_cast<int32_t>(i - firstInArray));
    node.containsLoop ? void(code_.load(saved[i])) : emit(*node.children[i], Push);
    if (i >= firstInArray) code_.op("aastore");
    if (i == 0 && node.kind == Node::Call) checkCallee(node);
  }
}

bool Emitter::callsItself(const Node& call) const {
  return call.children[0]->kind == Node::Local && call.children[0]->variable->alwaysHolds(lambda_);
}

void Emitter::checkCallee(const Node& call) {
  at(call.where);
  callsItself(call) ? code_.op("checkcast", unit_.classOf(lambda_)) : code_.call(runtime().checkProcedure);
}

void Emitter::emitCall(const Node& node, Use use) {
  const Runtime& rt = runtime();
  const size_t count = node.children.size() - 1;
  const Type& owner = callsItself(node) ? unit_.classOf(lambda_) : rt.procedure;
  pushOperands(node, count > kMostDirectArguments ? 1 : SIZE_MAX);
  at(node.where);
  if (count > kMostDirectArguments)
    code_.call({MethodRef::Virtual, owner, "callMany", rt.object, {rt.object.array()}});
  else
    code_.call({MethodRef::Virtual, owner, "call" + std::to_string(count), rt.object, std::vector(count, rt.object)});
  finish(use);
}

void Emitter::callPrimitive(const Node& node) {
  const bool gathers = node.kind == Node::Primitive && node.primitive->count == Primitive::kAny;
  pushOperands(node, gathers ? 0 : SIZE_MAX);
  if (node.kind == Node::PrimitiveOn) code_.op("checkcast", runtime().object.array());
  at(node.where);
  code_.call(node.primitive->method());
}

void Emitter::emitPrimitive(const Node& node, Use use) {
  callPrimitive(node);
  if (node.primitive->result == Type::Void) return finishUnspecified(use);
  if (node.primitive->result == Type::Bool && use != Drop) code_.call(runtime().truthOf);
  // With an instruction before the return it is no tail call, and so an error in it has this frame's place.
  if (use == Return && node.primitive->shape != Primitive::Control) code_.op("dup").op("pop");
  finish(use);
}

void Emitter::emitGlobal(const Node& node) {
  const Global& global = *node.global;
  at(node.where);
  code_.get(global.field);
  if (global.isKnownDefined) return;
  code_.push(global.name + (isUnsupportedProcedure(global.name) ? " is not supported" : " is not defined"));
  code_.call(runtime().checkDefined);
}

void Emitter::pushLiteral(const Datum& datum) {
  if (datum.kind == Datum::Boolean)
    code_.get(runtime().named(isFalse(datum) ? "FALSE" : "TRUE"));
  else if (datum.kind == Datum::List && datum.items.empty())
    code_.get(runtime().named("NIL"));
  else
    unit_.pushConstant(code_, datum);
}

void Emitter::pushNewClosure(const Lambda& lambda) {
  const Type& type = unit_.classOf(lambda);
  code_.op("new", type).op("dup").call({MethodRef::Exact, type, "<init>", Type::Void, {}});
}

/// Of the closure on top of the stack, which stays there.
void Emitter::fillCaptures(const Lambda& lambda) {
  for (const Variable* variable : lambda.captures) {
    code_.op("dup");
    pushStorage(*variable);
    code_.put(unit_.captureOf(lambda, *variable));
  }
}

void Emitter::emitClosures(const Node& node) {
  at(node.where);
  for (const Node* binding : node.children) {
    pushNewClosure(*binding->variable->value);
    bind(*binding->variable);
  }
  for (const Node* binding : node.children) {
    const Lambda& lambda = *binding->variable->value;
    if (lambda.captures.empty()) continue;
    pushStorage(*binding->variable);
    if (binding->variable->isBoxed()) code_.get(runtime().boxValue);
    code_.op("checkcast", unit_.classOf(lambda));
    fillCaptures(lambda);
    code_.op("pop");
  }
}

hunch::Local Emitter::localOf(const Variable& variable) {
  if (!locals_.contains(&variable))
    locals_.emplace(&variable, code_.local(variable.name, variable.isBoxed() ? runtime().box : runtime().object));
  return locals_.at(&variable);
}

/// The value, or the box that holds it.
void Emitter::pushStorage(const Variable& variable) {
  if (variable.owner == &lambda_) return void(code_.load(localOf(variable)));
  code_.load(code_.argument(0));
  if (!variable.alwaysHolds(lambda_)) code_.get(unit_.captureOf(lambda_, variable));
}

void Emitter::bind(const Variable& variable) {
  if (variable.isUsedEarly) return assign(variable);
  if (variable.isBoxed()) code_.call(runtime().boxOf);
  code_.store(localOf(variable));
}

void Emitter::assign(const Variable& variable) {
  if (!variable.isBoxed()) return void(code_.store(localOf(variable)));
  pushStorage(variable);
  code_.op("swap").put(runtime().boxValue);
}

} // namespace scheme
