#include "runtime/code/Speculation.h"

#include "bytecode/ClassFile.h"
#include "runtime/classes/Class.h"

#include <algorithm>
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

/// Hidden classes and lambdas are numbered in the order in which they are made, which threads can change.
std::string stableNameOf(const Class& type) {
  std::string name = repeatableNameOf(type);
  if (!type.isHidden) return name;
  constexpr std::string_view kLambda = "$$Lambda";
  if (const size_t at = name.rfind(kLambda); at != std::string::npos) name.erase(at + kLambda.size());
  return name;
}

std::string stableNameOf(const Method& method) {
  const bool isOverloaded = std::ranges::count(method.holder->methods, method.name, &Method::name) > 1;
  return stableNameOf(*method.holder).append("::").append(method.name).append(isOverloaded ? method.descriptor : "");
}

} // namespace

std::string repeatableNameOf(const Class& type) {
  const std::string name = type.externalName();
  return type.isHidden ? name.substr(0, name.rfind('/')) : name;
}

std::string_view nameOf(SpeculationKind kind) {
  const auto index = static_cast<size_t>(kind);
  return index < std::size(kKinds) ? kKinds[index].name : trapReasonName(reasonOf(kind));
}

TrapReason reasonOf(SpeculationKind kind) {
  const auto index = static_cast<size_t>(kind);
  return index < std::size(kKinds) ? kKinds[index].reason : TrapReason(index - std::size(kKinds) + kTrapReasonCount);
}

SpeculationKind pluginKindOf(TrapReason reason) {
  return SpeculationKind(static_cast<size_t>(reason) - kTrapReasonCount + std::size(kKinds));
}

std::optional<SpeculationKind> parseSpeculationKind(std::string_view name) {
  for (size_t i = 0; i < std::size(kKinds) + countTrapReasons() - kTrapReasonCount; ++i)
    if (nameOf(SpeculationKind(i)) == name) return SpeculationKind(i);
  return std::nullopt;
}

std::string_view CodePosition::file() const { return method().holder->file->sourceFile; }

int CodePosition::line() const { return version->code().lineAt(bci); }

std::string CodePosition::source() const {
  if (file().empty()) return "unknown source";
  return std::string(file()) + (line() < 0 ? "" : ":" + std::to_string(line()));
}

std::string Speculation::name() const {
  std::string text(nameOf(kind));
  char separator = '@';
  for (const CodePosition& position : std::views::reverse(path)) {
    text += separator + stableNameOf(position.method()) + ':' + std::to_string(position.bci);
    separator = '>';
  }
  return text;
}

} // namespace hunch::runtime
