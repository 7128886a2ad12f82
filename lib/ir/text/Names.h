#pragma once

#include "ir/Payload.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <string>

// Names as the IR's text has them. None has an address or a number that depends on the order of loading.

namespace hunch::ir {

std::string nameOf(const runtime::Class& type);
/// It has the descriptor only where that tells overloads apart.
std::string nameOf(const runtime::Method& method, bool needsDescriptor = false);
std::string nameOf(const runtime::Field& field);
std::string nameOf(const Region& region);

/// Names the symbols of one graph, for its text and for its object file.
///
/// Different symbols may have one name, as the classes of two loaders do. With `tellsApart` the later ones get a
/// suffix, as in `@pkg.Class'2`. Like the numbers of roots, that counts in the order in which they are asked for.
class SymbolNames {
public:
  explicit SymbolNames(bool tellsApart) : tellsApart_(tellsApart) {}

  std::string of(Symbol symbol);

private:
  std::string plainNameOf(Symbol symbol);

  const bool tellsApart_;
  llvm::DenseMap<uintptr_t, std::string> known_; ///< By address.
  llvm::StringMap<unsigned> uses_;
  unsigned roots_ = 0;
};

} // namespace hunch::ir
