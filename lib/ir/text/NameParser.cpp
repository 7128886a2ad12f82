#include "ir/text/NameParser.h"

#include "bytecode/Instruction.h"
#include "bytecode/MethodFlow.h"
#include "codegen/Target.h"
#include "ir/text/Syntax.h"
#include "runtime/Engine.h"
#include "runtime/classes/Classes.h"
#include "runtime/threads/Thread.h"

#include <algorithm>
#include <charconv>

namespace hunch::ir {

using bytecode::Token;
using runtime::Class;
using runtime::Method;

bool NameParser::startsInstruction(const Method& method, int64_t bci) {
  const std::span<const uint8_t> code = method.code()->bytes;
  std::vector<uint32_t>& starts = instructionStarts_[&method];
  if (starts.empty())
    for (uint32_t start = 0; start < code.size(); start = bytecode::decode(code, start).next()) starts.push_back(start);
  return std::ranges::binary_search(starts, bci);
}

std::string_view NameParser::nameAfter(size_t skip, std::string_view what) {
  const std::string_view text = name(what).text;
  if (failed()) return {};
  // A quoted name is a token of its own.
  return skip < text.size() ? text.substr(skip) : std::string_view(name(what).text);
}

Class* NameParser::load(const Token& at, std::string_view name) {
  if (failed()) return nullptr;
  for (size_t i = 0; i < bytecode::kBasicTypeCount; ++i)
    if (Class& primitive = thread_.engine().primitiveClass(static_cast<runtime::BasicType>(i)); primitive.name == name)
      return &primitive;

  std::string internal(name);
  std::ranges::replace(internal, '.', '/');
  const bool isValid =
      internal.starts_with('[') ? bytecode::isValidFieldDescriptor(internal) : bytecode::isValidClassName(internal);
  Class* found = isValid ? runtime::loadClass(thread_, loader_, internal) : nullptr;
  if (found && runtime::linkClass(thread_, *found)) return found;
  // The exception stays pending, since only the platform can describe it.
  fail(at, "cannot {} the class {}", found ? "link" : "load", name);
  return nullptr;
}

Class* NameParser::type(size_t skip) {
  const Token& at = peek();
  return load(at, nameAfter(skip, "a class"));
}

Method* NameParser::methodOf(Class* holder) {
  expect(":");
  expect(":");
  const Token& at = name("the name of a method");
  if (failed()) return nullptr;
  Method* found = nullptr;
  for (Method& each : holder->methods) {
    if (!at.text.starts_with(each.name)) continue;
    const std::string_view descriptor = std::string_view(at.text).substr(each.name.size());
    if (!descriptor.empty() && descriptor != each.descriptor) continue;
    if (std::exchange(found, &each)) fail(at, "{} is overloaded, so it needs its descriptor", each.qualifiedName());
  }
  if (!found) fail(at, "{} declares no method {}", holder->externalName(), at.text);
  return failed() ? nullptr : found;
}

Method* NameParser::method(size_t skip) { return methodOf(type(skip)); }

const runtime::Field* NameParser::field() {
  const Token& at = name("a field");
  const std::string_view text = at.text;
  const size_t dot = text.rfind('.');
  if (dot == std::string_view::npos) fail(at, "expected a field as Class.name, but found '{}'", text);
  const Class* holder = load(at, text.substr(0, dot));
  const std::string_view descriptor = accept(":") ? std::string_view(name("a descriptor").text) : "";
  if (failed()) return nullptr;
  const runtime::Field* found = nullptr;
  for (const runtime::Field& each : holder->fields) {
    if (each.name != text.substr(dot + 1) || (!descriptor.empty() && each.descriptor != descriptor)) continue;
    if (std::exchange(found, &each)) fail(at, "{} is overloaded, so it needs ':' and its descriptor", text);
  }
  if (!found) fail(at, "{} declares no field {}", holder->externalName(), text.substr(dot + 1));
  return failed() ? nullptr : found;
}

std::optional<Symbol> NameParser::symbol() {
  const auto symbolOf = [](const auto* subject) {
    return subject ? std::optional(Symbol::of(*subject)) : std::nullopt;
  };
  const Token& at = peek();
  if (at.text.starts_with('@')) {
    Class* holder = type(1);
    return peek().is(":") ? symbolOf(methodOf(holder)) : symbolOf(holder);
  }
  const auto kind = static_cast<Symbol::Kind>(oneOf(kSymbolKindNames, "a symbol"));
  if (kind == Symbol::Kind::Helper) return symbolOf(helper());
  if (kind == Symbol::Kind::Static) {
    const runtime::Field* named = field();
    if (named && !named->isStatic()) fail(at, "{} is not static", named->qualifiedName());
    return symbolOf(failed() ? nullptr : named);
  }
  const std::string_view text = name("the name of a symbol").text;
  const std::optional<Symbol> found = codegen::Target(thread_.engine()).find(kind, text);
  if (!found) fail(at, "there is no symbol {} {}", at.text, text);
  return found;
}

const runtime::SlowPath* NameParser::helper() {
  const runtime::SlowPath* path = peek().kind == Token::Kind::Word ? runtime::findSlowPath(peek().text) : nullptr;
  path ? static_cast<void>(take()) : failExpecting("the name of a slow path");
  return path;
}

BasicType NameParser::valueType() {
  return accept(bytecode::nameOf(BasicType::Reference)) ? BasicType::Reference
                                                        : primitiveType("'object' or a primitive type");
}

Region NameParser::region() {
  Region region{static_cast<Region::Kind>(oneOf(kRegionNames, "a region of memory"))};
  if (region.kind == Region::Kind::Field) region.field = field();
  if (region.kind == Region::Kind::Elements) region.element = valueType();
  return region;
}

void NameParser::checkPosition(const Token& at, const Method* method, int64_t bci) {
  if (failed()) return;
  if (!method->code())
    fail(at, "{} has no bytecode", method->qualifiedName());
  else if (!startsInstruction(*method, bci) || !method->flow().isReachable(bci))
    fail(at, "{} has no reachable instruction at bci {}", method->qualifiedName(), bci);
}

runtime::Speculation NameParser::speculation() {
  size_t separator = peek().text.find('@');
  const auto kind = runtime::parseSpeculationKind(peek().text.substr(0, separator));
  if (separator == std::string::npos || !kind) {
    failExpecting("a bet, such as pruned_branch@Class::method:0");
    return {};
  }
  runtime::Speculation bet{*kind};
  while (separator != std::string::npos && !failed()) {
    Method* owner = method(separator + 1);
    expect(":");
    const std::string_view text = peek().text;
    separator = text.find('>');
    const std::string_view digits = text.substr(0, separator);
    uint32_t bci = 0;
    if (const auto [end, error] = std::from_chars(digits.begin(), digits.end(), bci);
        error != std::errc() || end != digits.end())
      failExpecting("a bci");
    checkPosition(peek(), owner, bci);
    if (bet.path.size() == kMaxFrames) fail(peek(), "a bet has at most {} frames", kMaxFrames);
    bet.path.insert(bet.path.begin(), {owner ? &owner->main : nullptr, bci});
  }
  take();
  return bet;
}

} // namespace hunch::ir
