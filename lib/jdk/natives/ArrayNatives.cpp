// java.lang.reflect.Array.

#include "jdk/Boxes.h"
#include "jdk/Upcalls.h"
#include "jdk/natives/Natives.h"
#include "runtime/classes/Classes.h"

namespace hunch::jdk {
namespace {

int32_t lengthOf(Thread& thread, Object& object) {
  if (object.isArray()) return object.asArray()->length();
  throwNew(thread, kIllegalArgument, "Argument is not an array");
  return 0;
}

struct Element {
  void* address = nullptr; ///< Null if an exception is pending.
  BasicType type = BasicType::Void;
};

Element locate(Thread& thread, Object* array, int32_t index) {
  if (!array) {
    runtime::throwNullPointer(thread);
  } else if (const int32_t length = lengthOf(thread, *array); index >= 0 && index < length) {
    const Class& type = classOf(array);
    return {array->asArray()->data<char>() + (size_t{type.elementSize} * index), type.component->basicType};
  } else if (!thread.hasException()) {
    throwNew(thread, kIndexOutOfBounds);
  }
  return {};
}

Value requireMatch(Thread& thread, std::optional<Value> converted) {
  if (!converted) throwNew(thread, kIllegalArgument, "argument type mismatch");
  return converted.value_or(nullptr);
}

Object* getBoxed(Thread& thread, Object* array, int32_t index) {
  const Element element = locate(thread, array, index);
  if (element.type == BasicType::Reference) return array->asArray()->referenceAt(index);
  return element.address ? box(thread, runtime::loadValue(element.address, element.type), element.type) : nullptr;
}

void setBoxed(Thread& thread, Object* array, int32_t index, Object* value) {
  const Element element = locate(thread, array, index);
  if (!element.address) return;
  if (element.type == BasicType::Reference) {
    if (value && !classOf(value).isSubtypeOf(*classOf(array).component))
      return throwNew(thread, kIllegalArgument, "array element type mismatch");
    return storeElement(array->asArray(), index, value);
  }
  const Value unboxed = requireMatch(thread, unbox(value, element.type));
  if (!thread.hasException()) runtime::storeValue(element.address, element.type, unboxed);
}

/// getInt and its kin, which differ in their result type.
Value getPrimitive(Thread& thread, Method& method, runtime::Arguments arguments) {
  const Element element = locate(thread, arguments[0].asObject(), arguments[1].asInt());
  if (!element.address) return nullptr;
  if (element.type == BasicType::Reference) return requireMatch(thread, std::nullopt);
  return requireMatch(thread,
                      widen(runtime::loadValue(element.address, element.type), element.type, method.resultType));
}

Value setPrimitive(Thread& thread, Method& method, runtime::Arguments arguments) {
  const Element element = locate(thread, arguments[0].asObject(), arguments[1].asInt());
  if (!element.address) return nullptr;
  const Value widened = requireMatch(thread, widen(arguments[2], method.argumentTypes[2], element.type));
  if (!thread.hasException()) runtime::storeValue(element.address, element.type, widened);
  return nullptr;
}

Class* addDimensions(Thread& thread, Class& component, size_t count) {
  const size_t existing = component.name.find_first_not_of('[');
  if (component.basicType == BasicType::Void || existing + count > bytecode::kMaxArrayDimensions) {
    throwNew(thread, kIllegalArgument);
    return nullptr;
  }
  Class* type = &component;
  for (size_t i = 0; i < count && type; ++i) type = runtime::arrayClassOf(thread, *type);
  return type;
}

Array* newArray(Thread& thread, Class& component, int32_t length) {
  Class* type = component.arrayClass;
  if (!type) type = addDimensions(thread, component, 1);
  return type ? runtime::newArray(thread, *type, length) : nullptr;
}

Array* newMultiArray(Thread& thread, Class& component, Array& dimensions) {
  const std::vector lengths(dimensions.data<int32_t>(), dimensions.data<int32_t>() + dimensions.length());
  if (lengths.empty()) {
    throwNew(thread, kIllegalArgument, "Wrong number of dimensions");
    return nullptr;
  }
  Class* type = addDimensions(thread, component, lengths.size());
  return type ? runtime::newMultiArray(thread, *type, lengths) : nullptr;
}

} // namespace

void addArrayNatives(Natives& natives) {
  Natives::Builder array = natives.of("java/lang/reflect/Array");
  array.add<lengthOf>("getLength")
      .add<getBoxed>("get")
      .add<setBoxed>("set")
      .add<newArray>("newArray")
      .add<newMultiArray>("multiNewArray");
  for (const std::string type : {"Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double"})
    array.add("get" + type, getPrimitive, 2).add("set" + type, setPrimitive, 3);
}

} // namespace hunch::jdk
