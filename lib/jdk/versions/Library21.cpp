#include "jdk/Jvm.h"
#include "jdk/Throwables.h"
#include "jdk/foreign/Foreign.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/threads/ScopedValues.h"
#include "jdk/threads/VirtualThreads.h"
#include "jdk/tools/Counters.h"
#include "jdk/versions/Libraries.h"
#include "runtime/threads/Blocking.h"

namespace hunch::jdk {

namespace {

ReferenceField threadPart;

/// The library counts the identifiers of threads here. Those below are the first thread's, and reserved.
int64_t nextThreadId = 4;

void addThreadNatives21(Natives& natives) {
  natives.of("java/lang/Thread")
      .rename("yield", "yield0")
      .add("sleep0",
           [](Thread& thread, int64_t nanos) { runtime::sleepThread(thread, runtime::deadlineAfterNanos(nanos)); })
      .add("getNextThreadIdOffset", [](Thread&) { return reinterpret_cast<int64_t>(&nextThreadId); });
  natives.of("java/lang/Object").rename("wait", "wait0");
  addVirtualThreadNatives(natives);
  addScopedValueNatives(natives);
}

int32_t classFileVersionOf(Thread&, Class& type) {
  return type.file ? (type.file->minorVersion << 16) | type.file->majorVersion : library().release.classFileVersion;
}

} // namespace

void Library21::addFieldsOfThreads(FieldTable& fields) {
  addPlatformPart(fields, "java/lang/Thread$FieldHolder");
  fields.add("java/lang/Thread", "holder", threadPart);
  addVirtualThreadFields(fields);
  addScopedValueFields(fields);
  addForeignFields(fields);
}

void Library21::addFields(FieldTable& fields) const {
  addFieldsOfSecurity(fields);
  addFieldsOfStackFrames(fields);
  addFieldsOfThreads(fields);
}

void Library21::addNatives(Natives& natives) const {
  addStackWalker21(natives);
  addThreadNatives21(natives);
  addForeignNatives(natives);
  natives.of("java/lang/Class").add<classFileVersionOf>("getClassFileVersion0");
  natives.of("java/lang/Class")
      .take(natives.of("jdk/internal/reflect/Reflection"), "getClassAccessFlags", "getClassAccessFlagsRaw0");
  natives.of("java/lang/StackTraceElement").add<fillStackTraceElements>("initStackTraceElements");
  natives.of("java/lang/ref/Finalizer")
      .add("isFinalizationEnabled", [](Thread&) { return jvm().options.runsFinalizers; })
      .ignore("reportComplete");
  natives.of("jdk/internal/misc/PreviewFeatures").add("isPreviewEnabled", [](Thread&) {
    return jvm().options.enablesPreview;
  });
  natives.of("jdk/internal/perf/Perf").add("attach0", [](Thread& thread, Object*, int32_t process) {
    return mapCounters(thread, process);
  });
  natives.of("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor")
      .take(natives.of("jdk/internal/reflect/NativeMethodAccessorImpl"), "invoke0", "invoke0");
  natives.of("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor")
      .take(natives.of("jdk/internal/reflect/NativeConstructorAccessorImpl"), "newInstance0", "newInstance0");
}

void Library21::addIntrinsics(codegen::Intrinsics& intrinsics) const {
  addMirrorQueries(intrinsics);
  addLastingIntrinsics(intrinsics);
}

void Library21::addLastingIntrinsics(codegen::Intrinsics& intrinsics) {
  addCompressionOfPrefix(intrinsics);
  addVirtualThreadIntrinsics(intrinsics);
  addScopedValueIntrinsics(intrinsics);
}

void Library21::prepareClass(Class& type) const {
  if (type.name == kContinuation) adoptContinuation(type);
}

Object* Library21::platformPartOf(Object* guest) const { return threadPart.get(guest); }

void Library21::noteEmergency(Thread& thread) const { forgetScopedValues(thread); }

Object* Library21::newDirectBuffer(Thread& thread, void* address, int64_t capacity) const {
  return construct(thread, "java/nio/DirectByteBuffer", "(JJ)V", {reinterpret_cast<int64_t>(address), capacity});
}

Object* Library21::linkCallSite(Thread& thread, const Bootstrap& bootstrap, const Handle& appendix) const {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return callStatic(thread, kHandleNatives, "linkCallSite",
                    "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
                    "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;",
                    {&caller, method, name, type, arguments, appendix})
      .asObject();
}

Object* Library21::linkDynamicConstant(Thread& thread, const Bootstrap& bootstrap) const {
  const auto& [caller, index, method, name, type, arguments] = bootstrap;
  return callStatic(thread, kHandleNatives, "linkDynamicConstant",
                    "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)"
                    "Ljava/lang/Object;",
                    {&caller, method, name, type, arguments})
      .asObject();
}

} // namespace hunch::jdk
