#pragma once

#include "bytecode/Instruction.h"
#include "bytecode/verifier/TypeTable.h"

namespace hunch::bytecode {

/// The references in a frame. Only the locals that analyzeFlow finds live are meaningful.
struct TypeFrame {
  std::vector<Type> locals;
  std::vector<uint16_t> usedLocals; ///< Includes every meaningful local.
  std::vector<Type> stack;          ///< By slot.
  bool mustInitializeThis = false;  ///< On some path here, a constructor has not yet called another.

  void replace(Type from, Type to);
};

/// The typing rule of each instruction. The code must have passed analyzeFlow, so only references can be wrong.
class TypeChecker {
public:
  TypeChecker(const ClassFile& classFile, const MethodInfo& method, ClassHierarchy& hierarchy, TypeTable& types,
              TypeFrame& frame)
      : classFile_(classFile), method_(method), hierarchy_(hierarchy), types_(types), frame_(frame),
        self_(hierarchy.ownName()) {}

  /// Applies the instruction to the frame, or returns false and leaves the reason in error().
  bool apply(const Instruction& instruction);
  const VerifyError& error() const { return error_; }

  /// The uninitialized object that the instruction, in the present frame, would pass to a constructor.
  std::optional<Type> constructedBy(const Instruction& instruction) const;

  /// The class that a Class constant means.
  std::string_view classAt(uint32_t index) const;

private:
  MemberRef memberAt(uint32_t index) const;
  bool applyPlain();
  bool applyShuffle();
  bool applyArrayAccess();
  bool applyFieldAccess();
  bool applyInvoke();
  bool applyConstructorCall(const MemberRef& constructor, Type receiver);
  bool checkSpecialCall(const MemberRef& method, Type receiver);
  bool checkReceiver(const MemberRef& member, Type receiver);
  bool checkProtected(const MemberRef& member, Type receiver);

  Type pop(unsigned slots = 1);
  void push(std::string_view descriptor);
  bool popValue(std::string_view descriptor);
  bool require(Type type, std::string_view className);
  bool fail(std::string_view what);
  /// Passes on a yes. For a no, `why` words the error.
  template <class Why>
  bool confirm(std::optional<bool> answer, Why why);

  const ClassFile& classFile_;
  const MethodInfo& method_;
  ClassHierarchy& hierarchy_;
  TypeTable& types_;
  TypeFrame& frame_;
  std::string_view self_;
  Instruction instruction_;
  VerifyError error_;
};

} // namespace hunch::bytecode
