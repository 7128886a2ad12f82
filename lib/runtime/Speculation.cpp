#include "runtime/Speculation.h"

#include "bytecode/ClassFile.h"
#include "runtime/Class.h"

#include <ranges>

namespace hunch::runtime {

namespace {

struct KindInfo {
  std::string_view name;
  TrapReason reason;
};

constexpr KindInfo kKinds[] = {
#define HUNCH_KIND(enumerator, name, reason) {name, TrapReason::reason},
    HUNCH_SPECULATION_KINDS(HUNCH_KIND)
#undef HUNCH_KIND
};

} // namespace

std::string_view nameOf(SpeculationKind kind) { return kKinds[static_cast<size_t>(kind)].name; }

TrapReason reasonOf(SpeculationKind kind) { return kKinds[static_cast<size_t>(kind)].reason; }

std::string_view CodePosition::file() const { return method->holder->file->sourceFile; }

int CodePosition::line() const { return method->code->lineAt(bci); }

std::string CodePosition::source() const {
  if (file().empty()) return "unknown source";
  return std::string(file()) + (line() < 0 ? "" : ":" + std::to_string(line()));
}

std::string Speculation::name() const {
  std::string text(nameOf(kind));
  char separator = '@';
  for (const CodePosition& position : std::views::reverse(path)) {
    text += separator + position.method->qualifiedName() + ':' + std::to_string(position.bci);
    separator = '>';
  }
  return text;
}

} // namespace hunch::runtime
