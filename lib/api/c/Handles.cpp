#include "api/c/Handles.h"

#include "bytecode/Descriptor.h"

#include <fmt/format.h>

namespace hunch::api::c {

namespace {

Type parseType(std::string_view descriptor) {
  if (descriptor == "V") return Type::Void;
  if (!bytecode::isValidFieldDescriptor(descriptor))
    throw UsageError(fmt::format("'{}' is not the descriptor of a type, as I and Ljava/lang/String; are", descriptor));
  if (descriptor.size() == 1) return static_cast<Type::Primitive>(descriptor.front());
  return Type::named(bytecode::classNameOfDescriptor(descriptor));
}

} // namespace

Type typeOf(const char* descriptor) { return parseType(textOf(descriptor)); }

MethodRef signatureOf(const char* descriptor) {
  if (!bytecode::isValidMethodDescriptor(textOf(descriptor)))
    throw UsageError(fmt::format("'{}' is not the descriptor of a method, as (IJ)V is", descriptor));
  MethodRef method;
  method.result = parseType(bytecode::forEachParameter(
      descriptor, [&](std::string_view each) { method.parameters.push_back(parseType(each)); }));
  return method;
}

Value valueOf(const hunch_value& value) {
  switch (value.kind) {
  case HUNCH_VOID: return {};
  case HUNCH_BOOL: return value.as.truth;
  case HUNCH_INTEGER: return value.as.integer;
  case HUNCH_REAL: return value.as.real;
  case HUNCH_TEXT: return value.as.text;
  case HUNCH_OBJECT: return refOf(value.as.object);
  }
  throw UsageError("A value has no valid kind");
}

std::vector<Value> valuesOf(const hunch_value* values, size_t count) {
  std::vector<Value> converted;
  converted.reserve(count);
  for (const hunch_value& value : arrayOf(values, count)) converted.push_back(valueOf(value));
  return converted;
}

void give(const Value& value, hunch_value* result) {
  if (!result) return;
  const Value::Variant& given = value.variant();
  if (const auto* number = std::get_if<int64_t>(&given))
    *result = {HUNCH_INTEGER, {.integer = *number}};
  else if (const auto* real = std::get_if<double>(&given))
    *result = {HUNCH_REAL, {.real = *real}};
  else if (const auto* truth = std::get_if<bool>(&given))
    *result = {HUNCH_BOOL, {.truth = *truth}};
  else if (const auto* object = std::get_if<Ref>(&given))
    *result = {HUNCH_OBJECT, {.object = *object ? new hunch_ref{*object} : nullptr}};
  else
    *result = {HUNCH_VOID};
}

void give(Ref object, hunch_ref** result) {
  if (result) *result = object ? new hunch_ref{std::move(object)} : nullptr;
}

void give(std::string_view text, char** result) {
  if (!result) return;
  *result = new char[text.size() + 1]();
  text.copy(*result, text.size());
}

Value callHost(hunch_host_function function, void* data, std::span<const Value> arguments) {
  using Owned = std::unique_ptr<hunch_ref>;
  std::vector<hunch_value> lent(arguments.size());
  std::vector<Owned> objects;
  for (size_t i = 0; i < arguments.size(); ++i) {
    give(arguments[i], &lent[i]);
    if (lent[i].kind == HUNCH_OBJECT) objects.push_back(Owned(lent[i].as.object));
  }
  hunch_value result{HUNCH_VOID};
  hunch_error* error = function(data, lent.data(), lent.size(), &result);

  hunch_ref* returned = result.kind == HUNCH_OBJECT ? result.as.object : nullptr;
  const Owned owned(std::ranges::count(objects, returned, &Owned::get) == 0 ? returned : nullptr);
  rethrow(error);
  return valueOf(result);
}

} // namespace hunch::api::c
