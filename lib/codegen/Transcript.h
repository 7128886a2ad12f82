#pragma once

#include "codegen/Vocabulary.h"

#include <cstdint>
#include <string_view>

namespace hunch::codegen {

/// Something about the running VM that a compilation asks, in terms that mean the same in another run.
struct Question {
  enum class Kind : uint8_t {
    // Whether something is resolved. The index is a bci or that of a constant, and for a field both that and the
    // opcode.
    Call,
    FieldAccess,
    NamedClass,
    NewArray,
    Constant,
    // About a class.
    Loaded, ///< Whether its loader knows `name`. With no class, the boot loader.
    Linked,
    Initialized,
    HasArrayClass,
    HasSharedBoxes,
    // About a method or a field.
    HasTarget,
    HasOneTarget,
    Unchanged,
    FreelyWritten,
    HeapHasRoom,
    StaticIsSet,
    // About an object, which the index tells from the other constants of this compilation.
    ValueIsSet,
    Watched,
    Remembered,
    // Choices.
    OwnVersion,
    CompilesEachVersion,
    PromotedCount,
    GuestSize,
    SteadyValue,
  };
  static constexpr unsigned kOpcodeBits = 8;

  /// Whether it is for Transcript::choose.
  static bool isChoice(Kind kind) {
    return kind == Kind::OwnVersion || kind == Kind::CompilesEachVersion || kind == Kind::PromotedCount ||
           kind == Kind::GuestSize || kind == Kind::SteadyValue;
  }

  static Question about(Kind kind) { return {kind}; }
  static Question about(Kind kind, const Class* context, std::string_view name) { return {kind, context, 0, 0, name}; }
  static Question about(Kind kind, const Class& type, uint64_t index = 0) { return {kind, &type, 0, index}; }
  static Question about(Kind kind, const Method& method, uint64_t index = 0);
  static Question about(Kind kind, const Field& field, uint64_t index = 0);

  Kind kind;
  const Class* type = nullptr;
  uint32_t member = 0; ///< Into the methods or the fields of the class. Past the end for a method that the VM made up.
  uint64_t index = 0;
  std::string_view name;
};

/// Stands between a view and the VM, to write down the answers that one compilation gets, or to give it those of an
/// earlier run. It can only withhold a fact or make a free choice, so the code is right whatever it does.
class Transcript {
public:
  virtual ~Transcript() = default;

  /// Whether the compiler may take the answer as yes. Never unless it `holds`, and never no after a yes that still
  /// does.
  virtual bool admits(const Question& question, bool holds) = 0;
  /// For an answer that only guides the compiler.
  virtual uint64_t choose(const Question& question, uint64_t live) = 0;
};

/// Like Class::identity.
uint64_t identityOf(const MethodVersion& version);
uint64_t combineIdentities(uint64_t first, uint64_t second);

} // namespace hunch::codegen
