#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace hunch::runtime {

class Assumption;
class Class;
class ClassLoader;
class Method;
class MethodBody;
class MethodVersion;
struct CompiledCode;
struct Field;

/// One fact about the VM that a piece of compiled code was built on. If the fact is to change, the code must be
/// invalidated first: see Executor::invalidateDependents.
class Dependency {
public:
  /// The class exists, with its layout and its members.
  static Dependency onClass(const Class& type) { return {Kind::Class, &type}; }
  static Dependency onInitialization(const Class& type) { return {Kind::Initialization, &type}; }
  /// A value of the field is a constant in the code.
  static Dependency onValue(const Field& field) { return {Kind::Value, &field}; }
  /// The bytecode has been compiled or inlined.
  static Dependency onBody(const MethodBody& body) { return {Kind::Body, &body}; }
  /// The code calls or has inlined this version for an object.
  static Dependency onVersion(const MethodVersion& version) { return {Kind::Version, &version}; }
  /// The code calls the method with no dispatch, since Method::hasOneTarget holds.
  static Dependency onOneTarget(const Method& method) { return {Kind::OneTarget, &method}; }
  /// A call follows a name to this unit: see Units.h.
  static Dependency onUnit(const ClassLoader& unit) { return {Kind::Unit, &unit}; }
  /// That of one of the code's speculations.
  static Dependency onAssumption(const Assumption& assumption) { return {Kind::Assumption, &assumption}; }

  /// The assumption whose breaking ends this fact, or null if there is none.
  const Assumption* assumption() const;
  /// Whether what it is about is being unloaded. See Class::isDying.
  bool isDying() const;

  /// The method whose bytecode it is about, or null.
  const Method* compiledMethod() const;
  bool isOnUnit() const { return kind_ == Kind::Unit; }

  /// Such as "initialized pkg.Class". `code` has this dependency.
  std::string describe(const CompiledCode& code) const;

  friend std::strong_ordering operator<=>(const Dependency&, const Dependency&) = default;

private:
  enum class Kind : uint8_t { Class, Initialization, Value, Body, Version, OneTarget, Unit, Assumption };

  Dependency(Kind kind, const void* subject) : kind_(kind), subject_(subject) {}

  Kind kind_;
  const void* subject_;
};

} // namespace hunch::runtime
