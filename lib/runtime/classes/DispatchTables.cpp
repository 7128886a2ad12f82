#include "runtime/classes/DispatchTables.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Exceptions.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/Metadata.h"
#include "runtime/frames/StackTrace.h"
#include "runtime/linking/Access.h"
#include "runtime/linking/Members.h"

#include <fmt/core.h>

#include <bit>
#include <unordered_set>

namespace hunch::runtime {
namespace {

/// Beyond this size an interface table takes collisions rather than grow.
constexpr uint32_t kRoomyInterfaceTable = 128;
/// More than the largest table has entries.
constexpr uint32_t kInterfaceHashes = 1 << 24;

/// Overriding is transitive: it is enough to override any method that has ever held the slot. In a class file
/// from before Java 7, only the one that holds it now counts.
bool overridesSlot(const Class& type, uint32_t slot) {
  constexpr uint16_t kFirstTransitiveVersion = 51;
  for (const Class* ancestor = type.super; ancestor && slot < ancestor->vtableSize; ancestor = ancestor->super) {
    const Method& inherited = *ancestor->vtable()[slot];
    if (!inherited.flags.isPackagePrivate() || isSameRuntimePackage(type, *inherited.holder)) return true;
    if (type.file->majorVersion < kFirstTransitiveVersion) break;
  }
  return false;
}

/// The innermost call that bytecode has made, unless something else has called `selected` since.
const ResolvedCall* innermostCall(Thread& thread, const Method& selected) {
  const ResolvedCall* call = nullptr;
  walkActivations(thread, [&](const StackTraceEntry& entry) {
    const Method& method = *entry.method;
    if (method.code()) call = peekCall(method, entry.bci);
    // Go past the frames of forwarders, and of whatever stands for the selected method.
    return !method.code() && (method.forward || (method.isHidden && method.name == selected.name));
  });
  return call;
}

enum class Selector : uint8_t { Virtual, Interface, Other };

/// Which instruction selected this method from an interface table, directly or through a method handle.
Selector selectorOf(Thread& thread, const Method& selected) {
  const ResolvedCall* call = innermostCall(thread, selected);
  if (!call) return Selector::Other;
  if (call->method->name == selected.name) return call->requiredInterface ? Selector::Interface : Selector::Virtual;
  if (call->method->name == "linkToInterface") return Selector::Interface;
  return call->method->name == "linkToVirtual" ? Selector::Virtual : Selector::Other;
}

/// Stands in an interface table for a method that is not public. Only a call through the interface must fail, and the
/// table also serves `invokevirtual`. javac never makes such a class, so this may be slow.
Value callNonPublic(Thread& thread, Method& standIn, Arguments arguments) {
  if (selectorOf(thread, standIn) == Selector::Virtual) {
    std::vector<Value> values(standIn.argumentCount);
    for (size_t i = 0; i < values.size(); ++i) values[i] = arguments[i];
    return call(thread, *standIn.holder->findMethod(standIn.name, standIn.descriptor), values);
  }
  const std::string_view receiver = classOf(arguments[0].asObject()).name;
  throwNew(thread, "java/lang/IllegalAccessError",
           fmt::format("'{}'", bytecode::sourceMethodName(receiver, standIn.name, standIn.descriptor)));
  return nullptr;
}

Value throwConflictingDefaults(Thread& thread, Method& failure, Arguments arguments) {
  // For `invokeinterface` an older HotSpot reports a missing method, with a subclass of the error that is specified.
  if (selectorOf(thread, failure) == Selector::Interface &&
      !thread.engine().platform().linkageStyle().explainsSelection)
    return throwAbstractMethod(thread, failure, arguments);
  checkSingleDefault(thread, *failure.holder, failure);
  return nullptr;
}

Method& createStandIn(Class& holder, const Method& wanted, NativeFunction body) {
  constexpr bytecode::AccessFlags kFlags = {bytecode::kAccPublic | bytecode::kAccNative | bytecode::kAccSynthetic};
  Method& standIn = createSyntheticMethod(holder, wanted.name, wanted.descriptor, kFlags);
  standIn.native = body;
  standIn.isHidden = true;
  return standIn;
}

Method* findOverrider(const Class& type, const Method& wanted) {
  Method* method = type.findMethod(wanted.name, wanted.descriptor);
  return method && isDispatchable(method->name, method->flags) ? method : nullptr;
}

Method& selectDefault(Class& type, const Method& wanted) {
  const std::vector<Method*> candidates = maximallySpecificMethods(type, wanted.name, wanted.descriptor);
  Method* selected = nullptr;
  for (Method* candidate : candidates) {
    if (candidate->flags.isAbstract()) continue;
    if (selected) return createStandIn(type, wanted, throwConflictingDefaults);
    selected = candidate;
  }
  return selected ? *selected : *candidates.front();
}

/// `inherited` is what the superclass selects, if it implements the interface too.
Method& selectForInterface(Class& type, const Method& wanted, Method* inherited) {
  Method* found = findOverrider(type, wanted);
  if (!found && inherited) {
    const bool isFromClass = inherited->info && !inherited->holder->isInterface();
    if (isFromClass || type.allInterfaces.size() == type.super->allInterfaces.size()) return *inherited;
  }
  for (const Class* ancestor = type.super; ancestor && !found; ancestor = ancestor->super)
    found = findOverrider(*ancestor, wanted);
  if (!found) return selectDefault(type, wanted);
  return found->flags.isPublic() ? *found : createStandIn(*found->holder, wanted, callNonPublic);
}

Method** selectAllFor(Class& type, const Class& interface) {
  const auto count =
      std::ranges::count_if(interface.methods, [](const Method& method) { return method.tableIndex >= 0; });
  Method** selected = constructArray<Method*>(type.metadata(), count).data();
  const InterfaceEntry* inherited = type.super->findInterface(interface);
  for (const Method& method : interface.methods)
    if (const int32_t index = method.tableIndex; index >= 0)
      selected[index] = &selectForInterface(type, method, inherited ? inherited->methods[index] : nullptr);
  return selected;
}

std::vector<Class*> collectInterfaces(const Class& type) {
  std::vector<Class*> all;
  std::unordered_set<const Class*> seen;
  const auto add = [&](Class* interface) {
    if (seen.insert(interface).second) all.push_back(interface);
  };
  if (type.super) std::ranges::for_each(type.super->allInterfaces, add);
  for (Class* direct : type.interfaces) {
    std::ranges::for_each(direct->allInterfaces, add);
    add(direct);
  }
  return all;
}

/// The smallest table, within reason, in which every interface is found by the first probe.
uint32_t interfaceTableSize(const std::vector<Class*>& interfaces) {
  uint32_t size = std::bit_ceil(static_cast<uint32_t>(interfaces.size() + (interfaces.size() / 4) + 1));
  for (; size < kRoomyInterfaceTable; size *= 2) {
    bool taken[kRoomyInterfaceTable] = {};
    const auto collides = [&](const Class* interface) {
      return std::exchange(taken[interface->interfaceHash & (size - 1)], true);
    };
    if (std::ranges::none_of(interfaces, collides)) break;
  }
  return size;
}

} // namespace

std::vector<Method*> buildVtable(Class& type) {
  Method** vtable = type.vtable();
  const uint32_t inheritedSize = type.super ? type.super->vtableSize : 0;
  if (type.super) std::copy_n(type.super->vtable(), inheritedSize, vtable);
  type.vtableSize = inheritedSize;

  std::vector<Method*> replaced;
  int32_t interfaceMethods = 0;
  for (Method& method : type.methods) {
    if (!isDispatchable(method.name, method.flags)) continue;
    if (type.isInterface()) {
      method.tableIndex = interfaceMethods++;
      continue;
    }
    const bool isFinal = method.flags.isFinal() || type.flags.isFinal();
    for (uint32_t slot = 0; slot < inheritedSize; ++slot) {
      if (vtable[slot]->name != method.name || vtable[slot]->descriptor != method.descriptor) continue;
      if (!overridesSlot(type, slot)) continue;
      replaced.push_back(std::exchange(vtable[slot], &method));
      // A class in another package may override the slot, yet not a package-private method in it.
      if (isFinal || !method.flags.isPackagePrivate()) method.tableIndex = static_cast<int32_t>(slot);
    }
    if (method.tableIndex < 0 && !isFinal) {
      method.tableIndex = static_cast<int32_t>(type.vtableSize);
      vtable[type.vtableSize++] = &method;
    }
  }
  return replaced;
}

void buildInterfaceTable(Class& type) {
  heap::MetadataArena& arena = type.metadata();
  std::vector<Class*> interfaces = collectInterfaces(type);
  type.allInterfaces = copyToArena(arena, interfaces);
  if (type.isInterface()) {
    // Compiled code holds the hash, so it must not depend on the order in which classes are loaded.
    type.interfaceHash = std::hash<std::string>()(stableNameOf(type)) % kInterfaceHashes;
    interfaces.push_back(&type);
  }

  const uint32_t size = interfaceTableSize(interfaces);
  type.interfaceTable = constructArray<InterfaceEntry>(arena, size).data();
  type.interfaceMask = size - 1;
  // Interfaces with methods get the first pick, since calls probe more often than casts.
  for (const bool hasMethods : {true, false}) {
    for (Class* interface : interfaces) {
      if (interface->methods.empty() == hasMethods) continue;
      uint32_t probe = interface->interfaceHash;
      while (type.interfaceTable[probe & type.interfaceMask].interface) ++probe;
      type.hasDisplacedInterface[interface->interfaceHash % std::size(type.hasDisplacedInterface)] |=
          probe != interface->interfaceHash;
      type.interfaceTable[probe & type.interfaceMask] = {interface,
                                                         type.isInterface() ? nullptr : selectAllFor(type, *interface)};
    }
  }
}

bool checkSingleDefault(Thread& thread, const Class& type, const Method& method) {
  std::string names;
  int count = 0;
  for (const Method* candidate : maximallySpecificMethods(type, method.name, method.descriptor)) {
    if (candidate->flags.isAbstract()) continue;
    names += fmt::format(" {}.{}", candidate->holder->name, candidate->name);
    ++count;
  }
  if (count < 2) return true;
  throwNew(thread, "java/lang/IncompatibleClassChangeError", "Conflicting default methods:" + names);
  return false;
}

Value throwAbstractMethod(Thread& thread, Method& selected, Arguments arguments) {
  const ResolvedCall* call = innermostCall(thread, selected);
  const Method& resolved = call && call->method->name == selected.name ? *call->method : selected;
  const Class& holder = *resolved.holder;
  std::string message = fmt::format(
      "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of {} {}.",
      classOf(arguments[0].asObject()).externalName(), resolved.flags.isAbstract() ? "abstract " : "",
      resolved.sourceSignature(), holder.kindName(), holder.externalName());
  if (&resolved != &selected && selected.info && !selected.holder->isInterface())
    message += fmt::format(" Selected method is 'abstract {}'.", selected.sourceName());
  if (selected.info && selected.holder->isInterface() && holder.isInterface() && !resolved.flags.isAbstract() &&
      thread.engine().platform().linkageStyle().explainsSelection)
    message = fmt::format("Method {}.{}{} is abstract", classOf(arguments[0].asObject()).name, selected.name,
                          selected.descriptor);
  throwNew(thread, "java/lang/AbstractMethodError", message);
  return nullptr;
}

} // namespace hunch::runtime
