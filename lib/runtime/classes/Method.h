#pragma once

#include "bytecode/AccessFlags.h"
#include "runtime/PlatformData.h"
#include "runtime/Value.h"
#include "runtime/classes/MethodVersion.h"
#include "runtime/classes/Revision.h"
#include "runtime/code/Assumption.h"

#include <atomic>
#include <span>
#include <string>

namespace hunch::bytecode {
struct MethodInfo;
} // namespace hunch::bytecode

namespace hunch::runtime {

class Class;
class Method;
class Specializations;
class Thread;
struct DispatchLoops;

/// The arguments of a native method, the receiver first. They are slots of its frame, so the collector updates them.
class Arguments {
public:
  Arguments(Value* firstSlot, const uint8_t* slotOfArgument) : firstSlot_(firstSlot), slotOf_(slotOfArgument) {}

  /// A long or a double counts as one argument.
  Value& operator[](size_t i) const { return *(firstSlot_ - slotOf_[i]); }

private:
  Value* firstSlot_;
  const uint8_t* slotOf_;
};

/// The body of a method that has no bytecode. It starts and ends in the Running state, and throws by leaving an
/// exception pending.
using NativeFunction = Value (*)(Thread&, Method&, Arguments);

/// Picks the method that a forwarder stands for; it is called with as many of the forwarder's leading arguments as it
/// takes. Returns null with an exception pending.
using ForwardFunction = Method* (*)(Thread&, Method&, Arguments);

/// Why the tiers that profile may run something else than a method's main version: see profile/Contexts.h.
enum class Sharing : uint8_t {
  None,
  Call,     ///< It calls what it is given. A version for one call serves to be inlined.
  Observed, ///< Its arguments are recorded: see profile/ObservedCall.h.
  Loop,     ///< It calls what it is given in a long loop, or leads to one that does. Such a version is compiled too.
};

/// What a method of hunch.Speculation, or one that is annotated as pure, means to the compiler.
enum class Primitive : uint8_t {
  None,
  Speculate,
  Promote,
  PromoteClass,
  IsValid,
  AddExact,
  SubtractExact,
  MultiplyExact,
  AddOverflows,
  SubtractOverflows,
  MultiplyOverflows,
  MergePoint,
  Position,
  RequireConstant,
  Pure,
};

/// A method of a loaded class: its identity, and what holds however it is run. Its bytecode is in a MethodBody, and its
/// profiles and machine code are in its versions. It lives below 2 GiB and never moves.
class Method {
public:
  Method() : main(*this) {}

  /// The version that a call runs, unless the call has one of its own. It comes first, so that generated code can
  /// call a method from a dispatch table with no further load.
  MethodVersion main;

  /// For each argument, the local that it arrives in.
  const uint8_t* slotOfArgument = nullptr;
  uint16_t argumentCount = 0; ///< With the receiver.
  uint16_t argumentSlots = 0; ///< With the receiver.

  Class* holder = nullptr;
  Revision* revision = nullptr; ///< That of `info` and of the bytecode.
  /// Once its class has been redefined: the method with the latest body, which takes all new calls of this one. Links,
  /// dispatch tables and reflection keep naming the method that the class was defined with.
  std::atomic<Method*> replacement = nullptr;
  const bytecode::MethodInfo* info = nullptr; ///< Null for a method that the VM made up.
  std::string_view name;
  std::string_view descriptor;
  const BasicType* argumentTypes = nullptr; ///< With the receiver.
  bytecode::AccessFlags flags;
  BasicType resultType = BasicType::Void;
  /// The slot in Class::vtable, or for a method of an interface in InterfaceEntry::methods. Negative if the method is
  /// never dispatched on.
  int32_t tableIndex = -1;

  /// Null until Platform::bindNative or RegisterNatives supplies it. The methods that stand in a dispatch table for a
  /// failed selection, abstract ones among them, have one that throws the right error.
  std::atomic<NativeFunction> native = nullptr;
  ForwardFunction forward = nullptr;
  /// What `native` or `forward` needs to know beside the method.
  std::atomic<PlatformData*> closure = nullptr;
  /// Of a @Specialize method. Its main version then runs nothing, and only hands each call to one of these.
  Specializations* specializations = nullptr;
  /// Of a method that calls `mergePoint`.
  const DispatchLoops* dispatchLoops = nullptr;

  bool isHidden = false; ///< Left out of stack traces.
  bool isCallerSensitive = false;
  bool forcesInline = false;
  bool isLanguageHelper = false; ///< It forces inlining by Hunch's own annotation, and not by the JDK's.
  bool forbidsInline = false;
  bool makesTailCalls = false;   ///< See isTailCall.
  bool profilesEachCall = false; ///< Every call of it gets a version, however cold.
  bool unrollsLoops = false;
  Primitive primitive = Primitive::None;

  /// That all calls that resolve to this method run `onlyTarget`, or this method itself if it is a class's and has a
  /// body.
  Assumption hasOneTarget;
  std::atomic<Sharing> sharing = Sharing::None;
  /// Of an abstract method or one of an interface: what the first concrete class selected for it.
  std::atomic<Method*> onlyTarget = nullptr;

  /// Null for native, abstract and forwarding methods.
  const bytecode::Code* code() const { return main.body ? &main.body->code : nullptr; }
  /// It must have code.
  const bytecode::MethodFlow& flow() const { return main.body->flow(); }
  /// The method that a new call runs.
  Method& latest() const {
    Method* newer = replacement.load(std::memory_order_acquire);
    return newer ? *newer : const_cast<Method&>(*this);
  }
  bool isStatic() const { return flags.isStatic(); }
  bool isConstructor() const { return name == "<init>"; }
  std::span<const BasicType> arguments() const { return {argumentTypes, argumentCount}; }

  /// The name that its language knows it by: see bytecode/EscapedNames.h.
  std::string displayName() const;
  /// "pkg.Class::name"
  std::string qualifiedName() const;

  /// "int pkg.Class.name(long)", as error messages have it.
  std::string sourceName() const;
  /// The same without the class: "int name(long)".
  std::string sourceSignature() const;

  /// Fills in what follows from the holder, descriptor and flags, and hands the method to the executor. `owner` is the
  /// one whose memory it is in.
  void prepare(MetadataOwner& owner);
};

static_assert(offsetof(Method, main) == 0);

/// Makes a method that no class file declares, ready to be called once `native` or `forward` is set. Copies the text.
/// It lives in the memory of `owner`, or else of its holder.
Method& createSyntheticMethod(Class& holder, std::string_view name, std::string_view descriptor,
                              bytecode::AccessFlags flags, MetadataOwner* owner = nullptr);

/// Makes a version of a method with code, for the call at `bci` in `caller`.
MethodVersion& createVersion(Method& method, MethodVersion& caller, uint32_t bci);
/// Makes one for the value `pc` at the merge point at `bci`.
MethodVersion& createPositionVersion(MethodVersion& whole, uint32_t bci, int32_t pc);
/// Makes one for the function's object, or with none the cold version.
MethodVersion& createObjectVersion(Method& method, MetadataOwner& owner, const GuestFunction* function);

/// Drops the bytecode of a method that has never run.
void makeNative(Method& method);

} // namespace hunch::runtime
