#pragma once

#include <cstdint>

namespace hunch::bytecode {

inline constexpr uint16_t kAccPublic = 0x0001;
inline constexpr uint16_t kAccPrivate = 0x0002;
inline constexpr uint16_t kAccProtected = 0x0004;
inline constexpr uint16_t kAccStatic = 0x0008;
inline constexpr uint16_t kAccFinal = 0x0010;
inline constexpr uint16_t kAccSuper = 0x0020;
inline constexpr uint16_t kAccSynchronized = 0x0020;
inline constexpr uint16_t kAccVolatile = 0x0040;
inline constexpr uint16_t kAccBridge = 0x0040;
inline constexpr uint16_t kAccTransient = 0x0080;
inline constexpr uint16_t kAccVarargs = 0x0080;
inline constexpr uint16_t kAccNative = 0x0100;
inline constexpr uint16_t kAccInterface = 0x0200;
inline constexpr uint16_t kAccAbstract = 0x0400;
inline constexpr uint16_t kAccStrict = 0x0800;
inline constexpr uint16_t kAccSynthetic = 0x1000;
inline constexpr uint16_t kAccAnnotation = 0x2000;
inline constexpr uint16_t kAccEnum = 0x4000;
inline constexpr uint16_t kAccModule = 0x8000;
inline constexpr uint16_t kAccMandated = 0x8000;

/// The modifiers of a class, a field or a method. Some bits mean different things for each.
struct AccessFlags {
  uint16_t bits = 0;

  constexpr bool hasAny(uint16_t mask) const { return (bits & mask) != 0; }
  constexpr bool isPublic() const { return hasAny(kAccPublic); }
  constexpr bool isPrivate() const { return hasAny(kAccPrivate); }
  constexpr bool isProtected() const { return hasAny(kAccProtected); }
  constexpr bool isStatic() const { return hasAny(kAccStatic); }
  constexpr bool isFinal() const { return hasAny(kAccFinal); }
  constexpr bool isSynchronized() const { return hasAny(kAccSynchronized); }
  constexpr bool isVolatile() const { return hasAny(kAccVolatile); }
  constexpr bool isBridge() const { return hasAny(kAccBridge); }
  constexpr bool isTransient() const { return hasAny(kAccTransient); }
  constexpr bool isVarargs() const { return hasAny(kAccVarargs); }
  constexpr bool isNative() const { return hasAny(kAccNative); }
  constexpr bool isInterface() const { return hasAny(kAccInterface); }
  constexpr bool isAbstract() const { return hasAny(kAccAbstract); }
  constexpr bool isStrict() const { return hasAny(kAccStrict); }
  constexpr bool isAnnotation() const { return hasAny(kAccAnnotation); }
  constexpr bool isEnum() const { return hasAny(kAccEnum); }
  constexpr bool isPackagePrivate() const { return !hasAny(kAccPublic | kAccPrivate | kAccProtected); }

  friend constexpr bool operator==(AccessFlags, AccessFlags) = default;
};

} // namespace hunch::bytecode
