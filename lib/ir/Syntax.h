#pragma once

#include "ir/Node.h"

/// The words and conventions that the IR's printer and parser share.
namespace hunch::ir {

inline constexpr int kTextVersion = 1;

inline constexpr std::string_view kTypeNames[] = {"void", "bool", "int", "long", "float", "double", "ref", "state"};
inline constexpr std::string_view kModeNames[] = {"execute", "after_call", "at_entry"};
inline constexpr std::string_view kMathNames[] = {
#define HUNCH_MATH(name) #name,
    HUNCH_MATH_FUNCTIONS(HUNCH_MATH)
#undef HUNCH_MATH
};

/// A switch of Node that is written as one word after the inputs.
struct FlagWord {
  std::string_view word;
  bool Node::* flag;
};
inline constexpr FlagWord kFlagWords[] = {{"volatile", &Node::isVolatile},
                                          {"never_wraps", &Node::neverWraps},
                                          {"stays_in_loop", &Node::staysInLoop},
                                          {"boxed", &Node::isBox}};

/// Whether the operation names the class of its result, which makes its stamp go without saying.
constexpr bool namesItsClass(Op op) {
  return op == Op::Object || op == Op::Virtual || op == Op::New || op == Op::NewArray || op == Op::NewYoung ||
         op == Op::Box;
}

} // namespace hunch::ir
