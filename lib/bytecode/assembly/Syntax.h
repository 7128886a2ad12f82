#pragma once

#include "bytecode/AccessFlags.h"

#include <array>
#include <span>
#include <string_view>

/// The words that the assembler reads and the disassembler writes.
namespace hunch::bytecode {

inline constexpr int kAssemblyVersion = 1;

/// Bounds the recursion over annotations that hold annotations.
inline constexpr unsigned kMaxAnnotationNesting = 64;

inline constexpr std::string_view kPunctuation = "{}:=";

constexpr bool startsComment(std::string_view text) {
  return text.starts_with(';') || text.starts_with('#') || text.starts_with("//");
}

/// A set of the things that can have modifiers.
using FlagOwners = uint8_t;
inline constexpr FlagOwners kOnClass = 1;
inline constexpr FlagOwners kOnInnerClass = 2;
inline constexpr FlagOwners kOnField = 4;
inline constexpr FlagOwners kOnMethod = 8;
inline constexpr FlagOwners kOnParameter = 16;
inline constexpr FlagOwners kOnClasses = kOnClass | kOnInnerClass;
inline constexpr FlagOwners kOnMembers = kOnInnerClass | kOnField | kOnMethod;

struct FlagWord {
  std::string_view word;
  uint16_t bit;
  FlagOwners owners;
};

inline constexpr FlagWord kFlagWords[] = {
    {"public", kAccPublic, kOnClass | kOnMembers},
    {"private", kAccPrivate, kOnMembers},
    {"protected", kAccProtected, kOnMembers},
    {"static", kAccStatic, kOnMembers},
    {"final", kAccFinal, kOnClass | kOnMembers | kOnParameter},
    {"synchronized", kAccSynchronized, kOnMethod},
    {"volatile", kAccVolatile, kOnField},
    {"bridge", kAccBridge, kOnMethod},
    {"transient", kAccTransient, kOnField},
    {"varargs", kAccVarargs, kOnMethod},
    {"native", kAccNative, kOnMethod},
    {"interface", kAccInterface, kOnClasses},
    {"abstract", kAccAbstract, kOnClasses | kOnMethod},
    {"strict", kAccStrict, kOnMethod},
    {"synthetic", kAccSynthetic, kOnClass | kOnMembers | kOnParameter},
    {"annotation", kAccAnnotation, kOnClasses},
    {"enum", kAccEnum, kOnClasses | kOnField},
    {"mandated", kAccMandated, kOnParameter},
};

/// In the order of ReferenceKind, which starts at 1.
inline constexpr std::array<std::string_view, 9> kReferenceKindWords = {
    "getfield",     "getstatic",     "putfield",         "putstatic",      "invokevirtual",
    "invokestatic", "invokespecial", "newinvokespecial", "invokeinterface"};

/// The types of StackMapTable, in the order of their tags.
inline constexpr std::array<std::string_view, 9> kFrameTypeWords = {"top",  "int",  "float", "double", "long",
                                                                    "null", "this", "class", "new"};
inline constexpr uint8_t kFrameTypeClass = 7;
inline constexpr uint8_t kFrameTypeNew = 8;

// The first bytes of StackMapTable's entries. The first two ranges add the offset; chop and append surround kFrameSame.
inline constexpr uint8_t kFrameShortOneItem = 64;
inline constexpr uint8_t kFrameReserved = 128;
inline constexpr uint8_t kFrameOneItem = 247;
inline constexpr uint8_t kFrameSame = 251;
inline constexpr uint8_t kFrameFull = 255;

} // namespace hunch::bytecode
