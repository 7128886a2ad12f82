#pragma once

#include "bytecode/AccessFlags.h"
#include "runtime/Value.h"
#include "runtime/code/Assumption.h"

#include <atomic>
#include <span>
#include <string>

namespace hunch::bytecode {
struct Code;
struct MethodInfo;
class MethodFlow;
} // namespace hunch::bytecode

namespace hunch::runtime {

class Class;
class Method;
class Thread;
struct CompiledCode;
struct Intrinsic;
struct Position;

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

/// Why the tiers that profile run something else in place of a method: see profile/Contexts.h.
enum class Sharing : uint8_t {
  None,
  Call,     ///< It calls what it is given. A copy serves to be inlined.
  Observed, ///< Its arguments are recorded: see profile/ObservedCall.h.
  Loop,     ///< It calls what it is given in a long loop, or leads to one that does. A copy is compiled by itself too.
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
  Pure,
};

/// A method of a loaded class. It lives below 2 GiB and never moves. Generated code reads the leading fields.
class Method {
public:
  /// Takes arguments in registers: compiled code, or the adapter to the interpreter.
  std::atomic<const void*> compiledEntry = nullptr;
  /// Takes arguments in slots: the interpreter, or the adapter to compiled code.
  std::atomic<const void*> interpretedEntry = nullptr;
  /// Where a new interpreter frame starts.
  std::atomic<const Position*> interpreterStart = nullptr;
  /// The profile::MethodProfile, once the method has run.
  std::atomic<void*> profile = nullptr;
  /// For each argument, the local that it arrives in.
  const uint8_t* slotOfArgument = nullptr;
  uint32_t interpreterFrameBytes = 0;
  uint16_t argumentCount = 0; ///< With the receiver.
  uint16_t argumentSlots = 0; ///< With the receiver.

  Class* holder = nullptr;
  const bytecode::MethodInfo* info = nullptr; ///< Null for a method that the VM made up.
  const bytecode::Code* code = nullptr;       ///< Null for native, abstract and forwarding methods.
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
  void* platformData = nullptr;

  bool isHidden = false; ///< Left out of stack traces.
  bool isCallerSensitive = false;
  bool forcesInline = false;
  bool forbidsInline = false;
  Primitive primitive = Primitive::None;
  /// Of a host function that compiled code may call directly.
  std::atomic<const Intrinsic*> intrinsic = nullptr;
  /// Of a pure method: its profile::ValueTable, once it has been observed.
  std::atomic<void*> results = nullptr;

  /// That all calls that resolve to this method run `onlyTarget`, or this method itself if it is a class's and has a
  /// body.
  Assumption hasOneTarget;
  std::atomic<Sharing> sharing = Sharing::None;
  /// Of an abstract method or one of an interface: what the first concrete class selected for it.
  std::atomic<Method*> onlyTarget = nullptr;

  /// Of a copy: the method that its class declares, and the call that it was made for.
  Method* copyOf = nullptr;
  Method* contextCaller = nullptr;
  uint32_t contextBci = 0;

  /// The code that takes calls. It may be freed at any safepoint after it is replaced, as may the next.
  std::atomic<CompiledCode*> compiledCode = nullptr;
  /// The code of tier 1, 2 or 3 that the interpreter enters at loop heads.
  std::atomic<CompiledCode*> baselineCode = nullptr;
  /// The size of the tier-4 code that takes calls, or 0.
  std::atomic<uint32_t> optimizedCodeBytes = 0;

  Method& original() { return copyOf ? *copyOf : *this; }
  bool isStatic() const { return flags.isStatic(); }
  bool isConstructor() const { return name == "<init>"; }
  std::span<const BasicType> arguments() const { return {argumentTypes, argumentCount}; }

  /// "pkg.Class::name"
  std::string qualifiedName() const;

  /// "int pkg.Class.name(long)", as error messages have it.
  std::string sourceName() const;
  /// The same without the class: "int name(long)".
  std::string sourceSignature() const;

  /// Fills in what follows from the holder, descriptor and flags, and hands the method to the executor.
  void prepare();

  /// The flow analysis of a method with code, made at first use. It never touches the heap, so the collector may ask.
  const bytecode::MethodFlow& flow() const;

private:
  mutable std::atomic<const bytecode::MethodFlow*> flow_ = nullptr;
};

/// Makes a method that no class file declares, ready to be called once `native` or `forward` is set. Copies the text.
Method& createSyntheticMethod(Class& holder, std::string_view name, std::string_view descriptor,
                              bytecode::AccessFlags flags);

/// Drops the bytecode of a method that has never run.
void makeNative(Method& method);

} // namespace hunch::runtime
