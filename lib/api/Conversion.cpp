#include "api/Conversion.h"

#include "api/Text.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"

#include <fmt/format.h>

namespace hunch::api {

using runtime::BasicType;

namespace {

int rateInteger(int64_t number, BasicType type) {
  switch (type) {
  case BasicType::Int: return std::in_range<int32_t>(number) ? 5 : 0;
  case BasicType::Long: return 4;
  case BasicType::Double: return 3;
  case BasicType::Float: return 2;
  case BasicType::Short: return std::in_range<int16_t>(number);
  case BasicType::Char: return std::in_range<uint16_t>(number);
  case BasicType::Byte: return std::in_range<int8_t>(number);
  default: return 0;
  }
}

int rateReference(const Entry& entry, const Value& value, Declared declared) {
  const Ref* ref = std::get_if<Ref>(&value.variant());
  if (ref && !*ref) return 1;
  const runtime::Class* wanted = runtime::loadType(entry.thread(), *declared.context.loader, declared.descriptor);
  entry.check();
  const runtime::Class& actual = ref ? runtime::classOf(entry.objectOf(*ref)) : entry.load(Type::string());
  if (!actual.isSubtypeOf(*wanted)) return 0;
  return wanted == &entry.engine().objectClass() ? 1 : wanted == &actual ? 3 : 2;
}

runtime::Field& findField(runtime::Class& type, std::string_view name, bool isStatic) {
  const std::string text = toVariableName(name);
  for (const runtime::Class* holder = &type; holder; holder = holder->super)
    if (runtime::Field* field = holder->findField(text); field && field->isStatic() == isStatic) return *field;
  refuse(fmt::format("{} has no {} field '{}'", type.externalName(), isStatic ? "static" : "instance", text));
}

} // namespace

Value fromGuest(Session& session, runtime::Value value, BasicType type) {
  switch (type) {
  case BasicType::Void: return {};
  case BasicType::Boolean: return value.asInt() != 0;
  case BasicType::Long: return value.asLong();
  case BasicType::Float: return value.asFloat();
  case BasicType::Double: return value.asDouble();
  case BasicType::Reference: return session.hold(value.asObject());
  default: return value.asInt();
  }
}

std::string describe(const Entry& entry, const Value& value) {
  const Ref* ref = std::get_if<Ref>(&value.variant());
  if (!ref || !*ref) return value.describe();
  return "a " + bytecode::toStandardUtf8(runtime::classOf(entry.objectOf(*ref)).externalName());
}

int rateNumber(const Value& value, BasicType type) {
  const Value::Variant& given = value.variant();
  if (const auto* number = std::get_if<int64_t>(&given)) return rateInteger(*number, type);
  if (std::holds_alternative<double>(given)) return type == BasicType::Double ? 2 : type == BasicType::Float;
  return std::holds_alternative<bool>(given) && type == BasicType::Boolean;
}

int rate(const Entry& entry, const Value& value, Declared declared) {
  const BasicType type = bytecode::basicTypeOf(declared.descriptor);
  const Value::Variant& given = value.variant();
  if (std::holds_alternative<std::monostate>(given)) return type == BasicType::Void;
  if (!std::holds_alternative<std::string>(given) && !std::holds_alternative<Ref>(given))
    return rateNumber(value, type);
  return type == BasicType::Reference ? rateReference(entry, value, declared) : 0;
}

Value admit(const Entry& entry, const Value& value, Declared type, const std::function<std::string()>& what) {
  if (rate(entry, value, type) == 0)
    refuse(fmt::format("{} needs {}, but got {}", what(), bytecode::sourceTypeName(type.descriptor),
                       toGuestText(describe(entry, value))));
  const auto* text = std::get_if<std::string>(&value.variant());
  return text ? entry.newString(*text) : value;
}

runtime::Value toGuest(const Session& session, const Value& value, BasicType type) {
  switch (type) {
  case BasicType::Void: return nullptr;
  case BasicType::Boolean: return int32_t{value.as<bool>()};
  case BasicType::Long: return value.as<int64_t>();
  case BasicType::Float: return value.as<float>();
  case BasicType::Double: return value.as<double>();
  case BasicType::Reference: return session.objectOf(std::get<Ref>(value.variant()));
  default: return value.as<int32_t>();
  }
}

Value readField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name) {
  const runtime::Field& field = findField(type, name, !holder);
  entry.initialize(*field.holder);
  const runtime::Value value = field.load(entry.objectOf(holder));
  // With an array, the host could write its elements.
  if (field.type == BasicType::Reference && value.asObject() && value.asObject()->isArray() &&
      isPlatformSecret(entry, field))
    refuse(field.qualifiedName() + " is private to the platform");
  return fromGuest(entry.session(), value, field.type);
}

void writeField(const Entry& entry, runtime::Class& type, const Ref& holder, std::string_view name,
                const Value& value) {
  runtime::Field& field = findField(type, name, !holder);
  if (field.flags.isFinal()) refuse(field.qualifiedName() + " is final");
  if (isPlatformSecret(entry, field)) refuse(field.qualifiedName() + " is private to the platform");
  entry.initialize(*field.holder);
  const Value admitted = admit(entry, value, {*field.holder, field.descriptor}, [&] { return field.qualifiedName(); });
  runtime::announceWrite(entry.thread(), field);
  const runtime::Value raw = toGuest(entry.session(), admitted, field.type);
  field.store(entry.objectOf(holder), raw);
}

} // namespace hunch::api
