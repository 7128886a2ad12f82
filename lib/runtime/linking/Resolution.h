#pragma once

#include "bytecode/Opcodes.h"
#include "runtime/classes/Class.h"

// Symbolic references (JVMS 5.4.3), as an instruction of the method `from` uses them, with every check that the
// instruction makes when it links. None initializes a class.
//
// A `resolve` function may collect and run guest code, and fails by returning null with an exception pending. Its
// `peek` twin is for compilers: any thread may call it in any state, and it returns null unless an earlier `resolve`
// of the same constant has already shown that this use links.
namespace hunch::runtime {

enum class Dispatch : uint8_t {
  Static,    ///< No receiver.
  Direct,    ///< The method is the target: invokespecial, or a private or final method.
  Virtual,   ///< Through the receiver's vtable.
  Interface, ///< Through the receiver's interface table.
};

struct ResolvedCall {
  Method* method = nullptr;
  Dispatch dispatch = Dispatch::Static;
  /// If not null, a receiver that is not of this type is an IncompatibleClassChangeError. Set for every
  /// `invokeinterface`, whatever its dispatch, and for an `invokespecial` inside an interface.
  Class* requiredInterface = nullptr;
  /// If not null, a root whose object is passed as one more argument: `invokedynamic` and signature-polymorphic calls.
  Root appendix = nullptr;

  /// If not null, the link holds only while this unit is current, and then goes back to unresolved: see Units.h. It
  /// may be freed at the next safepoint.
  const ClassLoader* followedUnit = nullptr;

  /// Whether the receiver's class selects the target.
  bool dispatches() const { return dispatch == Dispatch::Virtual || dispatch == Dispatch::Interface; }
};

Class* resolveClass(Thread& thread, Revision& from, uint32_t index);
Class* peekClass(const Revision& from, uint32_t index);

/// A write for which peekField still gives null afterwards may be made once, and must then be resolved again.
Field* resolveField(Thread& thread, Method& from, bytecode::Opcode opcode, uint32_t index);
Field* peekField(const Method& from, bytecode::Opcode opcode, uint32_t index);

/// Links the invoke instruction at `bci`.
const ResolvedCall* resolveCall(Thread& thread, Method& from, uint32_t bci);
const ResolvedCall* peekCall(const Method& from, uint32_t bci);

/// Resolves what `ldc` pushes for a constant that is not a plain number. The result has a stable address, and is a
/// root if it holds a reference.
Value* resolveConstant(Thread& thread, Revision& from, uint32_t index);
Value* peekConstant(const Revision& from, uint32_t index);

} // namespace hunch::runtime
