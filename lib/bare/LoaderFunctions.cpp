// Loaders of the program's own. Each has the classes that it is given, and takes any other from the program.

#include "bare/BarePlatform.h"
#include "bare/HostFunctions.h"
#include "bytecode/ModifiedUtf8.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Objects.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/MetadataOwner.h"

#include <algorithm>

namespace hunch::bare {

using namespace runtime;

namespace {

ClassLoader& loaderOf(Object& guest, const Class& loaderClass) {
  auto*& loader = guest.field<ClassLoader*>(loaderClass.findField("address")->offset);
  if (!loader) {
    loader = &createClassLoader(*loaderClass.engine, &guest, Lifetime::Mortal);
    loader->owner().tieTo(guest);
  }
  return *loader;
}

Value define(Thread& thread, Method& method, Arguments arguments) {
  const Object* givenName = arguments[1].asObject();
  Object* array = arguments[2].asObject();
  if (!givenName || !array) {
    throwNullPointer(thread);
    return kNothing;
  }
  std::string name = bytecode::encodeModifiedUtf8(BarePlatform::of(thread).charsOf(givenName));
  std::ranges::replace(name, '.', '/');
  const int32_t offset = arguments[3].asInt();
  const int32_t length = arguments[4].asInt();
  if (offset < 0 || length < 0 || length > array->asArray()->length() - offset)
    throwNew(thread, "java/lang/ArrayIndexOutOfBoundsException");
  else if (name.empty() || name.starts_with("java/"))
    throwNew(thread, "java/lang/SecurityException", "Prohibited class name: " + name);
  if (thread.hasException()) return kNothing;

  const uint8_t* first = array->asArray()->data<uint8_t>() + offset;
  const Class* type = defineClass(thread, loaderOf(*arguments[0].asObject(), *method.holder), {first, first + length},
                                  {.expectedName = name});
  return type ? type->mirror() : nullptr;
}

Value instantiate(Thread& thread, Method&, Arguments arguments) {
  Class& type = BarePlatform::of(thread).classOfMirror(arguments[0].asObject());
  Method* constructor = type.findMethod("<init>", "()V");
  if (!constructor || !constructor->flags.isPublic() || type.flags.isAbstract()) {
    throwNew(thread, "java/lang/InstantiationException", type.externalName());
    return kNothing;
  }
  const Handle instance(thread, newInstance(thread, type));
  if (instance) call(thread, *constructor, {instance.get()});
  return instance.get();
}

constexpr HostFunction kLoaderFunctions[] = {
    {"java/lang/Class", "newInstance", instantiate},
    {"java/lang/ClassLoader", "defineClass", define},
};

} // namespace

std::span<const HostFunction> loaderFunctions() { return kLoaderFunctions; }

} // namespace hunch::bare
