#include "jdk/Boxes.h"

#include "jdk/Upcalls.h"

namespace hunch::jdk {
namespace {

/// By BasicType.
constexpr std::string_view kWrappers[] = {"java/lang/Boolean", "java/lang/Character", "java/lang/Float",
                                          "java/lang/Double",  "java/lang/Byte",      "java/lang/Short",
                                          "java/lang/Integer", "java/lang/Long"};

} // namespace

Object* box(Thread& thread, Value value, BasicType type) {
  if (type == BasicType::Void) return nullptr;
  if (type == BasicType::Reference) return value.asObject();
  Object* wrapper = allocate(thread, kWrappers[static_cast<size_t>(type)]);
  if (wrapper) setField(wrapper, "value", value);
  return wrapper;
}

std::optional<Value> widen(Value value, BasicType from, BasicType to) {
  using enum BasicType;
  if (from == to) return value;
  const bool isInt = from == Byte || from == Short || from == Char || from == Int;
  if ((to == Short && from == Byte) || (to == Int && isInt)) return value;
  if (to == Double && from == Float) return double{value.asFloat()};
  if (!isInt && from != Long) return std::nullopt;
  const int64_t integer = isInt ? value.asInt() : value.asLong();
  switch (to) {
  case Long: return integer;
  case Float: return static_cast<float>(integer);
  case Double: return static_cast<double>(integer);
  default: return std::nullopt;
  }
}

std::optional<Value> unbox(const Object* object, BasicType type) {
  if (!object) return std::nullopt;
  const Class& wrapper = classOf(object);
  if (!wrapper.loader->isBoot()) return std::nullopt;
  for (const std::string_view name : kWrappers) {
    if (wrapper.name != name) continue;
    const Field& field = *wrapper.findField("value");
    return widen(runtime::loadValue(object->address() + field.offset, field.type), field.type, type);
  }
  return std::nullopt;
}

} // namespace hunch::jdk
