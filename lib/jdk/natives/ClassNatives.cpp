// java.lang.Class, apart from its members and forName.

#include "bytecode/ClassFile.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Loading.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Access.h"

#include <algorithm>
#include <fmt/core.h>

namespace hunch::jdk {
namespace {

using namespace bytecode;

constexpr uint16_t kModifiersOfPrimitive = kAccPublic | kAccAbstract | kAccFinal;

/// What the InnerClasses attribute of `file` says about the class of that name.
const InnerClass* findInnerClass(const ClassFile& file, std::string_view name) {
  for (const InnerClass& entry : file.innerClasses)
    if (file.pool.className(entry.innerClass) == name) return &entry;
  return nullptr;
}

const InnerClass* ownEntry(const Class& type) {
  return type.file ? findInnerClass(*type.file, type.file->name) : nullptr;
}

Class* loadNamed(Thread& thread, Class& from, uint16_t index) {
  return runtime::loadClassFor(thread, from, from.file->pool.className(index));
}

int32_t modifiersOf(Thread& thread, Class& type) {
  if (type.isPrimitive()) return kModifiersOfPrimitive;
  if (type.isArray())
    return (modifiersOf(thread, *type.component) & (kAccPublic | kAccPrivate | kAccProtected)) | kAccAbstract |
           kAccFinal;
  const InnerClass* entry = ownEntry(type);
  return (entry ? entry->flags : type.flags).bits & ~kAccSuper;
}

int32_t accessFlagsOf(Thread&, Class& type) { return type.isPrimitive() ? kModifiersOfPrimitive : type.flags.bits; }

Object* superMirrorOf(Thread&, Class& type) {
  return type.isInterface() || !type.super ? nullptr : type.super->mirror();
}

template <auto Native>
auto ofMirror(Thread& thread, Object* mirror) {
  return Native(thread, classOfMirror(mirror));
}

Class* primitiveNamed(Thread& thread, const std::string& name) {
  for (unsigned i = 0; i < kBasicTypeCount; ++i)
    if (const auto type = static_cast<BasicType>(i); type != BasicType::Reference && nameOf(type) == name)
      return &thread.engine().primitiveClass(type);
  throwNew(thread, "java/lang/ClassNotFoundException", name);
  return nullptr;
}

Array* interfacesOf(Thread& thread, Class& type) {
  if (!type.isArray()) return newMirrorArray(thread, type.interfaces);
  Class* const ofArrays[] = {jvm().cloneableClass, bootClass(thread, "java/io/Serializable")};
  return newMirrorArray(thread, ofArrays);
}

Class* declaringClassOf(Thread& thread, Class& type) {
  const InnerClass* entry = ownEntry(type);
  Class* outer = entry && entry->outerClass ? loadNamed(thread, type, entry->outerClass) : nullptr;
  if (!outer || type.isHidden || (outer->file && findInnerClass(*outer->file, type.name))) return outer;
  throwNew(thread, kIncompatibleClassChange,
           fmt::format("{} and {} disagree on InnerClasses attribute", outer->externalName(), type.externalName()));
  return nullptr;
}

Object* simpleNameOf(Thread& thread, Class& type) {
  const InnerClass* entry = ownEntry(type);
  return entry && entry->innerName ? newInternedString(thread, type.file->pool.utf8(entry->innerName)) : nullptr;
}

Array* declaredClassesOf(Thread& thread, Class& type) {
  std::vector<Class*> members;
  if (type.file)
    for (const InnerClass& entry : type.file->innerClasses)
      if (entry.outerClass && type.file->pool.className(entry.outerClass) == type.name && !thread.hasException())
        members.push_back(loadNamed(thread, type, entry.innerClass));
  return newMirrorArray(thread, members);
}

/// The class, and the method's name and descriptor.
Array* enclosingMethodOf(Thread& thread, Class& type) {
  if (!type.file || !type.file->enclosingMethod) return nullptr;
  const auto [classIndex, methodIndex] = *type.file->enclosingMethod;
  const Class* outer = loadNamed(thread, type, classIndex);
  const NameAndType method = methodIndex ? type.file->pool.nameAndType(methodIndex) : NameAndType();
  const std::string_view parts[] = {{}, method.name, method.descriptor};
  Array* info = mapToArray(thread, "java/lang/Object", parts,
                           [&](std::string_view part) { return newStringOrNull(thread, part); });
  if (info) storeElement(info, 0, outer->mirror());
  return info;
}

/// Reflection leaves out the classes of a list that fail to load.
void appendLoadable(Thread& thread, Class& from, std::span<const uint16_t> indices, std::vector<Class*>& classes) {
  for (const uint16_t index : indices) {
    if (Class* type = loadNamed(thread, from, index))
      classes.push_back(type);
    else if (extendsBootClass(classOf(thread.pendingException), "java/lang/VirtualMachineError"))
      return;
    else
      thread.takeException();
  }
}

Array* nestMembersOf(Thread& thread, Class& type) {
  Class* host = runtime::nestHostOf(thread, type);
  if (!host) return nullptr;
  std::vector<Class*> members = {host};
  appendLoadable(thread, *host, host->file->nestMembers, members);
  std::erase_if(members,
                [&](Class* member) { return thread.hasException() || runtime::nestHostOf(thread, *member) != host; });
  return newMirrorArray(thread, members);
}

Array* permittedSubclassesOf(Thread& thread, Class& type) {
  if (!type.file || !type.file->permittedSubclasses) return nullptr;
  std::vector<Class*> subclasses;
  appendLoadable(thread, type, *type.file->permittedSubclasses, subclasses);
  return newMirrorArray(thread, subclasses);
}

Object* signersOf(Thread& thread, Object* mirror) {
  Object* signers = known::mirrorSigners.get(mirror);
  return signers ? runtime::cloneObject(thread, signers) : nullptr;
}

bool wantsAssertions(Thread&, Class& type) {
  return type.file && jvm().options.assertions.isEnabledFor(type.externalName(), type.loader->isBoot());
}

template <ByteSpan CommonAttributes::* attribute>
Array* attributeOf(Thread& thread, Class& type) {
  return type.file ? newByteArrayOrNull(thread, type.file->*attribute) : nullptr;
}

} // namespace

void addClassIntrinsics(codegen::Intrinsics& intrinsics) {
  constexpr std::string_view kClass = "java/lang/Class";
  constexpr auto kPure = runtime::SlowPath::Effects::Pure;
  addLeaf<ofMirror<modifiersOf>, kPure>(intrinsics, kClass, "getModifiers", "()I");
  addLeaf<ofMirror<superMirrorOf>, kPure>(intrinsics, kClass, "getSuperclass", "()Ljava/lang/Class;");
  addLeaf<ofMirror<accessFlagsOf>, kPure>(intrinsics, "jdk/internal/reflect/Reflection", "getClassAccessFlags",
                                          "(Ljava/lang/Class;)I",
                                          {.kind = codegen::Intrinsic::Kind::Leaf, .refusesNull = true});
}

void addClassNatives(Natives& natives) {
  natives.of("java/lang/Class")
      .ignore("registerNatives")
      .add("isInstance",
           [](Thread&, Class& self, Object* object) { return object && classOf(object).isSubtypeOf(self); })
      .add("isAssignableFrom",
           [](Thread&, Class& self, Class& other) {
             return self.isPrimitive() || other.isPrimitive() ? &self == &other : other.isSubtypeOf(self);
           })
      .add("isInterface", [](Thread&, Class& self) { return self.isInterface(); })
      .add("isArray", [](Thread&, Class& self) { return self.isArray(); })
      .add("isPrimitive", [](Thread&, Class& self) { return self.isPrimitive(); })
      .add("isHidden", [](Thread&, Class& self) { return self.isHidden; })
      .add("isRecord0", [](Thread&, Class& self) { return self.file && self.file->recordComponents; })
      .add("initClassName", [](Thread& thread, Class& self) { return nameOfClass(thread, self); })
      .add<superMirrorOf>("getSuperclass")
      .add<interfacesOf>("getInterfaces0")
      .add<modifiersOf>("getModifiers")
      .add<signersOf>("getSigners")
      .add("setSigners", [](Thread&, Object* self, Object* signers) { known::mirrorSigners.set(self, signers); })
      .add<enclosingMethodOf>("getEnclosingMethod0")
      .add<declaringClassOf>("getDeclaringClass0")
      .add<declaredClassesOf>("getDeclaredClasses0")
      .add<simpleNameOf>("getSimpleBinaryName0")
      .add<primitiveNamed>("getPrimitiveClass")
      .add("getGenericSignature0",
           [](Thread& thread, Class& self) {
             return self.file ? newStringOrNull(thread, self.file->signature) : nullptr;
           })
      .add<attributeOf<&CommonAttributes::annotations>>("getRawAnnotations")
      .add<attributeOf<&CommonAttributes::typeAnnotations>>("getRawTypeAnnotations")
      .add<wantsAssertions>("desiredAssertionStatus0")
      .add<runtime::nestHostOf>("getNestHost0")
      .add<nestMembersOf>("getNestMembers0")
      .add<permittedSubclassesOf>("getPermittedSubclasses0");
  natives.of("jdk/internal/reflect/Reflection")
      .add<accessFlagsOf>("getClassAccessFlags")
      .add<runtime::areNestmates>("areNestMates");
}

} // namespace hunch::jdk
