#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace hunch::ir {

/// A class or a method is a Long: a Symbol, or an address that was loaded. Only lowered graphs have Compressed values.
enum class Type : uint8_t { Void, Bool, Int, Long, Float, Double, Ref, State, Compressed };

// Every operation, as V(Name, text, inputs or -1, the type of its payload, traits), and then what its inputs are.
// Payload.h has the payloads. Passes ask effectsOf, which reads the traits.
// clang-format off

/// In any graph.
#define HUNCH_COMMON_OPS(V) \
  V(Constant,     "const",         0, Bits,           kFloating)          /* a Ref is null */ \
  V(Symbol,       "symbol",        0, Symbol,         kFloating) \
  V(Object,       "object",        0, ConstantObject, kFloating) \
  V(Virtual,      "virtual",       0, VirtualObject,  kFloating)          /* an object that is not allocated */ \
  V(Frame,        "frame",        -1, ResumePoint,    kFloating)          /* slots, locked object. Its state is the caller */ \
  V(Contents,     "contents",     -1, HeldLocks,      kFloating)          /* a Virtual, then its fields or elements */ \
  V(Snapshot,     "snapshot",     -1, None,           kFloating)          /* the Contents that its state, a Frame, needs */ \
  V(Parameter,    "parameter",     0, SlotIndex,      0) \
  V(Phi,          "phi",          -1, None,           0)                  /* one for each predecessor */ \
  V(Add,          "add",           2, None,           kPure | kCommutes) \
  V(Sub,          "sub",           2, None,           kPure) \
  V(Mul,          "mul",           2, None,           kPure | kCommutes) \
  V(Div,          "div",           2, None,           kPure | kChecked) \
  V(Rem,          "rem",           2, None,           kPure | kChecked)   /* lowered: of integers only */ \
  V(Neg,          "neg",           1, None,           kPure) \
  V(And,          "and",           2, None,           kPure | kCommutes) \
  V(Or,           "or",            2, None,           kPure | kCommutes) \
  V(Xor,          "xor",           2, None,           kPure | kCommutes) \
  V(Shl,          "shl",           2, None,           kPure) \
  V(Shr,          "shr",           2, None,           kPure) \
  V(UShr,         "ushr",          2, None,           kPure) \
  V(Convert,      "convert",       1, None,           kPure) \
  V(Narrow,       "narrow",        1, ValueType,      kPure) \
  V(Bitcast,      "bitcast",       1, None,           kPure) \
  V(Math,         "math",         -1, MathFunction,   kPure) \
  V(Equal,        "equal",         2, None,           kPure | kCommutes) \
  V(Less,         "less",          2, None,           kPure) \
  V(LessOrEqual,  "less_equal",    2, None,           kPure)              /* floating point only */ \
  V(Below,        "below",         2, None,           kPure)              /* unsigned */ \
  V(Compare,      "compare",       2, NanResult,      kPure)              /* gives -1, 0 or 1 */ \
  V(Select,       "select",        3, None,           kPure) \
  V(Fence,        "fence",         0, None,           kWrites)            /* if volatile, it orders stores before loads */ \
  V(Publish,      "publish",       1, None,           kStays)             /* orders the object's fields before later stores */ \
  V(KeepAlive,    "keep_alive",    1, None,           kStays)             /* the value must exist here, and an object escapes */ \
  V(Probe,        "probe",        -1, SlotIndex,      kStays)             /* counts in a draft's meter, and watches its Long if it has one */ \
  V(Jump,         "jump",          0, None,           kEnds) \
  V(Branch,       "branch",        1, None,           kEnds)              /* to the first successor if true */ \
  V(Switch,       "switch",        1, None,           kEnds)              /* Block::cases; the last successor is the default */ \
  V(Return,       "return",       -1, None,           kEnds) \
  V(Unreachable,  "unreachable",   0, None,           kEnds)              /* after a call that does not return */

/// The JVM's operations, which lowering replaces.
#define HUNCH_HIGH_OPS(V) \
  V(OsrSlot,      "osr_slot",      0, SlotIndex,      0)                  /* of the frame that is replaced */ \
  V(Refine,       "refine",        1, None,           0)                  /* its input with a better stamp; only while building */ \
  V(InstanceOf,   "instance_of",   1, NamedClass,     kPure)              /* false for null */ \
  V(ClassOf,      "class_of",      1, None,           kPure | kChecked) \
  V(Length,       "length",        1, None,           kPure | kChecked) \
  V(MirrorOf,     "mirror_of",     1, None,           kPure)              /* a class */ \
  V(Dispatch,     "dispatch",      1, NamedMethod,    kPure | kChecked)   /* a class */ \
  V(LoadField,    "load_field",   -1, NamedField,     kReads | kChecked)  /* the object, unless the field is static */ \
  V(StoreField,   "store_field",  -1, NamedField,     kWrites)            /* likewise, then the value */ \
  V(LoadElement,  "load_element",  2, ValueType,      kReads | kChecked)  /* array, index */ \
  V(StoreElement, "store_element", 3, ValueType,      kWrites)            /* array, index, value */ \
  V(CopyElements, "copy_elements", 5, ValueType,      kReads | kWrites)   /* source, index, target, index, count */ \
  V(LoadRaw,      "load_raw",      2, ValueType,      kReads)             /* object or null, offset. See ir.md for references */ \
  V(StoreRaw,     "store_raw",     3, ValueType,      kWrites)            /* likewise, then the value */ \
  V(ExchangeRaw,  "exchange_raw",  4, ValueType,      kReads | kWrites)   /* likewise, then expected, new: gives the value found */ \
  V(LoadThread,   "load_thread",   0, ThreadOffset,   kReads) \
  V(GuestThread,  "guest_thread",  0, None,           kReads)             /* the current java.lang.Thread */ \
  V(New,          "new",           0, NamedClass,     kAllocates | kCalls) \
  V(NewArray,     "new_array",     1, NamedClass,     kAllocates | kCalls) /* the length */ \
  V(NewYoung,     "new_young",    -1, NamedClass,     kAllocates)         /* a constant length, if it makes an array */ \
  V(Box,          "box",           2, NamedClass,     kAllocates)         /* a number, the array of shared boxes */ \
  V(Lock,         "lock",          1, None,           kCalls | kReads | kWrites) \
  V(Unlock,       "unlock",        1, None,           kCalls | kReads | kWrites) \
  V(Invoke,       "invoke",       -1, None,           kCalls | kReads | kWrites) /* the version, then the arguments */ \
  V(CallRuntime,  "call_runtime", -1, Helper,         kCalls | kReads | kWrites) \
  V(CallLeaf,     "call_leaf",    -1, Helper,         0)                  /* the helper says what it does */ \
  V(Poll,         "poll",          0, None,           kCalls) \
  V(CheckStack,   "check_stack",   0, StackBytes,     kCalls) \
  V(Threw,        "threw",         1, None,           0)                  /* the call just before, which catches */ \
  V(Catch,        "catch",         0, None,           kStays)             /* takes the pending exception */ \
  V(Guard,        "guard",         1, ExpectedValue,  kTraps)             /* a condition */ \
  V(Trap,         "trap",          0, None,           kEnds | kTraps) \
  V(TailInvoke,   "tail_invoke",  -1, None,           kEnds | kCalls | kReads | kWrites) /* as Invoke; the state is for a poll */

/// What lowering makes. An address is a base, unless it is in the thread, and then an index, if it has a scale.
#define HUNCH_LOW_OPS(V) \
  V(Load,         "load",         -1, Access,         kReads)             /* an address */ \
  V(Store,        "store",        -1, Access,         kWrites)            /* an address, the value */ \
  V(Exchange,     "exchange",     -1, Access,         kReads | kWrites)   /* an address, expected, new: gives the value found */ \
  V(Locate,       "locate",       -1, Place,          kPure)              /* an address, which it gives as its base's type */ \
  V(AddressOf,    "address_of",    1, None,           kStays)             /* a Ref, as a Long that lasts until the next safepoint */ \
  V(Compress,     "compress",     -1, Shift,          kPure)              /* a Ref, then the heap's base if it has one */ \
  V(Expand,       "expand",       -1, Shift,          kPure)              /* the reverse */ \
  V(ZeroExtend,   "zero_extend",   1, None,           kPure) \
  V(FrameAddress, "frame_address", 0, None,           kPure) \
  V(KeepOrder,    "keep_order",    0, None,           kWrites)            /* a fence for the compiler alone */ \
  V(Call,         "call",         -1, CallForm,       kReads | kWrites)   /* the target, then the arguments */ \
  V(TailCall,     "tail_call",    -1, None,           kEnds | kReads | kWrites) /* likewise, to a compiled entry */

#define HUNCH_OPS(V) HUNCH_COMMON_OPS(V) HUNCH_HIGH_OPS(V) HUNCH_LOW_OPS(V)
// clang-format on

/// Lets a switch name a whole group of operations, and still fail to compile if it misses one of another group.
#define HUNCH_OP_CASE(name, ...) case ::hunch::ir::Op::name:

enum class Op : uint8_t {
#define HUNCH_OP(name, ...) name,
  HUNCH_OPS(HUNCH_OP)
#undef HUNCH_OP
};

enum OpTrait : uint16_t {
  kFloating = 1 << 0, ///< It is in no block.
  kCommutes = 1 << 1,
  kEnds = 1 << 2, ///< It is the last node of a block.
  // The rest become Effects.
  kPure = 1 << 3,
  kChecked = 1 << 4,
  kStays = 1 << 5,
  kReads = 1 << 6,
  kWrites = 1 << 7,
  kAllocates = 1 << 8,
  kCalls = 1 << 9,
  kTraps = 1 << 10,
};

/// The graphs in which an operation may stand.
enum class Level : uint8_t { Any, High, Low };

struct OpInfo {
  std::string_view name;
  int inputs;
  unsigned traits;
  Level level;
};

inline constexpr OpInfo kOps[] = {
#define HUNCH_COMMON(name, text, inputs, payload, traits) {text, inputs, traits, Level::Any},
#define HUNCH_HIGH(name, text, inputs, payload, traits) {text, inputs, traits, Level::High},
#define HUNCH_LOW(name, text, inputs, payload, traits) {text, inputs, traits, Level::Low},
    HUNCH_COMMON_OPS(HUNCH_COMMON) HUNCH_HIGH_OPS(HUNCH_HIGH) HUNCH_LOW_OPS(HUNCH_LOW)
#undef HUNCH_COMMON
#undef HUNCH_HIGH
#undef HUNCH_LOW
};

constexpr const OpInfo& infoOf(Op op) { return kOps[static_cast<size_t>(op)]; }

} // namespace hunch::ir
