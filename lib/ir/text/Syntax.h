#pragma once

#include "ir/Node.h"

/// The words and conventions that the IR's printer and parser share.
namespace hunch::ir {

/// Version 2 adds lowered graphs, and symbols that start with `$`.
inline constexpr int kTextVersion = 2;

inline constexpr std::string_view kTypeNames[] = {"void",   "bool", "int",   "long",      "float",
                                                  "double", "ref",  "state", "compressed"};
inline constexpr std::string_view kModeNames[] = {"execute", "after_call", "at_entry"};
inline constexpr std::string_view kMathNames[] = {
#define HUNCH_MATH(name) #name,
    HUNCH_MATH_FUNCTIONS(HUNCH_MATH)
#undef HUNCH_MATH
};

// These are in the order of their enums.
inline constexpr std::string_view kSymbolKindNames[] = {"$class",  "$version", "$static", "$root",
                                                        "$helper", "$stub",    "$table",  "$counter"};
inline constexpr std::string_view kStorageNames[] = {"u8",  "s8",  "u16", "s16", "i32",       "u32",
                                                     "i64", "f32", "f64", "ref", "compressed"};
inline constexpr std::string_view kOrderingNames[] = {"plain", "pinned", "sequential"};
inline constexpr std::string_view kRegionNames[] = {"anywhere", "constant", "thread", "header",   "length",
                                                    "cards",    "boxes",    "field",  "elements", "native"};
inline constexpr std::string_view kConventionNames[] = {"guest", "runtime", "native", "trap", "exit"};
inline constexpr std::string_view kWritesNames[] = {"nothing", "private", "region"};

/// A switch of Node that is written as one word after the inputs.
struct FlagWord {
  std::string_view word;
  bool Node::* flag;
};
inline constexpr FlagWord kFlagWords[] = {{"volatile", &Node::isVolatile},
                                          {"never_wraps", &Node::neverWraps},
                                          {"stays_in_loop", &Node::staysInLoop},
                                          {"implicit", &Node::isImplicit}};

/// Whether the operation names the class of its result, which makes its stamp go without saying.
constexpr bool namesItsClass(Op op) {
  return op == Op::Object || op == Op::Virtual || op == Op::New || op == Op::NewArray || op == Op::NewYoung ||
         op == Op::Box;
}

} // namespace hunch::ir
