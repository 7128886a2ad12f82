#include "Emitter.h"

#include <algorithm>

namespace lox {

using namespace runtime;
using hunch::Label;
using hunch::Local;

namespace {

/// The script is cut into methods of about this size, since Hunch does not optimize a huge one.
constexpr size_t kTokensInStretch = 200;
constexpr int kLastLine = 65535;

constexpr std::string_view kCodePackage = "lox.code.";
constexpr std::string_view kScriptMethod = "run";

/// The name tells all that a trace needs, so nothing has to be remembered of code that may be collected. A class file's
/// lines end at 65535, so a late function counts from its own start: `lox.code.f$7+40000`.
std::string nameClass(Definitions& definitions, const Function& function, int lineOffset) {
  return std::string(kCodePackage).append(function.role == Function::Script ? "script" : function.name) + "$" +
         std::to_string(definitions.bodyCount++) + (lineOffset == 0 ? "" : "+" + std::to_string(lineOffset));
}

} // namespace

std::optional<Activation> activationOf(const hunch::StackFrame& frame) {
  if (!frame.className.starts_with(kCodePackage)) return std::nullopt;
  const std::string name = frame.className.substr(kCodePackage.size());
  const size_t offset = name.find('+');
  return Activation{name.substr(0, name.find('$')) + (frame.method == kScriptMethod ? "" : "()"),
                    frame.line + (offset == std::string::npos ? 0 : std::stoi(name.substr(offset)))};
}

const Global& Unit::global(std::string_view name) {
  const auto [entry, isNew] = definitions.globals.try_emplace(std::string(name), name);
  if (isNew) newGlobals.emplace_back(name);
  return entry->second;
}

std::vector<MethodRef> emitScript(Unit& unit, const Function& script) {
  std::vector<MethodRef> stretches;
  for (std::span rest(script.body); !rest.empty();) {
    size_t count = 1;
    for (size_t tokens = rest[0]->tokens; count < rest.size() && rest[count]->line - rest[0]->firstLine < kLastLine / 2;
         ++count) {
      tokens += rest[count]->tokens;
      if (tokens > kTokensInStretch) break;
    }
    stretches.push_back(Emitter(unit, script, rest[0]->firstLine).emitStretch(rest.first(count)));
    rest = rest.subspan(count);
  }
  return stretches;
}

Emitter::Emitter(Unit& unit, const Function& function, int firstLine)
    : unit_(unit), function_(function), lineOffset_(firstLine < kLastLine / 2 ? 0 : firstLine - 1),
      class_(nameClass(unit.definitions, function, lineOffset_),
             function.role == Function::Script ? kObject : kFunction, hunch::Final),
      code_(function.role == Function::Script ? class_.method(kScriptMethod, Type::Void, {}, hunch::Static)
                                              : declareBody(class_, function.parameters.size())),
      spareNumber_(code_.local("spare", Type::Double)) {
  class_.sourceFile(unit.fileName);
  at(firstLine);
}

void Emitter::at(int line) { code_.line(std::clamp(line - lineOffset_, 1, kLastLine)); }

MethodRef Emitter::emitStretch(std::span<const Statement* const> statements) {
  for (const Statement* statement : statements) emit(*statement);
  code_.ret();
  unit_.classes.push_back(class_.build());
  return code_.ref();
}

Type Emitter::emitFunction() {
  const size_t arity = function_.parameters.size();
  describeFunction(class_, function_.name, arity);
  for (size_t i = 0; i < function_.captures.size(); ++i) {
    const FieldRef field = captureOf(class_.type(), *function_.captures[i], i);
    class_.field(field.name, field.type, hunch::Stable, function_.captures[i]->name);
  }
  // Found first, since a variable may have such a name.
  std::vector<Local> arguments;
  for (size_t i = 1; i <= (arity > kMostDirectArguments ? 1 : arity); ++i)
    arguments.push_back(code_.find("argument" + std::to_string(i)));
  if (function_.self) locals_[function_.self] = code_.find("self");
  for (size_t i = 0; i < arity; ++i) {
    Variable* parameter = function_.parameters[i];
    if (arity <= kMostDirectArguments && !parameter->livesInCell()) {
      locals_[parameter] = arguments[i];
      continue;
    }
    declare({parameter->name, parameter});
    arity > kMostDirectArguments ? code_.load(arguments[0]).push(static_cast<int>(i)).op("aaload")
                                 : code_.load(arguments[i]);
    store(*parameter);
  }
  for (const Statement* statement : function_.body) emit(*statement);
  emitReturn(nullptr);
  unit_.classes.push_back(class_.build());
  return class_.type();
}

Type Emitter::valueTypeOf(const Variable& variable) { return variable.isNumber ? Type::Double : kObject; }

Type Emitter::storageTypeOf(const Variable& variable) {
  if (!variable.livesInCell()) return valueTypeOf(variable);
  return Type::named(variable.isNumber ? "lox/NumberCell" : "lox/Cell");
}

FieldRef Emitter::captureOf(const Type& closure, const Variable& variable, size_t index) {
  return {closure, std::string(variable.name) + "$" + std::to_string(index), storageTypeOf(variable)};
}

void Emitter::loadStorage(const Variable& variable) {
  if (variable.owner == &function_) {
    code_.load(locals_.at(&variable));
    return;
  }
  const size_t index = std::ranges::find(function_.captures, &variable) - function_.captures.begin();
  code_.op("aload_0").get(captureOf(class_.type(), variable, index));
}

void Emitter::load(const Variable& variable) {
  loadStorage(variable);
  if (variable.livesInCell()) code_.get({storageTypeOf(variable), "value", valueTypeOf(variable)});
}

void Emitter::store(const Variable& variable) {
  if (!variable.livesInCell()) {
    code_.store(locals_.at(&variable));
    return;
  }
  loadStorage(variable);
  variable.isNumber ? code_.op("dup_x2").op("pop") : code_.op("swap");
  code_.put({storageTypeOf(variable), "value", valueTypeOf(variable)});
}

void Emitter::declare(const Name& name) {
  if (!name.local) return;
  const Type type = storageTypeOf(*name.local);
  locals_[name.local] = code_.local(name.text, type);
  if (name.local->livesInCell()) construct(code_, type).store(locals_[name.local]);
}

void Emitter::define(const Name& name) {
  if (name.local)
    store(*name.local);
  else
    code_.call(unit_.global(name.text).define);
}

Local Emitter::spill() {
  if (spilled_ == spares_.size()) spares_.push_back(code_.local("spare", kObject));
  code_.store(spares_[spilled_]);
  return spares_[spilled_++];
}

void Emitter::emit(const Statement& statement) {
  switch (statement.form) {
  case Statement::Evaluate: return emitEffect(*statement.value);
  case Statement::If: return emitIf(statement);
  case Statement::Loop: return emitLoop(statement);
  case Statement::Return: return emitReturn(statement.value);
  case Statement::Print:
    emitObject(*statement.value);
    code_.call({MethodRef::Static, kValues, "print", Type::Void, {kObject}});
    return;
  case Statement::Block:
    for (const Statement* inner : statement.body) emit(*inner);
    return;
  default: break;
  }
  declare(statement.name);
  if (statement.form == Statement::DeclareFunction)
    emitClosure(*statement.functions[0]);
  else if (statement.form == Statement::DeclareClass)
    emitClass(statement);
  else if (!statement.value)
    code_.pushNull();
  else
    statement.name.local&& statement.name.local->isNumber ? emit(*statement.value) : emitObject(*statement.value);
  define(statement.name);
}

void Emitter::emitIf(const Statement& statement) {
  const Label otherwise = code_.label();
  const Label done = code_.label();
  emitBranch(*statement.value, false, otherwise);
  emit(*statement.body[0]);
  if (statement.body.size() > 1) code_.jump(done);
  code_.bind(otherwise);
  if (statement.body.size() > 1) emit(*statement.body[1]);
  code_.bind(done);
}

void Emitter::emitLoop(const Statement& statement) {
  at(statement.line);
  const Label head = code_.here();
  const Label done = code_.label();
  if (statement.value) emitBranch(*statement.value, false, done);
  for (const Statement* inner : statement.body) emit(*inner);
  code_.jump(head).bind(done);
}

void Emitter::emitReturn(const Expression* value) {
  if (value)
    emitObject(*value);
  else if (function_.role == Function::Initializer)
    load(*function_.self);
  else
    code_.pushNull();
  code_.ret();
}

void Emitter::emitClosure(const Function& function) {
  const Type closure = Emitter(unit_, function, function.line).emitFunction();
  at(function.line);
  construct(code_, closure);
  for (size_t i = 0; i < function.captures.size(); ++i) {
    code_.op("dup");
    loadStorage(*function.captures[i]);
    code_.put(captureOf(closure, *function.captures[i], i));
  }
}

void Emitter::emitClass(const Statement& statement) {
  if (statement.super) {
    declare({"super", statement.super});
    emitObject(*statement.value);
    store(*statement.super);
    load(*statement.super);
    code_.call({MethodRef::Static, kClass, "inherit", kMember, {kObject}});
  } else {
    code_.pushNull();
  }
  for (const Function* method : statement.functions) {
    emitClosure(*method);
    code_.push(method->name)
        .call({MethodRef::Static, Type::named("lox/Method"), "add", kMember, {kMember, kCallable, kString}});
  }
  code_.push(statement.name.text).call({MethodRef::Static, kClass, "of", kObject, {kMember, kString}});
}

} // namespace lox
