#pragma once

#include "codegen/Memory.h"
#include "codegen/Symbol.h"
#include "ir/Op.h"
#include "runtime/MathFunction.h"
#include "runtime/code/CompiledCode.h"

#include <variant>

// What a node holds beside its inputs. Op.h says which of these each operation has.

namespace hunch::ir {

using codegen::Ordering;
using codegen::Region;
using codegen::Storage;
using codegen::Symbol;
using runtime::BasicType;
using runtime::MathFunction;

using None = std::monostate;

/// Those of an Int or a Float are sign-extended.
struct Bits {
  int64_t value = 0;
  friend bool operator==(const Bits&, const Bits&) = default;
};

/// Its class is in the node's stamp.
struct ConstantObject {
  runtime::Root root;
  /// Of an array: for how many dimensions an element that is not zero never changes.
  uint8_t stableLevels = 0;
  friend bool operator==(const ConstantObject&, const ConstantObject&) = default;
};

struct VirtualObject {
  runtime::Class* type = nullptr;
  int32_t length = 0;
  bool isBox = false; ///< It stands for a Box.
  friend bool operator==(const VirtualObject&, const VirtualObject&) = default;
};

struct ResumePoint {
  runtime::CodePosition position = {};
  runtime::ResumeMode mode = runtime::ResumeMode::Execute;
  friend bool operator==(const ResumePoint&, const ResumePoint&) = default;
};

struct HeldLocks {
  uint32_t count = 0;
  friend bool operator==(const HeldLocks&, const HeldLocks&) = default;
};

/// In a lowered graph, a parameter counts machine registers, and the version comes first.
struct SlotIndex {
  uint32_t value = 0;
  friend bool operator==(const SlotIndex&, const SlotIndex&) = default;
};

/// The type that a value has in memory, or is cut down to.
struct ValueType {
  BasicType type = BasicType::Void;
  friend bool operator==(const ValueType&, const ValueType&) = default;
};

struct NanResult {
  int32_t value = 0;
  friend bool operator==(const NanResult&, const NanResult&) = default;
};

struct NamedClass {
  runtime::Class* type = nullptr;
  friend bool operator==(const NamedClass&, const NamedClass&) = default;
};

struct NamedMethod {
  runtime::Method* method = nullptr;
  friend bool operator==(const NamedMethod&, const NamedMethod&) = default;
};

struct NamedField {
  const runtime::Field* field = nullptr;
  friend bool operator==(const NamedField&, const NamedField&) = default;
};

/// Into runtime::ThreadRegisters.
struct ThreadOffset {
  uint32_t bytes = 0;
  friend bool operator==(const ThreadOffset&, const ThreadOffset&) = default;
};

struct Helper {
  const runtime::SlowPath* path = nullptr;
  friend bool operator==(const Helper&, const Helper&) = default;
};

/// What the method needs beyond the reserve.
struct StackBytes {
  uint32_t bytes = 0;
  friend bool operator==(const StackBytes&, const StackBytes&) = default;
};

/// A guard traps unless its condition has this value.
struct ExpectedValue {
  bool value = true;
  friend bool operator==(const ExpectedValue&, const ExpectedValue&) = default;
};

// The rest are for lowered graphs.

/// An address: the base or else the thread, plus the offset, plus the index times the scale.
struct Place {
  bool isInThread = false;
  uint8_t scale = 0; ///< 0 if there is no index.
  int32_t offset = 0;

  size_t inputCount() const { return (isInThread ? 0 : 1) + (scale != 0 ? 1 : 0); }
  friend bool operator==(const Place&, const Place&) = default;
};

struct Access {
  Place place;
  Storage storage = Storage::I64;
  Ordering ordering = Ordering::Plain;
  Region region;
  friend bool operator==(const Access&, const Access&) = default;
};

struct Shift {
  uint8_t bits = 0;
  friend bool operator==(const Shift&, const Shift&) = default;
};

/// A call with a state is a safepoint.
struct CallForm {
  enum class Convention : uint8_t {
    Guest,   ///< That of a compiled entry. No register survives.
    Runtime, ///< Every register survives.
    Native,  ///< The C convention, for a function that always returns.
    Trap,    ///< The target reads the state from the registers, and does not return.
    Exit,    ///< The target leaves this frame, and returns to the one before.
  };
  /// Private state is what no load or store of generated code can name, or only a pinned one.
  enum class Writes : uint8_t { Nothing, PrivateState, Region };
  static constexpr uint32_t kNoSweepSite = UINT32_MAX;

  Convention convention = Convention::Native;
  Writes writes = Writes::Region;
  bool isCold = false;
  uint32_t sweepSite = kNoSweepSite;
  Region region;
  friend bool operator==(const CallForm&, const CallForm&) = default;
};

using Payload = std::variant<None, Bits, Symbol, ConstantObject, VirtualObject, ResumePoint, HeldLocks, SlotIndex,
                             ValueType, MathFunction, NanResult, NamedClass, NamedMethod, NamedField, ThreadOffset,
                             Helper, StackBytes, ExpectedValue, Place, Access, Shift, CallForm>;

/// A payload of the type that the operation takes, to be filled in. Not for a Symbol, which has no blank form.
Payload blankPayloadOf(Op op);
bool suits(const Payload& payload, Op op);

} // namespace hunch::ir
