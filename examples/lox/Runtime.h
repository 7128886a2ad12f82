#pragma once

#include <hunch/Hunch.h>

// The classes that compiled Lox relies on, by name. Runtime.hasm has most of their code.
namespace lox::runtime {

using hunch::FieldRef;
using hunch::MethodRef;
using hunch::Type;

inline const Type kObject = Type::object();
inline const Type kString = Type::string();
inline const Type kNumber = Type::named("lox/Number");
inline const Type kValues = Type::named("lox/Values");
inline const Type kFailure = Type::named("lox/Failure");
inline const Type kShape = Type::named("lox/Shape");
inline const Type kMember = Type::named("lox/Member");
inline const Type kInstance = Type::named("lox/Instance");
inline const Type kCallable = Type::named("lox/Callable");
inline const Type kFunction = Type::named("lox/Function");
inline const Type kClass = Type::named("lox/Class");

inline const MethodRef kBox{MethodRef::Static, kNumber, "of", kObject, {Type::Double}};
inline const MethodRef kNewFailure{MethodRef::Static, kFailure, "of", kFailure, {kString}};
inline const MethodRef kConcat{MethodRef::Virtual, kString, "concat", kString, {kString}};
inline const MethodRef kFind{MethodRef::Virtual, kShape, "find", kMember, {kString}};
inline const MethodRef kCalleeOf{MethodRef::Virtual, kMember, "callee", kCallable, {kObject}};
inline const FieldRef kShapeOfClass{kClass, "shape", kShape};

/// "true", "false", "undefined" or "unboxed".
inline FieldRef constant(const char* name) { return {Type::named("lox/Constant"), name, kObject, true}; }

/// Pushes an instance of a class whose constructor takes nothing.
inline hunch::MethodBuilder& construct(hunch::MethodBuilder& code, const Type& type) {
  return code.op("new", type).op("dup").call({MethodRef::Exact, type, "<init>"});
}

/// A call with more arguments than this passes them in an array.
inline constexpr size_t kMostDirectArguments = 6;

/// The method of a Callable for so many arguments. They follow `this` of Lox, which only a method uses.
MethodRef callWith(size_t arguments);
/// Declares the method of a subclass of Function that such a call runs.
hunch::MethodBuilder declareBody(hunch::ClassBuilder& function, size_t arity);
/// Gives a subclass of Function what that needs to describe it.
void describeFunction(hunch::ClassBuilder& function, std::string_view name, size_t arity);

std::vector<hunch::ClassFile> buildCallables();

/// Each global is a class of its own, so that it has its own profile and assumption.
struct Global {
  explicit Global(std::string_view name);

  hunch::ClassFile build() const;

  std::string name;
  MethodRef get;
  MethodRef set;
  MethodRef define;
};

/// Defines all the classes above but the globals, and binds the host functions.
void install(hunch::Engine& engine);

/// A Lox string is bytes, whatever they encode. Each is kept as one character, which this gives in UTF-8.
std::string widen(std::string_view bytes);

} // namespace lox::runtime
