#pragma once

#include "baseline/Compiler.h"
#include "baseline/x86_64/Exits.h"
#include "baseline/x86_64/Scope.h"
#include "baseline/x86_64/SequenceEmitter.h"
#include "bytecode/Code.h"
#include "codegen/LinkView.h"

namespace hunch {
struct Flags;
}

namespace hunch::baseline {

using bytecode::BasicType;
using bytecode::Instruction;
using bytecode::Opcode;
using runtime::Class;
using runtime::Method;
using runtime::MethodVersion;
using runtime::ThreadRegisters;

/// What the parts of the compiler share during one compilation.
struct Unit {
  Unit(uint8_t* scratch, const codegen::Intrinsics& intrinsics, const Routines& routines, MethodVersion& version,
       int tier);

  const Flags& flags;
  runtime::CodeCache& codeCache;
  const codegen::Target target;
  const codegen::Intrinsics& intrinsics;
  const Routines& routines;
  const int tier;
  const bool wantsCodeMap;

  codegen::LinkView links;
  Assembler masm;
  VirtualFrame frame;
  Exits exits;
  Result result;

  Scope root;
  /// The method whose instruction is being compiled.
  Scope* scope = &root;
  bool isReachable = true;
  /// The inlining under way has failed, or at the root, the code has outgrown the scratch buffer.
  bool isAbandoned = false;
  /// Of the outermost inlined call: the height of the stack there, and whether its code has had an effect yet.
  size_t inlinedCallHeight = 0;
  bool hasEffect = false;
  /// The ends of the instructions that need the frame's size.
  llvm::SmallVector<size_t> frameSizeUses;

  const Instruction& instruction() const { return scope->instruction(); }
  /// For one sequence.
  SequenceEmitter emitter() { return {masm, target, routines}; }
  bool isInlining() const { return scope != &root; }

  /// For the CodeMap: the code that follows belongs to the current instruction.
  void noteOrigin(bool hasFrame = true);
};

/// The base of each type that compiles one family of instructions. Those hold nothing of their own, and are made where
/// they are needed.
class Part {
public:
  explicit Part(Unit& unit) : unit(unit), masm(unit.masm), frame(unit.frame), exits(unit.exits) {}

protected:
  Unit& unit;
  Assembler& masm;
  VirtualFrame& frame;
  Exits& exits;
};

} // namespace hunch::baseline
