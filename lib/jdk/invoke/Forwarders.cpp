#include "jdk/invoke/Forwarders.h"

#include "jdk/foreign/Foreign.h"
#include "jdk/invoke/Targets.h"
#include "runtime/code/Stubs.h"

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

/// A MethodVersion::compiledEntry: the version, and then the arguments that travel in registers.
using CompiledEntry = __attribute__((preserve_none)) uint64_t (*)(runtime::MethodVersion*, Object*, Object*, Object*,
                                                                  Object*, Object*, Object*, Object*, Object*);
static_assert(runtime::kRegisterArguments == 8);

/// The interpreter's, which every forwarder starts with. A process has one JDK.
std::atomic<const void*> generalEntry;

/// Takes a compiled call straight to its target, with no frame between. A null is left to the interpreter.
template <size_t Holder, Method* (*TargetOf)(const Object*), bool HasReceiver>
__attribute__((preserve_none)) uint64_t forwardCompiled(runtime::MethodVersion* forwarder, Object* a, Object* b,
                                                        Object* c, Object* d, Object* e, Object* f, Object* g,
                                                        Object* h) {
  Method* target = HasReceiver && !a ? nullptr : TargetOf(std::get<Holder>(std::tuple(a, b, c, d, e, f, g, h)));
  const void* entry = (target ? target->main.compiledEntry : generalEntry).load(std::memory_order_acquire);
  [[clang::musttail]] return reinterpret_cast<CompiledEntry>(const_cast<void*>(entry))(
      target ? &target->main : forwarder, a, b, c, d, e, f, g, h);
}

template <bool HasReceiver, size_t... Last>
constexpr std::array<CompiledEntry, sizeof...(Last)> linkersFor(std::index_sequence<Last...>) {
  return {forwardCompiled<Last, targetOfMemberName, HasReceiver>...};
}

/// Null for the forwarders that dispatch, and for a MemberName that is not in a register.
CompiledEntry shortcutFor(const Method& forwarder) {
  constexpr auto kPositions = std::make_index_sequence<runtime::kRegisterArguments>();
  if (forwarder.forward == invokeBasic) return forwardCompiled<0, targetOfMethodHandle, true>;
  const size_t last = forwarder.argumentCount - 1;
  if (!forwarder.forward || forwarder.forward == linkToDispatched || last >= kPositions.size()) return nullptr;
  return (forwarder.forward == linkToSpecial ? linkersFor<true>(kPositions) : linkersFor<false>(kPositions))[last];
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
  if (holder.name != "java/lang/invoke/MethodHandle") return nullptr;
  const runtime::ForwardFunction forward = forwardFunctionNamed(name);
  if (!forward && name != "linkToNative") return nullptr;
  const std::string erased = erase(descriptor);
  const std::scoped_lock lock(mutex_);
  Method*& method = methods_[std::string(name) + erased];
  if (!method) {
    using namespace bytecode;
    const uint16_t flags = kAccNative | kAccSynthetic | kAccFinal | (forward == invokeBasic ? 0 : kAccStatic);
    method = &runtime::createSyntheticMethod(holder, name, erased, {flags});
    method->forward = forward;
    method->isHidden = true;
    if (!forward) method->native = callForeignFunction;
    generalEntry = method->main.compiledEntry.load();
    if (const auto shortcut = shortcutFor(*method))
      method->main.compiledEntry = reinterpret_cast<const void*>(shortcut);
  }
  return method;
}

} // namespace hunch::jdk
