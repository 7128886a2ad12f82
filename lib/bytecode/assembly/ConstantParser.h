#pragma once

#include "bytecode/ClassWriter.h"
#include "bytecode/assembly/Parser.h"

#include <map>

namespace hunch::bytecode {

/// Reads the operands that become constants of one class, and raises its version to one that has them.
class ConstantParser {
public:
  struct Loadable {
    uint16_t index = 0;
    bool twoSlots = false;
  };
  struct MethodRef {
    uint16_t index = 0;
    std::string_view descriptor;
  };

  ConstantParser(Parser& parser, ClassDraft& draft) : parser_(parser), draft_(draft) {}

  ConstantPoolBuilder& pool() { return draft_.pool; }
  void needVersion(uint16_t major) { draft_.majorVersion = std::max(draft_.majorVersion, major); }

  uint16_t classRef() { return pool().className(parser_.classOrArrayName()); }
  uint16_t utf8(std::string_view what) { return pool().utf8(text(what)); }
  uint16_t fieldRef();
  MethodRef methodRef(ReferenceKind kind);
  uint16_t methodHandle();
  uint16_t callSite();
  /// `preferLong` reads a plain integer as a long, for `ldc2_w`.
  Loadable loadable(bool preferLong = false);
  /// A literal for a field or an annotation element with this descriptor.
  uint16_t valueOfType(std::string_view descriptor);

  /// Gives the next index to the bootstrap method that `name` defines. All are declared before any is used.
  void declareBootstrap(const Token& name);

  /// Records that `ldc` loads a constant, and so wants it among the first 255.
  void noteLdc(uint16_t index) { ldcConstants_.push_back(index); }
  const std::vector<uint16_t>& ldcConstants() const { return ldcConstants_; }

private:
  std::string_view text(std::string_view what);
  uint16_t bootstrap();

  Parser& parser_;
  ClassDraft& draft_;
  std::map<std::string_view, uint16_t> bootstraps_;
  std::vector<uint16_t> ldcConstants_;
};

} // namespace hunch::bytecode
