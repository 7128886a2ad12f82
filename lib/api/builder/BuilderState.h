#pragma once

#include "bytecode/ClassWriter.h"
#include "bytecode/CodeBuilder.h"
#include "hunch/Builder.h"

#include <deque>

// What is behind a ClassBuilder and its MethodBuilders.
namespace hunch::api {

/// The opcode for a type, in a run that goes int, long, float, double, reference.
bytecode::Opcode opcodeFor(bytecode::Opcode onInt, std::string_view descriptor);

void appendAnnotation(std::vector<uint8_t>& body, bytecode::ConstantPoolBuilder& pool, std::string_view descriptor,
                      std::string_view label);

/// A field or a method, with the annotations that its modifiers stand for. The name is a valid one.
bytecode::MemberDraft declareMember(bytecode::ConstantPoolBuilder& pool, std::string name, std::string descriptor,
                                    unsigned modifiers, std::string_view label);

struct MethodState {
  struct Variable {
    std::string name;
    std::string descriptor;
    uint32_t slot;
  };
  struct Target {
    bytecode::Label label;
    bool isBound = false;
    /// The source line of the first instruction that uses it.
    std::optional<int> firstUse;
  };

  /// Throws a UsageError that names the method and the line.
  [[noreturn]] void fail(std::string_view what, std::optional<int> atLine = {}) const;
  bytecode::Label use(uint32_t target);
  static uint64_t nextSerial();

  ClassState& owner;
  MethodRef ref;
  bytecode::MemberDraft declaration;
  unsigned modifiers;
  std::string label;
  bytecode::CodeBuilder code;
  bytecode::Label start = code.here();
  /// What its labels and locals know it by. An address would not do, since a later method may get the same one.
  uint64_t serial = nextSerial();
  std::vector<Variable> variables;
  std::vector<Target> targets;
  uint32_t nextSlot = 0;
  int line = 0;
  int column = 0;
  bool isSpecialized = false;
};

struct ClassState : std::enable_shared_from_this<ClassState> {
  ClassState(const Type& type, const Type& super) : type(type), super(super) {}

  MethodBuilder addMethod(std::string_view name, const Type& result, const std::vector<Parameter>& parameters,
                          unsigned modifiers, std::string_view label);

  Type type;
  Type super;
  std::string sourceFile;
  bytecode::ClassDraft draft; ///< Without the methods.
  std::deque<MethodState> methods;
};

} // namespace hunch::api
