// java.lang.Class, apart from its members and forName.

#include "bytecode/ClassFile.h"
#include "jdk/Jvm.h"
#include "jdk/classes/Annotations.h"
#include "jdk/classes/Loading.h"
#include "jdk/classes/Reflection.h"
#include "jdk/intrinsics/Intrinsics.h"
#include "jdk/intrinsics/LeafIntrinsic.h"
#include "runtime/classes/Classes.h"
#include "runtime/linking/Access.h"

#include <fmt/core.h>

#include <algorithm>

namespace hunch::jdk {
namespace {

using namespace bytecode;

/// The file is the one that the index was read from, since an agent may redefine the class whenever guest code runs.
Class* loadNamed(Thread& thread, Class& from, const ClassFile& file, uint16_t index) {
  return runtime::loadClassFor(thread, from, file.pool.className(index));
}

int32_t readModifiers(Thread&, Class& type) { return modifiersOf(type); }

/// Finding them means a search among the inner classes. Few classes have none, so 0 stands for unknown.
int32_t rememberModifiers(Thread&, Object* mirror) {
  const auto kept = known::mirrorKnownModifiers.atomic(mirror);
  if (kept.load(std::memory_order_relaxed) == 0)
    kept.store(modifiersOf(classOfMirror(mirror)), std::memory_order_relaxed);
  return kept.load(std::memory_order_relaxed);
}

int32_t accessFlagsOf(Thread&, Class& type) { return type.flags.bits; }

Object* superMirrorOf(Thread&, Class& type) {
  return type.isInterface() || !type.super ? nullptr : type.super->mirror();
}

template <auto Native>
auto ofMirror(Thread& thread, Object* mirror) {
  return Native(thread, classOfMirror(mirror));
}

template <auto Query>
int32_t askMirror(Thread&, Object* mirror) {
  return (classOfMirror(mirror).*Query)();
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
  const InnerClass* entry = ownInnerClassEntry(type);
  Class* outer = entry && entry->outerClass ? loadNamed(thread, type, *type.file, entry->outerClass) : nullptr;
  if (!outer || type.isHidden || (outer->file && findInnerClass(*outer->file, type.name))) return outer;
  throwNew(thread, kIncompatibleClassChange,
           fmt::format("{} and {} disagree on InnerClasses attribute", outer->externalName(), type.externalName()));
  return nullptr;
}

Object* simpleNameOf(Thread& thread, Class& type) {
  const InnerClass* entry = ownInnerClassEntry(type);
  return entry && entry->innerName ? newInternedString(thread, type.file->pool.utf8(entry->innerName)) : nullptr;
}

Array* declaredClassesOf(Thread& thread, Class& type) {
  std::vector<Class*> members;
  if (const ClassFile* file = type.file)
    for (const InnerClass& entry : file->innerClasses)
      if (entry.outerClass && file->pool.className(entry.outerClass) == type.name && !thread.hasException())
        members.push_back(loadNamed(thread, type, *file, entry.innerClass));
  return newMirrorArray(thread, members);
}

/// The class, and the method's name and descriptor.
Array* enclosingMethodOf(Thread& thread, Class& type) {
  if (!type.file || !type.file->enclosingMethod) return nullptr;
  const auto [classIndex, methodIndex] = *type.file->enclosingMethod;
  const NameAndType method = methodIndex ? type.file->pool.nameAndType(methodIndex) : NameAndType();
  const Class* outer = loadNamed(thread, type, *type.file, classIndex);
  const std::string_view parts[] = {{}, method.name, method.descriptor};
  Array* info = mapToArray(thread, "java/lang/Object", parts,
                           [&](std::string_view part) { return newStringOrNull(thread, part); });
  if (info) storeElement(info, 0, outer->mirror());
  return info;
}

/// Reflection leaves out the classes of a list that fail to load.
void appendLoadable(Thread& thread, Class& from, std::span<const uint16_t> indices, std::vector<Class*>& classes) {
  for (const ClassFile& file = *from.file; const uint16_t index : indices) {
    if (Class* type = loadNamed(thread, from, file, index))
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

template <ByteSpan CommonAttributes::* attribute, AnnotationFormat format>
Array* attributeOf(Thread& thread, Class& type) {
  return type.file ? newAnnotationBytes(thread, *type.revision, type.file->*attribute, format) : nullptr;
}

} // namespace

void addClassIntrinsics(codegen::Intrinsics& intrinsics) {
  constexpr std::string_view kClass = "java/lang/Class";
  constexpr auto kPure = runtime::SlowPath::Effects::Pure;
  addLeaf<ofMirror<superMirrorOf>, kPure>(intrinsics, kClass, "getSuperclass", "()Ljava/lang/Class;");
  addLeaf<ofMirror<accessFlagsOf>, kPure>(intrinsics, "jdk/internal/reflect/Reflection", "getClassAccessFlags",
                                          "(Ljava/lang/Class;)I",
                                          {.kind = codegen::Intrinsic::Kind::Leaf, .refusesNull = true});
}

void addMirrorQueries(codegen::Intrinsics& intrinsics) {
  constexpr std::string_view kClass = "java/lang/Class";
  constexpr auto kPure = runtime::SlowPath::Effects::Pure;
  addLeaf<rememberModifiers, kPure>(intrinsics, kClass, "getModifiers", "()I");
  addLeaf<askMirror<&Class::isArray>, kPure>(intrinsics, kClass, "isArray", "()Z");
  addLeaf<askMirror<&Class::isInterface>, kPure>(intrinsics, kClass, "isInterface", "()Z");
  addLeaf<askMirror<&Class::isPrimitive>, kPure>(intrinsics, kClass, "isPrimitive", "()Z");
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
      .add<readModifiers>("getModifiers")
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
      .add<attributeOf<&CommonAttributes::annotations, AnnotationFormat::List>>("getRawAnnotations")
      .add<attributeOf<&CommonAttributes::typeAnnotations, AnnotationFormat::OnTypes>>("getRawTypeAnnotations")
      .add<wantsAssertions>("desiredAssertionStatus0")
      .add<runtime::nestHostOf>("getNestHost0")
      .add<nestMembersOf>("getNestMembers0")
      .add<permittedSubclassesOf>("getPermittedSubclasses0");
  natives.of("jdk/internal/reflect/Reflection")
      .add<accessFlagsOf>("getClassAccessFlags")
      .add<runtime::areNestmates>("areNestMates");
}

} // namespace hunch::jdk
