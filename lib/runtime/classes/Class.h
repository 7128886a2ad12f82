#pragma once

#include "runtime/classes/Field.h"
#include "runtime/classes/Method.h"

#include <atomic>
#include <span>
#include <string>

namespace hunch::bytecode {
struct ClassFile;
}

namespace hunch::heap {
class MetadataArena;
}

namespace hunch::runtime {

class ClassLoader;
class Engine;
class MetadataOwner;
struct CoroutineLayout;

/// Layout and dispatch tables are complete from Loaded on. Linking verifies.
enum class ClassState : uint8_t { Loaded, Linked, Initializing, Failed, Initialized };

/// How a class implements one interface.
struct InterfaceEntry {
  Class* interface = nullptr;
  Method** methods = nullptr; ///< By the interface method's tableIndex.
};

/// The boxes that a class such as Integer shares among all who box one value.
struct BoxCache {
  /// A static that holds their array, once that is full.
  Root array = nullptr;
  int32_t lowest = 0;

  /// Null if the value has no shared box.
  Object* find(int64_t value) const {
    const uint64_t index = static_cast<uint64_t>(value) - lowest;
    Array& boxes = *(*array)->asArray();
    return index < static_cast<uint64_t>(boxes.length()) ? boxes.referenceAt(static_cast<int32_t>(index)) : nullptr;
  }
};

/// A class, interface, array class or primitive type. It lives below 2 GiB and never moves; its vtable follows it.
class Class : public heap::Shape {
public:
  static constexpr uint32_t kDisplaySize = 8;

  /// Superclasses by depth, this class included, then null. Interfaces and array classes hold the root class alone.
  Class* display[kDisplaySize] = {};
  /// Every interface that the class implements, or that the interface is or extends, hashed by interfaceHash with
  /// linear probing. There is always an empty entry.
  InterfaceEntry* interfaceTable = nullptr;
  uint32_t interfaceMask = 0;
  uint32_t interfaceHash = 0;
  /// The index of this class in its subclasses' displays; kDisplaySize or more if it is in none.
  uint32_t depth = 0;
  std::atomic<ClassState> state = ClassState::Loaded;
  /// By the low bits of a hash: whether an interface that has them is not in the entry that it names. If none is, one
  /// look decides the search.
  bool hasDisplacedInterface[32] = {};
  /// A root that holds the java.lang.Class.
  Root mirrorRoot = nullptr;
  /// Of an array class: the class of its elements, which may be a primitive type.
  Class* component = nullptr;

  Engine* engine = nullptr;
  ClassLoader* loader = nullptr;
  MetadataOwner* owner = nullptr;            ///< Its loader's, unless it or its element type is a weak hidden class.
  const bytecode::ClassFile* file = nullptr; ///< Null for array classes and primitive types.
  std::string_view name;                     ///< "java/lang/String", "[I" or "int".
  bytecode::AccessFlags flags;
  /// Reference, except for a primitive type.
  BasicType basicType = BasicType::Reference;
  Class* super = nullptr;
  std::span<Class* const> interfaces; ///< The direct ones.
  std::span<Field> fields;            ///< Declared here: in the file's order, then the injected ones.
  std::span<Method> methods;          ///< Declared here, in the file's order.
  uint32_t vtableSize = 0;
  std::atomic<Class*> arrayClass = nullptr; ///< Null until arrayClassOf has made it.
  /// The latest one, which `file` belongs to.
  Revision* revision = nullptr;

  std::atomic<Class*> nestHost = nullptr;     ///< Null until nestHostOf has settled it.
  std::atomic<Thread*> initializer = nullptr; ///< The thread that is running the class's initializer.
  /// Of a class whose initialization failed: a root that holds the cause for later NoClassDefFoundErrors, or null.
  Root initializationError = nullptr;
  /// Every interface in interfaceTable but the class itself, each after its own superinterfaces.
  std::span<Class* const> allInterfaces;

  bool isTrusted = false; ///< Defined with DefineOptions::trusted.
  bool isHidden = false;
  bool hasFinalizer = false;      ///< Instances go to Platform::registerFinalizer once they are constructed.
  bool trustsFinalFields = false; ///< Nothing rewrites its final instance fields, not even reflection.
  BoxCache boxCache;
  /// Of hunch.Coroutine, of the JDK's Continuation, and of their subclasses.
  const CoroutineLayout* coroutineLayout = nullptr;
  /// The same in every run that loads these bytes. It is 0 unless code is kept between runs.
  uint64_t identity = 0;
  PlatformData* platformData = nullptr;

  /// Where whatever lives as long as the class is allocated.
  heap::MetadataArena& metadata() const;
  /// Whether it can be unloaded.
  bool isMortal() const { return group != nullptr; }
  /// Whether it is about to be. Only those who are told of an Unloading may ask.
  bool isDying() const;

  bool isInterface() const { return flags.isInterface(); }
  bool isPrimitive() const { return basicType != BasicType::Reference; }
  bool isInitialized() const { return state.load(std::memory_order_acquire) == ClassState::Initialized; }
  /// Whether no other class can ever be a subtype of this one.
  bool isLeaf() const { return isArray() ? component->isLeaf() : isPrimitive() || flags.isFinal(); }
  Object* mirror() const { return *mirrorRoot; }
  Method** vtable() const { return reinterpret_cast<Method**>(const_cast<Class*>(this) + 1); }

  /// As Class.getName has it.
  std::string externalName() const;

  /// "class", "abstract class" or "interface", for messages.
  std::string_view kindName() const;

  /// The innermost component of an array class; any other class itself.
  const Class& elementType() const { return component ? component->elementType() : *this; }

  /// Finds a member that this very class declares.
  Field* findField(std::string_view fieldName) const;
  Method* findMethod(std::string_view methodName, std::string_view descriptor) const;

  const InterfaceEntry* findInterface(const Class& interface) const {
    for (uint32_t i = interface.interfaceHash;; ++i) {
      const InterfaceEntry& entry = interfaceTable[i & interfaceMask];
      if (entry.interface == &interface) return &entry;
      if (!entry.interface) return nullptr;
    }
  }

  bool isSubtypeOf(const Class& other) const {
    if (other.depth < kDisplaySize) return display[other.depth] == &other;
    return this == &other || isSubtypeOutsideDisplay(other);
  }

  /// What a virtual or interface call of `method` runs on an instance of this class. Null if the class does not
  /// implement the method's interface.
  Method* select(Method& method) const {
    if (method.tableIndex < 0) return &method;
    if (!method.holder->isInterface()) return vtable()[method.tableIndex];
    const InterfaceEntry* entry = findInterface(*method.holder);
    return entry ? entry->methods[method.tableIndex] : nullptr;
  }

private:
  bool isSubtypeOutsideDisplay(const Class& other) const;
};

/// Calls `visit` with each MetadataOwner that the version cannot do without.
void forEachOwner(const MethodVersion& version, auto visit) {
  visit(*version.owner);
  for (const MethodVersion* each = &version; each; each = each->caller) visit(*each->method->holder->owner);
}

inline Class& classOf(const Object* object) { return *static_cast<Class*>(object->shape()); }

} // namespace hunch::runtime
