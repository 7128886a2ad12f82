#include "jdk/Upcalls.h"

#include "runtime/Executor.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Members.h"

#include <cstring>
#include <fmt/core.h>

namespace hunch::jdk {
namespace {

Value callWith(Thread& thread, Method& method, const Handle* receiver, ArgumentList arguments) {
  constexpr size_t kMaxArguments = 20;
  HUNCH_CHECK(arguments.size() < kMaxArguments, "too many arguments for an upcall");
  Value values[kMaxArguments];
  size_t count = 0;
  if (receiver) values[count++] = receiver->get();
  for (const Argument& argument : arguments) values[count++] = argument.value();
  const Value result = runtime::call(thread, method, std::span<const Value>(values, count));
  return thread.hasException() ? nullptr : result;
}

} // namespace

Method& requireMethod(const Class& type, std::string_view name, std::string_view descriptor) {
  Method* method = runtime::lookupMethod(type, name, descriptor);
  if (!method) refuseLibrary(fmt::format("it has no method {}.{}{}", type.externalName(), name, descriptor));
  return *method;
}

Class* bootClass(Thread& thread, std::string_view name) {
  if (thread.hasException()) return nullptr;
  Class* type = runtime::loadClass(thread, thread.engine().bootLoader(), name);
  return type && runtime::ensureInitialized(thread, *type) ? type : nullptr;
}

bool extendsBootClass(const Class& type, std::string_view name) {
  for (const Class* ancestor = &type; ancestor; ancestor = ancestor->super)
    if (ancestor->name == name && ancestor->loader->isBoot()) return true;
  return false;
}

Value callStatic(Thread& thread, std::string_view className, std::string_view name, std::string_view descriptor,
                 ArgumentList arguments) {
  const Class* type = bootClass(thread, className);
  return type ? callWith(thread, requireMethod(*type, name, descriptor), nullptr, arguments) : nullptr;
}

Value callVirtual(Thread& thread, std::string_view name, std::string_view descriptor, ArgumentList arguments) {
  if (thread.hasException()) return nullptr;
  const Class& type = classOf(arguments.begin()->value().asObject());
  // The method meant is the library's: a subclass may have an unrelated one of the same name.
  const Class* library = &type;
  while (!library->loader->isBoot()) library = library->super;
  return callWith(thread, *type.select(requireMethod(*library, name, descriptor)), nullptr, arguments);
}

Object* allocate(Thread& thread, std::string_view className) {
  Class* type = bootClass(thread, className);
  return type ? runtime::newInstance(thread, *type) : nullptr;
}

void initialize(Thread& thread, const Handle& object, std::string_view descriptor, ArgumentList arguments) {
  if (!thread.hasException())
    callWith(thread, requireMethod(classOf(object), "<init>", descriptor), &object, arguments);
}

Object* construct(Thread& thread, std::string_view className, std::string_view descriptor, ArgumentList arguments) {
  const Handle object(thread, allocate(thread, className));
  initialize(thread, object, descriptor, arguments);
  return thread.hasException() ? nullptr : object.get();
}

void setField(Object* holder, std::string_view name, Value value) {
  requireField(classOf(holder), name).store(holder, value);
}

Array* newPrimitiveArray(Thread& thread, BasicType type, size_t length) {
  if (length > INT32_MAX && !thread.hasException())
    throwNew(thread, "java/lang/OutOfMemoryError", "Requested array size exceeds VM limit");
  if (thread.hasException()) return nullptr;
  return runtime::newArray(thread, thread.engine().arrayClass(type), static_cast<int32_t>(length));
}

Array* newObjectArray(Thread& thread, std::string_view elementClass, size_t length) {
  if (thread.hasException()) return nullptr;
  Class* element = runtime::loadClass(thread, thread.engine().bootLoader(), elementClass);
  Class* type = element ? runtime::arrayClassOf(thread, *element) : nullptr;
  return type ? runtime::newArray(thread, *type, static_cast<int32_t>(length)) : nullptr;
}

Array* newByteArrayOrNull(Thread& thread, std::span<const uint8_t> bytes) {
  Array* array = bytes.empty() ? nullptr : newPrimitiveArray(thread, BasicType::Byte, bytes.size());
  if (array) std::memcpy(array->data<uint8_t>(), bytes.data(), bytes.size());
  return array;
}

Array* newMirrorArray(Thread& thread, std::span<Class* const> classes) {
  return mapToArray(thread, "java/lang/Class", classes, [](const Class* type) { return type->mirror(); });
}

} // namespace hunch::jdk
