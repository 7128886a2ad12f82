#pragma once

#include "jdk/Guest.h"
#include "runtime/Platform.h"

#include <unordered_map>

// The library's instance fields that the VM reads and writes. A process has one JDK, so their offsets are global; each
// is recorded when its class is loaded, and so before any instance exists.
namespace hunch::jdk {

struct Module;

template <class T>
struct PlainField {
  T get(const Object* holder) const { return holder->field<T>(offset); }
  void set(Object* holder, T value) const { holder->field<T>(offset) = value; }
  std::atomic_ref<T> atomic(Object* holder) const { return std::atomic_ref(holder->field<T>(offset)); }

  uint32_t offset = 0;
};

struct ReferenceField {
  Object* get(const Object* holder) const { return holder->loadReference(offset); }
  Array* array(const Object* holder) const { return static_cast<Array*>(get(holder)); }
  void set(Object* holder, Object* value) const { storeReference(holder, offset, value); }

  uint32_t offset = 0;
};

/// A static field that holds a reference. It is null until its class is loaded, and in a release that lacks it.
struct StaticField {
  Object* get() const { return offset == 0 ? nullptr : *reinterpret_cast<Object**>(uintptr_t{offset}); }

  uint32_t offset = 0; ///< Its address.
};

// clang-format off
#define HUNCH_KNOWN_FIELDS(V) \
  V(ReferenceField, stringValue, "java/lang/String", "value") \
  V(PlainField<uint8_t>, stringCoder, "java/lang/String", "coder") \
  V(PlainField<Class*>, mirrorClass, "java/lang/Class", "vmClass") \
  V(PlainField<int32_t>, mirrorKnownModifiers, "java/lang/Class", "vmModifiers") \
  V(ReferenceField, mirrorName, "java/lang/Class", "name") \
  V(ReferenceField, mirrorModule, "java/lang/Class", "module") \
  V(ReferenceField, mirrorLoader, "java/lang/Class", "classLoader") \
  V(ReferenceField, mirrorData, "java/lang/Class", "classData") \
  V(PlainField<int32_t>, mirrorRedefinitions, "java/lang/Class", "classRedefinedCount") \
  V(ReferenceField, mirrorComponent, "java/lang/Class", "componentType") \
  V(PlainField<ClassLoader*>, loaderPeer, "java/lang/ClassLoader", "vmLoader") \
  V(ReferenceField, loaderParent, "java/lang/ClassLoader", "parent") \
  V(ReferenceField, loaderName, "java/lang/ClassLoader", "name") \
  V(ReferenceField, loaderNameAndId, "java/lang/ClassLoader", "nameAndId") \
  V(ReferenceField, loaderUnnamedModule, "java/lang/ClassLoader", "unnamedModule") \
  V(ReferenceField, loaderLockMap, "java/lang/ClassLoader", "parallelLockMap") \
  V(PlainField<void*>, domainUses, "java/security/ProtectionDomain", "vmUses") \
  V(PlainField<Module*>, modulePeer, "java/lang/Module", "vmModule") \
  V(ReferenceField, moduleName, "java/lang/Module", "name") \
  V(ReferenceField, moduleLoader, "java/lang/Module", "loader") \
  V(PlainField<Thread*>, threadPeer, "java/lang/Thread", "eetop") \
  V(ReferenceField, threadName, "java/lang/Thread", "name") \
  V(ReferenceField, threadParkBlocker, "java/lang/Thread", "parkBlocker") \
  V(PlainField<int64_t>, threadId, "java/lang/Thread", "tid") \
  V(PlainField<int64_t>, threadBlockedCount, "java/lang/Thread", "vmBlockedCount") \
  V(PlainField<int64_t>, threadWaitedCount, "java/lang/Thread", "vmWaitedCount") \
  V(PlainField<bool>, threadIsInterrupted, "java/lang/Thread", "interrupted") \
  V(ReferenceField, synchronizerOwner, "java/util/concurrent/locks/AbstractOwnableSynchronizer", \
    "exclusiveOwnerThread") \
  V(ReferenceField, throwableBacktrace, "java/lang/Throwable", "backtrace") \
  V(ReferenceField, throwableMessage, "java/lang/Throwable", "detailMessage") \
  V(ReferenceField, throwableCause, "java/lang/Throwable", "cause") \
  V(ReferenceField, throwableStackTrace, "java/lang/Throwable", "stackTrace") \
  V(ReferenceField, throwableSuppressed, "java/lang/Throwable", "suppressedExceptions") \
  V(PlainField<int32_t>, throwableDepth, "java/lang/Throwable", "depth") \
  V(ReferenceField, elementMirror, "java/lang/StackTraceElement", "declaringClassObject") \
  V(ReferenceField, elementLoaderName, "java/lang/StackTraceElement", "classLoaderName") \
  V(ReferenceField, elementModuleName, "java/lang/StackTraceElement", "moduleName") \
  V(ReferenceField, elementModuleVersion, "java/lang/StackTraceElement", "moduleVersion") \
  V(ReferenceField, elementClassName, "java/lang/StackTraceElement", "declaringClass") \
  V(ReferenceField, elementMethodName, "java/lang/StackTraceElement", "methodName") \
  V(ReferenceField, elementFileName, "java/lang/StackTraceElement", "fileName") \
  V(PlainField<int32_t>, elementLine, "java/lang/StackTraceElement", "lineNumber") \
  V(ReferenceField, referent, "java/lang/ref/Reference", "referent") \
  V(ReferenceField, referenceNext, "java/lang/ref/Reference", "next") \
  V(ReferenceField, referenceDiscovered, "java/lang/ref/Reference", "discovered") \
  V(PlainField<int64_t>, softTimestamp, "java/lang/ref/SoftReference", "timestamp") \
  V(ReferenceField, fieldHolder, "java/lang/reflect/Field", "clazz") \
  V(PlainField<int32_t>, fieldSlot, "java/lang/reflect/Field", "slot") \
  V(ReferenceField, methodHolder, "java/lang/reflect/Method", "clazz") \
  V(PlainField<int32_t>, methodSlot, "java/lang/reflect/Method", "slot") \
  V(ReferenceField, methodParameters, "java/lang/reflect/Method", "parameterTypes") \
  V(ReferenceField, constructorHolder, "java/lang/reflect/Constructor", "clazz") \
  V(PlainField<int32_t>, constructorSlot, "java/lang/reflect/Constructor", "slot") \
  V(ReferenceField, constructorParameters, "java/lang/reflect/Constructor", "parameterTypes") \
  V(ReferenceField, memberHolder, "java/lang/invoke/MemberName", "clazz") \
  V(ReferenceField, memberName, "java/lang/invoke/MemberName", "name") \
  V(ReferenceField, memberType, "java/lang/invoke/MemberName", "type") \
  V(PlainField<int32_t>, memberFlags, "java/lang/invoke/MemberName", "flags") \
  V(PlainField<Method*>, memberMethod, "java/lang/invoke/MemberName", "vmMethod") \
  V(PlainField<Field*>, memberField, "java/lang/invoke/MemberName", "vmField") \
  V(ReferenceField, handleType, "java/lang/invoke/MethodHandle", "type") \
  V(ReferenceField, handleForm, "java/lang/invoke/MethodHandle", "form") \
  V(ReferenceField, formEntry, "java/lang/invoke/LambdaForm", "vmentry") \
  V(ReferenceField, typeResult, "java/lang/invoke/MethodType", "rtype") \
  V(ReferenceField, typeParameters, "java/lang/invoke/MethodType", "ptypes") \
  V(ReferenceField, callSiteTarget, "java/lang/invoke/CallSite", "target") \
  V(PlainField<void*>, callSiteAssumption, "java/lang/invoke/CallSite", "vmAssumption") \
  V(PlainField<int32_t>, callSiteStrikes, "java/lang/invoke/CallSite", "vmStrikes") \
  V(PlainField<int64_t>, callSiteWatchedAt, "java/lang/invoke/CallSite", "vmWatchedAt") \
  V(ReferenceField, md5State, "sun/security/provider/MD5", "state") \
  V(ReferenceField, sha1State, "sun/security/provider/SHA", "state") \
  V(ReferenceField, sha256State, "sun/security/provider/SHA2", "state") \
  V(ReferenceField, sha512State, "sun/security/provider/SHA5", "state") \
  V(ReferenceField, aesKeys, "com/sun/crypto/provider/AESCrypt", "K") \
  V(ReferenceField, modeCipher, "com/sun/crypto/provider/FeedbackCipher", "embeddedCipher") \
  V(ReferenceField, cbcChain, "com/sun/crypto/provider/CipherBlockChaining", "r") \
  V(ReferenceField, ctrCounter, "com/sun/crypto/provider/CounterMode", "counter") \
  V(ReferenceField, ctrPad, "com/sun/crypto/provider/CounterMode", "encryptedCounter") \
  V(PlainField<int32_t>, ctrPadUsed, "com/sun/crypto/provider/CounterMode", "used") \
  V(PlainField<void*>, bufferAddress, "java/nio/Buffer", "address") \
  V(PlainField<int32_t>, bufferCapacity, "java/nio/Buffer", "capacity")
// clang-format on

namespace known {
#define HUNCH_FIELD(Type, variable, className, fieldName) inline Type variable;
HUNCH_KNOWN_FIELDS(HUNCH_FIELD)
#undef HUNCH_FIELD

// Each release says where these are, if it has them.
inline ReferenceField mirrorDomain;
inline ReferenceField mirrorSigners;
inline ReferenceField threadAccessContext;
inline StaticField securityManager;
// Of Library::platformPartOf a thread.
inline PlainField<int32_t> threadPriority;
inline PlainField<int32_t> threadStatus;
inline PlainField<int64_t> threadStackSize;
inline PlainField<bool> threadIsDaemon;
} // namespace known

/// Which fields of the boot loader's classes the VM uses, and which it adds to them.
class FieldTable {
public:
  /// Starts with those of every release.
  FieldTable();

  FieldTable& add(std::string_view className, std::string_view name, auto& field) {
    classes_[className].used.emplace_back(name, &field.offset);
    return *this;
  }
  FieldTable& inject(std::string_view className, runtime::InjectedField field) {
    classes_[className].injected.push_back(field);
    return *this;
  }
  FieldTable& inject(std::string_view className, std::string_view name, ReferenceField& field) {
    return inject(className, {name, "Ljava/lang/Object;"}).add(className, name, field);
  }
  template <class T>
  FieldTable& inject(std::string_view className, std::string_view name, PlainField<T*>& field) {
    return inject(className, {name, "J"}).add(className, name, field);
  }

  std::span<const runtime::InjectedField> injectedInto(std::string_view className) const;
  /// Notes the offsets of the fields that a new class declares.
  void record(const Class& type) const;

private:
  struct Fields {
    std::vector<std::pair<std::string_view, uint32_t*>> used;
    std::vector<runtime::InjectedField> injected;
  };

  std::unordered_map<std::string_view, Fields> classes_;
};

/// The class that a java.lang.Class stands for.
inline Class& classOfMirror(const Object* mirror) { return *known::mirrorClass.get(mirror); }

} // namespace hunch::jdk
