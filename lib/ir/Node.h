#pragma once

#include "ir/Op.h"
#include "runtime/classes/Class.h"
#include "runtime/code/CompiledCode.h"
#include "runtime/code/SlowPaths.h"

#include <llvm/ADT/SmallVector.h>

namespace hunch::ir {

using runtime::BasicType;
struct Block;

/// What is known about a reference.
struct Stamp {
  runtime::Class* type = nullptr; ///< It is null or an instance of this.
  bool isExact = false;           ///< And not of a subclass.
  bool isNonNull = false;

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// One operation, and the value that it defines. Op.h says which members each operation uses.
struct Node {
  static constexpr uint32_t kNoSpeculation = UINT32_MAX;

  Op op;
  Type result;
  BasicType memoryType = BasicType::Void;
  runtime::ResumeMode mode = runtime::ResumeMode::Execute;
  runtime::ExceptionMode onException = runtime::ExceptionMode::Unwind;
  bool isVolatile = false;
  bool neverWraps = false;
  /// Of a guard: failing it ahead of its loop has already been tried.
  bool staysInLoop = false;
  /// Of a Virtual: it stands for a Box.
  bool isBox = false;
  uint32_t id = 0;
  uint32_t origin = 0;                   ///< Into Graph::origins, counting from 1.
  uint32_t speculation = kNoSpeculation; ///< Into Graph::speculations.
  Block* block = nullptr;
  /// Null stands for a dead slot, in a Frame only.
  llvm::SmallVector<Node*, 3> inputs;
  /// A Frame or a Snapshot: what the interpreter would hold here.
  Node* state = nullptr;
  int64_t number = 0;
  union {
    const void* operand = nullptr;
    runtime::Class* type;
    runtime::Method* method;
    runtime::MethodVersion* version;
    const runtime::Field* field;
    const runtime::SlowPath* slowPath;
    runtime::Object** root;
  };
  Stamp stamp;
  /// Nodes keep no list of their users. A pass sets this instead, and Graph::applyReplacements rewrites the users.
  Node* replacement = nullptr;

  bool is(Op other) const { return op == other; }
  bool has(unsigned properties) const { return (infoOf(op).properties & properties) != 0; }
  bool isConstant() const { return op == Op::Constant; }
  bool isConstant(int64_t value) const { return isConstant() && number == value; }
  bool isNull() const { return result == Type::Ref && isConstant(); }
  bool isPure() const {
    return has(kPure) || (op == Op::CallLeaf && slowPath->effects == runtime::SlowPath::Effects::Pure);
  }
  bool allocates() const { return op == Op::New || op == Op::NewArray || op == Op::NewYoung || op == Op::Box; }
  /// Whether it allocates with no safepoint, and so counts on a poll soon after.
  bool defersCollection() const { return allocates() && !has(kCalls); }
  bool isWritingLeaf() const { return op == Op::CallLeaf && slowPath->effects == runtime::SlowPath::Effects::Leaf; }
  /// Whether it must stay even if nothing uses its value.
  bool hasEffect() const { return has(kEffect | kWrites | kEnds) || isVolatile || isWritingLeaf(); }
};

/// The node that stands for this one, after all replacements.
inline Node* resolve(Node* node) {
  while (node && node->replacement) node = node->replacement;
  return node;
}

constexpr Type typeOf(BasicType type) {
  switch (type) {
  case BasicType::Long: return Type::Long;
  case BasicType::Float: return Type::Float;
  case BasicType::Double: return Type::Double;
  case BasicType::Reference: return Type::Ref;
  case BasicType::Void: return Type::Void;
  default: return Type::Int;
  }
}

constexpr bool isFloatingPoint(Type type) { return type == Type::Float || type == Type::Double; }

/// The fields of an instance, inherited ones first, in the order in which a Contents lists them.
llvm::SmallVector<const runtime::Field*> instanceFieldsOf(const runtime::Class& type);

} // namespace hunch::ir
