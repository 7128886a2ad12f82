#include "jdk/invoke/Forwarders.h"

#include "jdk/invoke/Targets.h"

namespace hunch::jdk {
namespace {

using runtime::Arguments;

Object* receiverOf(Thread& thread, Arguments arguments) {
  Object* receiver = arguments[0].asObject();
  if (!receiver) runtime::throwNullPointer(thread);
  return receiver;
}

Method* invokeBasic(Thread& thread, Method&, Arguments arguments) {
  const Object* handle = receiverOf(thread, arguments);
  return handle ? targetOfMethodHandle(handle) : nullptr;
}

Method* linkToStatic(Thread&, Method& forwarder, Arguments arguments) {
  return targetOfMemberName(arguments[forwarder.argumentCount - 1].asObject());
}

Method* linkToSpecial(Thread& thread, Method& forwarder, Arguments arguments) {
  return receiverOf(thread, arguments) ? linkToStatic(thread, forwarder, arguments) : nullptr;
}

Method* linkToDispatched(Thread& thread, Method& forwarder, Arguments arguments) {
  Method* declared = linkToSpecial(thread, forwarder, arguments);
  if (!declared) return nullptr;
  const Class& receiverClass = classOf(arguments[0].asObject());
  Method* selected = receiverClass.select(*declared);
  if (!selected) runtime::throwMissingInterface(thread, receiverClass, *declared->holder);
  return selected;
}

runtime::ForwardFunction forwardFunctionNamed(std::string_view name) {
  if (name == "invokeBasic") return invokeBasic;
  if (name == "linkToStatic") return linkToStatic;
  if (name == "linkToSpecial") return linkToSpecial;
  if (name == "linkToVirtual" || name == "linkToInterface") return linkToDispatched;
  return nullptr;
}

std::string_view eraseType(std::string_view descriptor) {
  if (bytecode::basicTypeOf(descriptor) == BasicType::Reference) return "Ljava/lang/Object;";
  return descriptor.find_first_of("ZBSC") == 0 ? "I" : descriptor;
}

std::string erase(std::string_view descriptor) {
  std::string erased = "(";
  const std::string_view result =
      bytecode::forEachParameter(descriptor, [&](std::string_view each) { erased += eraseType(each); });
  return erased.append(")").append(eraseType(result));
}

} // namespace

Method* Forwarders::find(Class& holder, std::string_view name, std::string_view descriptor) {
  const runtime::ForwardFunction forward =
      holder.name == "java/lang/invoke/MethodHandle" ? forwardFunctionNamed(name) : nullptr;
  if (!forward) return nullptr;
  const std::string erased = erase(descriptor);
  const std::scoped_lock lock(mutex_);
  Method*& method = methods_[std::string(name) + erased];
  if (!method) {
    using namespace bytecode;
    const uint16_t flags = kAccNative | kAccSynthetic | kAccFinal | (forward == invokeBasic ? 0 : kAccStatic);
    method = &runtime::createSyntheticMethod(holder, name, erased, {flags});
    method->forward = forward;
    method->isHidden = true;
  }
  return method;
}

} // namespace hunch::jdk
