#include "Emitter.h"

#include <cstdlib>

namespace lox {

using namespace runtime;
using hunch::Label;
using hunch::Local;

namespace {

constexpr std::string_view kNeedsNumbers = "Operands must be numbers.";

bool isLiteral(const Expression& expression, Kind kind) {
  return expression.form == Expression::Literal && expression.token.kind == kind;
}

bool usesSuper(const Expression& expression) {
  return expression.form == Expression::SuperGet || expression.form == Expression::SuperInvoke;
}

} // namespace

void Emitter::emit(const Expression& expression) {
  const Kind kind = expression.token.kind;
  switch (expression.form) {
  case Expression::Literal: return emitLiteral(expression.token);
  case Expression::Assign: return emitAssignment(expression, true);
  case Expression::Logical: return emitLogical(expression);
  case Expression::Set: return emitSet(expression, true);
  case Expression::Call: return emitCall(expression);
  case Expression::Invoke:
  case Expression::SuperInvoke: return emitInvoke(expression);
  case Expression::Read:
    at(expression.line);
    if (expression.name.local) return load(*expression.name.local);
    code_.call(unit_.global(expression.name.text).get);
    return;
  case Expression::Unary:
    if (kind == Kind::Bang) return emitTruth(expression);
    emitNumbers(expression, "Operand must be a number.");
    code_.op("dneg");
    return;
  case Expression::Binary:
    if (kind == Kind::Plus) return emitSum(expression);
    if (!isNumber(expression)) return emitTruth(expression);
    emitNumbers(expression, kNeedsNumbers);
    code_.op(kind == Kind::Minus ? "dsub" : kind == Kind::Star ? "dmul" : "ddiv");
    return;
  case Expression::Get:
  case Expression::SuperGet:
    for (const Expression* operand : expression.operands) emitObject(*operand);
    if (!usesSuper(expression)) code_.op("dup");
    emitLookup(expression, kFind);
    code_.op("swap").call({MethodRef::Virtual, kMember, "get", kObject, {kObject}});
  }
}

void Emitter::emitObject(const Expression& expression) {
  emit(expression);
  if (isNumber(expression)) code_.call(kBox);
}

void Emitter::emitEffect(const Expression& expression) {
  if (expression.form == Expression::Literal) return;
  if (expression.form == Expression::Assign) return emitAssignment(expression, false);
  if (expression.form == Expression::Set) return emitSet(expression, false);
  emit(expression);
  code_.op(isNumber(expression) ? "pop2" : "pop");
}

void Emitter::emitLiteral(const Token& token) {
  constexpr size_t kLongestConstant = 30'000;
  if (token.kind == Kind::Number) {
    code_.push(std::strtod(std::string(token.text).c_str(), nullptr));
  } else if (token.kind == Kind::String) {
    const std::string_view bytes = token.text.substr(1, token.text.size() - 2);
    code_.push(widen(bytes.substr(0, kLongestConstant)));
    for (size_t start = kLongestConstant; start < bytes.size(); start += kLongestConstant)
      code_.push(widen(bytes.substr(start, kLongestConstant))).call(kConcat);
  } else {
    token.kind == Kind::Nil ? code_.pushNull() : code_.get(constant(token.kind == Kind::True ? "true" : "false"));
  }
}

void Emitter::emitAssignment(const Expression& expression, bool isUsed) {
  const Variable* local = expression.name.local;
  emit(*expression.operands[0]);
  at(expression.line);
  if (isUsed) code_.op(isNumber(expression) ? "dup2" : "dup");
  if (isNumber(expression) && !(local && local->isNumber)) code_.call(kBox);
  if (local) return store(*local);
  code_.call(unit_.global(expression.name.text).set);
}

void Emitter::emitNumbers(const Expression& expression, std::string_view message) {
  const auto unbox = [&] {
    code_.push(message).call({MethodRef::Static, kNumber, "in", Type::Double, {kObject, kString}});
  };
  for (const Expression* operand : expression.operands) emit(*operand);
  at(expression.line);
  if (!isNumber(*expression.operands.back())) unbox();
  if (expression.operands.size() == 1 || isNumber(*expression.operands[0])) return;
  code_.store(spareNumber_);
  unbox();
  code_.load(spareNumber_);
}

void Emitter::emitSum(const Expression& expression) {
  if (isNumber(expression)) {
    emitNumbers(expression, "Operands must be two numbers or two strings.");
    code_.op("dadd");
    return;
  }
  for (const Expression* operand : expression.operands) emit(*operand);
  at(expression.line);
  const Label strings = code_.label();
  const Label done = code_.label();
  if (!isLiteral(*expression.operands[0], Kind::String) && !isLiteral(*expression.operands[1], Kind::String)) {
    code_.op("dup2")
        .call({MethodRef::Static, kNumber, "areBoth", Type::Bool, {kObject, kObject}})
        .branch("ifeq", strings);
    code_.call({MethodRef::Static, kNumber, "add", kObject, {kObject, kObject}}).jump(done);
  }
  code_.bind(strings).call({MethodRef::Static, kValues, "concatenate", kObject, {kObject, kObject}}).bind(done);
}

void Emitter::emitLogical(const Expression& expression) {
  const Label done = code_.label();
  emitObject(*expression.operands[0]);
  code_.op("dup").call({MethodRef::Static, kValues, "isTruthy", Type::Bool, {kObject}});
  code_.branch(expression.token.kind == Kind::Or ? "ifne" : "ifeq", done).op("pop");
  emitObject(*expression.operands[1]);
  code_.bind(done);
}

void Emitter::emitTruth(const Expression& expression) {
  const Label isFalse = code_.label();
  const Label done = code_.label();
  emitBranch(expression, false, isFalse);
  code_.get(constant("true")).jump(done).bind(isFalse).get(constant("false")).bind(done);
}

void Emitter::emitBranch(const Expression& expression, bool sense, Label target) {
  const Kind kind = expression.token.kind;
  if (expression.form == Expression::Unary && kind == Kind::Bang)
    return emitBranch(*expression.operands[0], !sense, target);
  if (expression.form == Expression::Logical) {
    const bool decides = kind == Kind::Or;
    const Label skip = code_.label();
    emitBranch(*expression.operands[0], decides, decides == sense ? target : skip);
    emitBranch(*expression.operands[1], sense, target);
    code_.bind(skip);
  } else if (expression.form != Expression::Binary || kind < Kind::BangEqual || kind > Kind::LessEqual) {
    emitObject(expression);
    code_.call({MethodRef::Static, kValues, "isTruthy", Type::Bool, {kObject}}).branch(sense ? "ifne" : "ifeq", target);
  } else if (kind == Kind::EqualEqual || kind == Kind::BangEqual) {
    emitEquality(expression, sense == (kind == Kind::EqualEqual), target);
  } else {
    // `a <= b` is `!(a > b)`, so it holds for NaN.
    emitNumbers(expression, kNeedsNumbers);
    const bool holds = sense == (kind == Kind::Less || kind == Kind::Greater);
    if (kind == Kind::Less || kind == Kind::GreaterEqual)
      code_.op("dcmpg").branch(holds ? "iflt" : "ifge", target);
    else
      code_.op("dcmpl").branch(holds ? "ifgt" : "ifle", target);
  }
}

void Emitter::emitEquality(const Expression& expression, bool sense, Label target) {
  const Expression& left = *expression.operands[0];
  const Expression& right = *expression.operands[1];
  if (isNumber(left) && isNumber(right)) {
    emitNumbers(expression, {});
    code_.op("dcmpl").branch(sense ? "ifeq" : "ifne", target);
    return;
  }
  emitObject(left);
  emitObject(right);
  at(expression.line);
  if (isLiteral(right, Kind::Nil) || isLiteral(right, Kind::True) || isLiteral(right, Kind::False))
    code_.branch(sense ? "if_acmpeq" : "if_acmpne", target);
  else
    code_.call({MethodRef::Static, kValues, "areEqual", Type::Bool, {kObject, kObject}})
        .branch(sense ? "ifne" : "ifeq", target);
}

void Emitter::emitLookup(const Expression& expression, const MethodRef& find) {
  at(expression.line);
  if (usesSuper(expression))
    code_.op("checkcast", kClass).get(kShapeOfClass);
  else
    code_.call({MethodRef::Static, kShape, "of", kShape, {kObject}});
  code_.promote(kShape, "shape at ." + std::string(expression.token.text)).push(expression.token.text).call(find);
}

void Emitter::emitSet(const Expression& expression, bool isUsed) {
  for (const Expression* operand : expression.operands) emitObject(*operand);
  const Local value = spill();
  code_.op("dup");
  emitLookup(expression, {MethodRef::Virtual, kShape, "findToSet", kMember, {kString}});
  code_.op("swap").load(value).call({MethodRef::Virtual, kMember, "set", Type::Void, {kObject, kObject}});
  if (isUsed) code_.load(value);
  --spilled_;
}

void Emitter::emitArray(Operands elements) {
  code_.push(static_cast<int>(elements.size())).newArray(kObject);
  for (int index = 0; const Expression* element : elements) {
    code_.op("dup").push(index++);
    emitObject(*element);
    code_.op("aastore");
  }
}

void Emitter::emitCall(const Expression& expression) {
  const Operands arguments = Operands(expression.operands).subspan(1);
  emitObject(*expression.operands[0]);
  code_.call({MethodRef::Static, kCallable, "of", kCallable, {kObject}}).pushNull();
  if (arguments.size() > kMostDirectArguments)
    emitArray(arguments);
  else
    for (const Expression* argument : arguments) emitObject(*argument);
  at(expression.line);
  code_.call(callWith(arguments.size()));
}

// The method is looked up after the arguments have been evaluated, and has to lie under them.
void Emitter::emitInvoke(const Expression& expression) {
  const Operands arguments = Operands(expression.operands).subspan(usesSuper(expression) ? 2 : 1);
  emitObject(*expression.operands[0]);
  std::vector<Local> passed = {spill()};
  if (arguments.size() > kMostDirectArguments) {
    emitArray(arguments);
    passed.push_back(spill());
  } else {
    for (const Expression* argument : arguments) {
      emitObject(*argument);
      passed.push_back(spill());
    }
  }
  if (usesSuper(expression))
    emitObject(*expression.operands[1]);
  else
    code_.load(passed[0]);
  emitLookup(expression, kFind);
  code_.load(passed[0]).call(kCalleeOf);
  for (const Local each : passed) code_.load(each);
  code_.call(callWith(arguments.size()));
  spilled_ -= passed.size();
}

} // namespace lox
