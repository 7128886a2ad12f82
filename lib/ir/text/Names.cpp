#include "ir/text/Names.h"

#include "bytecode/ModifiedUtf8.h"
#include "bytecode/assembly/Printer.h"
#include "ir/text/Syntax.h"

#include <llvm/ADT/STLExtras.h>

namespace hunch::ir {

namespace {

std::string word(std::string_view name) { return bytecode::toStandardUtf8(bytecode::Printer::name(name)); }

} // namespace

std::string nameOf(const runtime::Class& type) { return word(runtime::stableNameOf(type)); }

std::string nameOf(const runtime::Method& method, bool needsDescriptor) {
  needsDescriptor |= llvm::any_of(method.holder->methods, [&](const runtime::Method& other) {
    return other.name == method.name && other.descriptor != method.descriptor;
  });
  return nameOf(*method.holder) +
         "::" + word(fmt::format("{}{}", method.name, needsDescriptor ? method.descriptor : ""));
}

std::string nameOf(const runtime::Field& field) {
  const bool isOverloaded = std::ranges::count(field.holder->fields, field.name, &runtime::Field::name) > 1;
  return word(fmt::format("{}.{}", runtime::stableNameOf(*field.holder), field.name)) +
         (isOverloaded ? ':' + word(field.descriptor) : "");
}

std::string nameOf(const Region& region) {
  const std::string kind(kRegionNames[static_cast<size_t>(region.kind)]);
  if (region.kind == Region::Kind::Field) return kind + ' ' + nameOf(*region.field);
  return region.kind == Region::Kind::Elements ? fmt::format("{} {}", kind, bytecode::nameOf(region.element)) : kind;
}

std::string SymbolNames::plainNameOf(Symbol symbol) {
  const std::string_view kind = kSymbolKindNames[static_cast<size_t>(symbol.kind())];
  switch (symbol.kind()) {
  case Symbol::Kind::Class: return '@' + nameOf(*symbol.asClass());
  case Symbol::Kind::Version: return '@' + nameOf(*symbol.asVersion()->method);
  case Symbol::Kind::Static: return fmt::format("{} {}", kind, nameOf(*symbol.asStatic()));
  case Symbol::Kind::Root: return fmt::format("{} {}", kind, roots_++);
  case Symbol::Kind::Helper: return fmt::format("{} {}", kind, word(symbol.asHelper()->name));
  case Symbol::Kind::Stub:
  case Symbol::Kind::Table:
  case Symbol::Kind::Counter: break;
  }
  return fmt::format("{} {}", kind, word(symbol.givenName()));
}

std::string SymbolNames::of(Symbol symbol) {
  std::string& name = known_[symbol.address()];
  if (!name.empty()) return name;
  name = plainNameOf(symbol);
  if (const unsigned uses = ++uses_[name]; uses > 1 && tellsApart_) name += fmt::format("'{}", uses);
  return name;
}

} // namespace hunch::ir
