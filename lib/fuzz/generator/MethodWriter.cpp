#include "fuzz/generator/MethodWriter.h"

#include <algorithm>

namespace hunch::fuzz {

std::string fieldName(Type type) {
  constexpr std::string_view kNames[] = {"int", "long", "float", "double", "boolean", "byte", "char", "short", "node"};
  const Type element = isArray(type) ? type.substr(1) : type;
  const std::string_view name = kNames[std::ranges::find(kStoredTypes, element) - kStoredTypes];
  return fmt::format("{}{}", name, isArray(type) ? "s" : "Value");
}

std::string newArrayInstruction(Type array) {
  const std::string name = fieldName(array);
  return isReference(array.substr(1)) ? "anewarray Node" : "newarray " + name.substr(0, name.size() - 1);
}

MethodWriter::MethodWriter(Outline& outline, const Callee& method, int size, double budget)
    : outline_(outline), dice_(outline.dice), method_(method), fuel_(size), budget_(budget) {
  if (method.isVirtual) declare(kNode, true);
  iteration_ = declare(kInt, true);
  for (const Type& parameter : method.parameters)
    declare(parameter, method.isRecursive && &parameter == method.parameters.data());
  if (dice_.oneIn(30)) here_.freeSlot += 250; // Soon needs `wide`.
}

std::string MethodWriter::write() {
  const size_t parameters = here_.locals.size();
  const int count = fuel_ < 20 ? 0 : dice_.among({1, 2, 3, 4, fuel_ / 8});
  for (int i = 0; i < count; ++i) {
    const Type type = anyType();
    leaf(type);
    store(declare(type));
  }
  while (fuel_ > 8) statement();
  noteLocalsFrom(parameters);
  fuel_ = std::max(fuel_, 4);
  if (!outline_.makesTailCalls) {
    returnValue();
    return code_ + handlers_;
  }
  endInTailCalls();
  return "    .annotation Lhunch/Speculation$TailCalls;\n" + code_ + handlers_;
}

void MethodWriter::emitLine(std::string_view instruction) {
  code_.append("    ").append(instruction).append("\n");
  cost_ += here_.frequency;
  --fuel_;
}

std::string MethodWriter::newLabel() { return fmt::format("L{}", labels_++); }

void MethodWriter::place(const std::string& label) { code_.append(label).append(":\n"); }

bool MethodWriter::writeOneOf(std::span<const Shape> shapes, Type type) {
  Dice taste(outline_.taste + shapes.size());
  std::vector<const Shape*> tickets;
  for (const Shape& shape : shapes) tickets.insert(tickets.end(), shape.weight * taste.among({0, 1, 1, 1, 3}), &shape);
  for (int attempt = 0; attempt < 8 && !tickets.empty(); ++attempt)
    if ((this->*dice_.among(tickets)->write)(type)) return true;
  return false;
}

bool MethodWriter::canAfford(double instructions) const { return cost_ + (instructions * here_.frequency) <= budget_; }

MethodWriter::Local MethodWriter::declare(Type type, bool isReadOnly) {
  here_.locals.push_back({type, here_.freeSlot, isReadOnly});
  here_.freeSlot += isWide(type) ? 2 : 1;
  return here_.locals.back();
}

std::optional<MethodWriter::Local> MethodWriter::findLocal(Type type, bool toWrite) {
  std::vector<Local> found;
  for (const Local& local : here_.locals)
    if (local.type == type && !(toWrite && local.isReadOnly)) found.push_back(local);
  if (found.empty()) return std::nullopt;
  return dice_.oneIn(3) ? found.back() : dice_.among(found);
}

void MethodWriter::load(const Local& local) {
  emit("{}load{}{}", prefixOf(local.type), local.slot < 4 ? '_' : ' ', local.slot);
}

void MethodWriter::store(const Local& local) {
  emit("{}store{}{}", prefixOf(local.type), local.slot < 4 ? '_' : ' ', local.slot);
}

void MethodWriter::duplicate(Type type) { emitLine(isWide(type) ? "dup2" : "dup"); }

void MethodWriter::drop(Type type) { emitLine(isWide(type) ? "pop2" : "pop"); }

Type MethodWriter::anyType() {
  if (dice_.oneIn(5)) return kNode;
  return dice_.oneIn(8) ? kArrays[dice_.among(outline_.stored)] : dice_.among(kNumbers);
}

Type MethodWriter::storedType() { return kStoredTypes[dice_.among(outline_.stored)]; }

std::optional<Type> MethodWriter::storedTypeFor(Type type) {
  std::vector<Type> found;
  for (const size_t index : outline_.stored)
    if (widened(kStoredTypes[index]) == type) found.push_back(kStoredTypes[index]);
  return found.empty() ? std::nullopt : std::optional(dice_.among(found));
}

/// Adds the top of the stack to the hash, which so records the order of effects too.
void MethodWriter::note(Type type) {
  if (isReference(type)) {
    convert(type, kInt);
    type = kInt;
  }
  if (type == kFloat) emit("f2d");
  if (type == kFloat || type == kDouble) emit("invokestatic java/lang/Double.doubleToLongBits(D)J");
  emit("invokestatic Main.note({})V", widened(type) == kInt ? kInt : kLong);
  cost_ += 8 * here_.frequency;
}

void MethodWriter::noteLocalsFrom(size_t first) {
  for (size_t i = first; i < here_.locals.size(); ++i) {
    if (dice_.oneIn(4)) continue;
    const Local local = here_.locals[i];
    load(local);
    note(local.type);
  }
}

void MethodWriter::endInTailCalls() {
  const std::string returns = method_.result == kVoid ? "return" : fmt::format("{}return", prefixOf(method_.result));
  Callee relay = method_;
  for (const std::string& name : method_.relays) {
    const std::string other = newLabel();
    emit("iload_1");
    emit("ifle {}", other);
    if (&name != &method_.relays.back()) jumpSometimes(other);
    relay.name = name;
    arguments(method_);
    emit("invokestatic Main.{}", relay.signature());
    emitLine(returns);
    place(other);
  }
  if (!call(widened(method_.result))) return returnValue();
  emitLine(returns);
}

void MethodWriter::returnValue() {
  if (method_.result == kVoid) return emit("return");
  value(widened(method_.result));
  emit("{}return", prefixOf(method_.result));
}

} // namespace hunch::fuzz
