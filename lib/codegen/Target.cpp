#include "codegen/Target.h"

#include "runtime/Engine.h"
#include "runtime/code/CodeCache.h"

namespace hunch::codegen {

namespace {

Symbol stub(const char* name, const void* address) { return Symbol::named(Symbol::Kind::Stub, name, address); }
Symbol table(const char* name, const void* address) { return Symbol::named(Symbol::Kind::Table, name, address); }

std::optional<Compression> compressionOf(const heap::ReferenceFormat& format) {
  if (!format.isCompressed) return std::nullopt;
  Compression compression{heap::ReferenceFormat::kShift};
  if (format.base != 0) compression.base = table("heap", reinterpret_cast<const void*>(format.base));
  return compression;
}

} // namespace

Target::Target(runtime::Engine& engine)
    : compression(compressionOf(engine.heap().references())), cardTable(table("cards", engine.heap().cardBase())),
      trap(stub("trap", engine.codeCache().stubs().trap)),
      callRuntime(stub("call_runtime", engine.codeCache().stubs().callRuntime)),
      callRuntimeCatching(stub("call_runtime_catching", engine.codeCache().stubs().callRuntimeCatching)),
      returnThroughRuntime(stub("return_through_runtime", engine.codeCache().stubs().returnThroughRuntime)),
      engine_(engine) {}

std::optional<Symbol> Target::find(Symbol::Kind kind, std::string_view name) const {
  const Symbol heapBase = table("heap", reinterpret_cast<const void*>(engine_.heap().references().base));
  for (const Symbol& symbol : {cardTable, heapBase, trap, callRuntime, callRuntimeCatching, returnThroughRuntime})
    if (symbol.kind() == kind && symbol.givenName() == name) return symbol;
  return std::nullopt;
}

uint32_t Target::bytesOf(BasicType type) const { return runtime::bytesInHeap(type, engine_.heap().references()); }

const Method* Target::monitorEntry() const { return engine_.monitorEntry(); }

Class& Target::arrayClassOf(BasicType type) const { return engine_.arrayClass(type); }

} // namespace hunch::codegen
