#pragma once

#include "ir/Effects.h"
#include "ir/Payload.h"
#include "support/Check.h"

#include <llvm/ADT/SmallVector.h>

namespace hunch::ir {

struct Block;

/// What is known about a reference.
struct Stamp {
  runtime::Class* type = nullptr; ///< It is null or an instance of this.
  bool isExact = false;           ///< And not of a subclass.
  bool isNonNull = false;

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// One operation, and the value that it defines.
struct Node {
  static constexpr uint32_t kNoSpeculation = UINT32_MAX;

  Op op;
  Type result;
  runtime::ExceptionMode onException = runtime::ExceptionMode::Unwind;
  bool isVolatile = false;
  /// Of arithmetic, or of a loop's counter.
  bool neverWraps = false;
  /// Of a guard or a poll: failing a guard ahead of its loop has already been tried.
  bool staysInLoop = false;
  /// Of a branch: it tests for null, and the first access through the reference may fault in place of the test.
  bool isImplicit = false;
  uint32_t id = 0;
  uint32_t origin = 0;                   ///< Into Graph::origins, counting from 1.
  uint32_t speculation = kNoSpeculation; ///< Into Graph::speculations.
  Block* block = nullptr;

  /// Null stands for a dead slot, in a Frame only.
  llvm::SmallVector<Node*, 3> inputs;
  /// A Frame or a Snapshot: what the interpreter would hold here.
  Node* state = nullptr;
  Payload payload;
  Stamp stamp;

  /// Nodes keep no list of their users. A pass sets this instead, and Graph::applyReplacements rewrites the users.
  Node* replacement = nullptr;

  bool is(Op other) const { return op == other; }
  bool isFloating() const { return (infoOf(op).traits & kFloating) != 0; }
  bool endsBlock() const { return (infoOf(op).traits & kEnds) != 0; }
  bool commutes() const { return (infoOf(op).traits & kCommutes) != 0; }

  bool isInvoke() const { return op == Op::Invoke || op == Op::TailInvoke; }
  bool isConstant() const { return op == Op::Constant; }
  bool isConstant(int64_t value) const { return isConstant() && bits() == value; }
  bool isNull() const { return result == Type::Ref && isConstant(); }
  /// A constant or a symbol. Equal ones are one node.
  bool isLiteral() const { return op == Op::Constant || op == Op::Symbol; }

  /// The payload, which must be a T.
  template <class T>
  T& as() {
    T* found = std::get_if<T>(&payload);
    HUNCH_CHECK(found, "a node was asked for a payload that it lacks");
    return *found;
  }
  template <class T>
  const T& as() const {
    return const_cast<Node*>(this)->as<T>();
  }

  // Short for the commonest payloads.
  int64_t bits() const { return as<Bits>().value; }
  BasicType valueType() const { return as<ValueType>().type; }
  const runtime::Field& field() const { return *as<NamedField>().field; }
  const runtime::SlowPath& helper() const { return *as<Helper>().path; }
  runtime::CodePosition position() const { return as<ResumePoint>().position; }
  /// The class that the node makes, stands for or tests for.
  runtime::Class& type() const { return op == Op::Virtual ? *as<VirtualObject>().type : *as<NamedClass>().type; }
  /// The version that an invoke calls, or null if that is not known.
  runtime::MethodVersion* knownCallee() const {
    return inputs[0]->is(Op::Symbol) ? inputs[0]->as<Symbol>().asVersion() : nullptr;
  }
};

/// The instruction of a state's innermost frame, then each call through which its method was inlined.
std::vector<runtime::CodePosition> pathOf(const Node* state);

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

/// That of a load.
constexpr Type typeOf(Storage storage) {
  switch (storage) {
  case Storage::U32:
  case Storage::I64: return Type::Long;
  case Storage::F32: return Type::Float;
  case Storage::F64: return Type::Double;
  case Storage::Reference: return Type::Ref;
  case Storage::Compressed: return Type::Compressed;
  case Storage::U8:
  case Storage::S8:
  case Storage::U16:
  case Storage::S16:
  case Storage::I32: break;
  }
  return Type::Int;
}

constexpr bool isFloatingPoint(Type type) { return type == Type::Float || type == Type::Double; }

/// The fields of an instance, inherited ones first, in the order in which a Contents lists them.
llvm::SmallVector<const runtime::Field*> instanceFieldsOf(const runtime::Class& type);

} // namespace hunch::ir
