#pragma once

#include "runtime/classes/MethodVersion.h"
#include "support/TrapReason.h"

#include <compare>
#include <string>
#include <vector>

namespace hunch::runtime {

class Assumption;
class Class;

/// SpeculationKinds.h lists them. Plugins add more, past the last enumerator.
enum class SpeculationKind : uint8_t {
#define HUNCH_KIND(enumerator, ...) enumerator,
  HUNCH_SPECULATION_KINDS(HUNCH_KIND, HUNCH_KIND)
#undef HUNCH_KIND
};

/// A row of that table, which explains the columns.
struct SpeculationTraits {
  enum class Trust : uint8_t { Checked, Promised };
  enum class GivenUp : uint8_t { Early, Late, Never };
  enum class RuledOutBy : uint8_t { AnyVersion, ThisVersion };

  std::string_view name;
  TrapReason reason;
  Trust trust = Trust::Checked;
  GivenUp givenUp = GivenUp::Never;
  RuledOutBy ruledOutBy = RuledOutBy::AnyVersion;
};

SpeculationTraits traitsOf(SpeculationKind kind);
inline std::string_view nameOf(SpeculationKind kind) { return traitsOf(kind).name; }
inline TrapReason reasonOf(SpeculationKind kind) { return traitsOf(kind).reason; }
inline bool isPromise(SpeculationKind kind) { return traitsOf(kind).trust == SpeculationTraits::Trust::Promised; }
std::optional<SpeculationKind> parseSpeculationKind(std::string_view name);
/// The kind of bet that goes with a reason that addTrapReason gave. The two have one name.
SpeculationKind pluginKindOf(TrapReason reason);

/// The class's name without the address that a hidden one has, which differs from run to run.
std::string repeatableNameOf(const Class& type);
/// The same, and without a lambda's number, which depends on the order in which the program makes them.
std::string stableNameOf(const Class& type);

/// An instruction in one version of a method.
struct CodePosition {
  MethodVersion* version;
  uint32_t bci;
  /// Into GuestLines, or 0. Such a line takes the place of the method's own below.
  uint32_t guestLine = 0;

  Method& method() const { return *version->method; }
  friend std::strong_ordering operator<=>(CodePosition, CodePosition) = default;

  /// The source file, or "" if the class names none.
  std::string_view file() const;
  /// The source line, or -1.
  int line() const;
  /// "File.java:9", or as much of that as is known.
  std::string source() const;
  /// "[function]+pc", or as much of that as applies, for the names of bets.
  std::string guestPart() const;
};

/// One bet that a compilation makes. Guards check most of them; an assumption is watched by the runtime instead.
struct Speculation {
  SpeculationKind kind;
  /// Where the bet is made, then each call through which that method was inlined.
  std::vector<CodePosition> path;
  /// What the profile showed, in words.
  std::string evidence;
  const Assumption* assumption = nullptr;
  /// What will have happened if the assumption breaks, in words.
  std::string breach;
  /// What the program calls a bet that it asked for.
  std::string label;
  /// How often its guard has trapped in this piece of code.
  mutable uint32_t traps = 0;

  /// The same from run to run: "kind@Outer::run:12>Inner::get:3".
  std::string name() const;
};

} // namespace hunch::runtime
