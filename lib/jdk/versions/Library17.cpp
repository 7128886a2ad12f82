#include "jdk/Upcalls.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/natives/Natives.h"
#include "jdk/versions/Libraries.h"

namespace hunch::jdk {

void Library17::addFieldsOfSecurity(FieldTable& fields) {
  fields.inject("java/lang/Class", "vmProtectionDomain", known::mirrorDomain)
      .inject("java/lang/Class", "vmSigners", known::mirrorSigners)
      .add("java/lang/System", "security", known::securityManager)
      .add("java/lang/Thread", "inheritedAccessControlContext", known::threadAccessContext);
}

void Library17::addPlatformPart(FieldTable& fields, std::string_view className) {
  fields.add(className, "priority", known::threadPriority)
      .add(className, "threadStatus", known::threadStatus)
      .add(className, "stackSize", known::threadStackSize)
      .add(className, "daemon", known::threadIsDaemon);
}

void Library17::addFields(FieldTable& fields) const {
  addFieldsOfSecurity(fields);
  addFieldsOfStackFrames(fields);
  addPlatformPart(fields, "java/lang/Thread");
}

void Library17::addNatives(Natives& natives) const {
  addStackWalker17(natives);
  natives.of("java/lang/Thread").refuse("stop0").refuse("suspend0").refuse("resume0");
}

void Library17::addIntrinsics(codegen::Intrinsics& intrinsics) const {
  addMirrorQueries(intrinsics);
  addCompressionOfAllOrNothing(intrinsics);
}

Object* Library17::newThreadGroup(Thread& thread, const Handle& parent, const Handle& name) const {
  return construct(thread, "java/lang/ThreadGroup", "(Ljava/lang/Void;Ljava/lang/ThreadGroup;Ljava/lang/String;)V",
                   {nullptr, parent, name});
}

void Library17::addToGroup(Thread& thread, const Handle& group, const Handle& guest) const {
  callVirtual(thread, "add", "(Ljava/lang/Thread;)V", {group, guest});
}

int64_t Library17::findNative(Thread& thread, const Method& method, const Handle& symbol) const {
  const Handle loader(thread, method.holder->loader->guest());
  return callStatic(thread, "java/lang/ClassLoader", "findNative", "(Ljava/lang/ClassLoader;Ljava/lang/String;)J",
                    {loader, symbol})
      .asLong();
}

Object* Library17::newDirectBuffer(Thread& thread, void* address, int64_t capacity) const {
  return construct(thread, "java/nio/DirectByteBuffer", "(JI)V",
                   {reinterpret_cast<int64_t>(address), static_cast<int32_t>(capacity)});
}

Object* Library17::linkCallSite(Thread& thread, const Bootstrap& bootstrap, const Handle& appendix) const {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return callStatic(thread, kHandleNatives, "linkCallSite",
                    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                    "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;",
                    {&caller, index, method, name, type, arguments, appendix})
      .asObject();
}

Object* Library17::linkDynamicConstant(Thread& thread, const Bootstrap& bootstrap) const {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return callStatic(thread, kHandleNatives, "linkDynamicConstant",
                    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)"
                    "Ljava/lang/Object;",
                    {&caller, index, method, name, type, arguments})
      .asObject();
}

} // namespace hunch::jdk
