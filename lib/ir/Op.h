#pragma once

#include "runtime/MathFunction.h"

#include <cstdint>
#include <string_view>

namespace hunch::ir {

/// Classes and methods are Long constants: their addresses.
enum class Type : uint8_t { Void, Bool, Int, Long, Float, Double, Ref, State };

// Every operation, as V(Name, text, inputs or -1, properties), with its inputs and then, after a semicolon, the members
// of Node that it uses.
// clang-format off
#define HUNCH_OPS(V) \
  V(Constant,     "const",        0, kFloating)           /* ; number: the bits. A Ref is null */ \
  V(Object,       "object",       0, kFloating)           /* ; root, number: how many array levels are stable */ \
  V(Virtual,      "virtual",      0, kFloating)           /* an object that is not allocated; type, number: length, isBox */ \
  V(Frame,        "frame",       -1, kFloating)           /* slots, locked object; method, number: bci, mode, state: caller */ \
  V(Contents,     "contents",    -1, kFloating)           /* a Virtual, its fields or elements; number: locks held */ \
  V(Snapshot,     "snapshot",    -1, kFloating)           /* the Contents that a state needs; state: its Frame */ \
  V(Parameter,    "parameter",    0, 0)                   /* ; number */ \
  V(OsrSlot,      "osr_slot",     0, 0)                   /* ; number: a slot of the frame that is replaced */ \
  V(Phi,          "phi",         -1, 0)                   /* one for each predecessor; neverWraps, of a counter */ \
  V(Refine,       "refine",       1, 0)                   /* its input, with a better stamp; only while building */ \
  V(Add,          "add",          2, kPure | kCommutes)   /* ; neverWraps */ \
  V(Sub,          "sub",          2, kPure)               /* ; neverWraps */ \
  V(Mul,          "mul",          2, kPure | kCommutes)   /* ; neverWraps */ \
  V(Div,          "div",          2, kPure | kChecked) \
  V(Rem,          "rem",          2, kPure | kChecked) \
  V(Neg,          "neg",          1, kPure) \
  V(And,          "and",          2, kPure | kCommutes) \
  V(Or,           "or",           2, kPure | kCommutes) \
  V(Xor,          "xor",          2, kPure | kCommutes) \
  V(Shl,          "shl",          2, kPure) \
  V(Shr,          "shr",          2, kPure) \
  V(UShr,         "ushr",         2, kPure) \
  V(Convert,      "convert",      1, kPure) \
  V(Narrow,       "narrow",       1, kPure)               /* ; memoryType */ \
  V(Bitcast,      "bitcast",      1, kPure) \
  V(Math,         "math",        -1, kPure)               /* ; number: a MathFunction */ \
  V(Equal,        "equal",        2, kPure | kCommutes) \
  V(Less,         "less",         2, kPure) \
  V(LessOrEqual,  "less_equal",   2, kPure)               /* floating point only */ \
  V(Below,        "below",        2, kPure)               /* unsigned */ \
  V(Compare,      "compare",      2, kPure)               /* -1, 0 or 1; number: the result for NaN */ \
  V(Select,       "select",       3, kPure) \
  V(InstanceOf,   "instance_of",  1, kPure)               /* false for null; type */ \
  V(ClassOf,      "class_of",     1, kPure | kChecked) \
  V(Length,       "length",       1, kPure | kChecked) \
  V(MirrorOf,     "mirror_of",    1, kPure)               /* a class */ \
  V(Dispatch,     "dispatch",     1, kPure | kChecked)    /* a class; method */ \
  V(LoadField,    "load_field",  -1, kChecked)            /* the object, unless it is static; field */ \
  V(StoreField,   "store_field", -1, kWrites)             /* likewise, then the value */ \
  V(LoadElement,  "load_element", 2, kChecked)            /* array, index; memoryType */ \
  V(StoreElement, "store_element",3, kWrites)             /* array, index, value; memoryType */ \
  V(CopyElements, "copy_elements",5, kWrites)             /* source, index, target, index, count; memoryType */ \
  V(LoadRaw,      "load_raw",     2, 0)                   /* object or null, offset; memoryType, isVolatile */ \
  V(StoreRaw,     "store_raw",    3, kWrites)             /* likewise, then the value */ \
  V(ExchangeRaw,  "exchange_raw", 4, kWrites)             /* likewise, then expected, new: gives the value found */ \
  V(LoadThread,   "load_thread",  0, 0)                   /* ; number: an offset in the Thread */ \
  V(Fence,        "fence",        0, kWrites)             /* ; isVolatile: whether it orders stores before loads */ \
  V(Publish,      "publish",      1, kEffect)             /* orders the object's final fields before later stores */ \
  V(KeepAlive,    "keep_alive",   1, kEffect)             /* makes the object a root at the safepoints before it */ \
  V(New,          "new",          0, kCalls)              /* ; type */ \
  V(NewArray,     "new_array",    1, kCalls)              /* length; type */ \
  V(NewYoung,     "new_young",   -1, 0)                   /* a constant length, if any; type. Never a safepoint */ \
  V(Box,          "box",          2, 0)                   /* a number, the shared boxes; type. Likewise */ \
  V(Lock,         "lock",         1, kCalls | kWrites) \
  V(Unlock,       "unlock",       1, kCalls | kWrites) \
  V(Invoke,       "invoke",      -1, kCalls | kWrites)    /* the method, then arguments; method, if it is constant */ \
  V(CallRuntime,  "call_runtime",-1, kCalls | kWrites)    /* ; slowPath */ \
  V(CallLeaf,     "call_leaf",   -1, 0)                   /* ; slowPath */ \
  V(Poll,         "poll",         0, kCalls | kEffect) \
  V(CheckStack,   "check_stack",  0, kCalls | kEffect)    /* ; number: bytes needed beyond the reserve */ \
  V(Threw,        "threw",        1, 0)                   /* the call just before, which catches */ \
  V(Catch,        "catch",        0, kEffect)             /* takes the pending exception */ \
  V(Guard,        "guard",        1, kTraps | kEffect)    /* traps unless its input equals `number`; speculation */ \
  V(Jump,         "jump",         0, kEnds) \
  V(Branch,       "branch",       1, kEnds)               /* to the first successor if true */ \
  V(Switch,       "switch",       1, kEnds)               /* Block::cases; the last successor is the default */ \
  V(Return,       "return",      -1, kEnds) \
  V(Trap,         "trap",         0, kEnds | kTraps)      /* ; speculation */ \
  V(Unreachable,  "unreachable",  0, kEnds)               /* after a call that always throws */
// clang-format on

enum class Op : uint8_t {
#define HUNCH_OP(name, ...) name,
  HUNCH_OPS(HUNCH_OP)
#undef HUNCH_OP
};

enum OpProperty : uint16_t {
  kFloating = 1 << 0, ///< In no block.
  kPure = 1 << 1,     ///< The same inputs give the same value.
  kCommutes = 1 << 2,
  kChecked = 1 << 3, ///< Safe only after the checks of its inputs that come before it.
  kEffect = 1 << 4,  ///< Stays even if it is unused.
  kWrites = 1 << 5,  ///< Stays, and may change memory.
  kCalls = 1 << 6,   ///< May reach a safepoint, so it has a state.
  kTraps = 1 << 7,   ///< May deoptimize, so it has a state.
  kEnds = 1 << 8,    ///< The last node of a block.
};

struct OpInfo {
  std::string_view name;
  int inputs;
  unsigned properties;
};

inline constexpr OpInfo kOps[] = {
#define HUNCH_OP(name, text, inputs, properties) {text, inputs, properties},
    HUNCH_OPS(HUNCH_OP)
#undef HUNCH_OP
};

constexpr const OpInfo& infoOf(Op op) { return kOps[static_cast<size_t>(op)]; }

using runtime::MathFunction;

} // namespace hunch::ir
