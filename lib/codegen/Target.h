#pragma once

#include "codegen/Symbol.h"

#include <optional>

namespace hunch::codegen {

/// How a compressed reference becomes an address: shifted left, and added to the base unless it is null.
struct Compression {
  unsigned shift;
  std::optional<Symbol> base;
};

/// What is fixed about one engine, for the code that is generated for it.
class Target {
public:
  explicit Target(runtime::Engine& engine);

  /// The stub or the table of that name, for text that is read back.
  std::optional<Symbol> find(Symbol::Kind kind, std::string_view name) const;

  /// The bytes that a field or an element of this type takes.
  uint32_t bytesOf(BasicType type) const;
  /// The class of `type[]`; for Reference, that of `Object[]`.
  Class& arrayClassOf(BasicType type) const;
  /// As Engine::monitorEntry.
  const Method* monitorEntry() const;

  /// Absent if references take eight bytes.
  const std::optional<Compression> compression;
  const Symbol cardTable;

  // runtime::Stubs describes these.
  const Symbol trap;
  const Symbol callRuntime;
  const Symbol callRuntimeCatching;
  const Symbol returnThroughRuntime;

private:
  runtime::Engine& engine_;
};

} // namespace hunch::codegen
