#include "runtime/code/Speculation.h"

#include "bytecode/ClassFile.h"
#include "runtime/classes/Class.h"

#include "runtime/Engine.h"
#include "runtime/guests/Guests.h"
#include <algorithm>
#include <ranges>

namespace hunch::runtime {

namespace {

using enum SpeculationTraits::Trust;
using enum SpeculationTraits::GivenUp;
using enum SpeculationTraits::RuledOutBy;

constexpr SpeculationTraits kKinds[] = {
#define HUNCH_BUILT_IN(enumerator, name, reason, ...) {name, TrapReason::reason, __VA_ARGS__},
#define HUNCH_ON_CALL(enumerator, name, meaning) {name, TrapReason::enumerator, Checked, Late},
    HUNCH_SPECULATION_KINDS(HUNCH_BUILT_IN, HUNCH_ON_CALL)
#undef HUNCH_BUILT_IN
#undef HUNCH_ON_CALL
};

std::string nameInPath(const Method& method) {
  const bool isOverloaded = std::ranges::count(method.holder->methods, method.name, &Method::name) > 1;
  return stableNameOf(*method.holder).append("::").append(method.name).append(isOverloaded ? method.descriptor : "");
}

} // namespace

std::string repeatableNameOf(const Class& type) {
  const std::string name = type.externalName();
  return type.elementType().isHidden ? name.substr(0, name.rfind('/')) : name;
}

std::string stableNameOf(const Class& type) {
  std::string name = repeatableNameOf(type);
  if (!type.elementType().isHidden) return name;
  constexpr std::string_view kLambda = "$$Lambda";
  if (const size_t at = name.rfind(kLambda); at != std::string::npos) name.erase(at + kLambda.size());
  return name;
}

SpeculationTraits traitsOf(SpeculationKind kind) {
  const auto index = static_cast<size_t>(kind);
  if (index < std::size(kKinds)) return kKinds[index];
  const auto reason = TrapReason(index - std::size(kKinds) + kTrapReasonCount);
  return {trapReasonName(reason), reason};
}

SpeculationKind pluginKindOf(TrapReason reason) {
  return SpeculationKind(static_cast<size_t>(reason) - kTrapReasonCount + std::size(kKinds));
}

std::optional<SpeculationKind> parseSpeculationKind(std::string_view name) {
  for (size_t i = 0; i < std::size(kKinds) + countTrapReasons() - kTrapReasonCount; ++i)
    if (nameOf(SpeculationKind(i)) == name) return SpeculationKind(i);
  return std::nullopt;
}

std::string_view CodePosition::file() const {
  if (guestLine != 0) return method().holder->engine->guests().lines[guestLine].first;
  return method().revision->file->sourceFile;
}

int CodePosition::line() const {
  return guestLine != 0 ? method().holder->engine->guests().lines[guestLine].second : version->code().lineAt(bci);
}

std::string CodePosition::guestPart() const {
  std::string text;
  if (const GuestFunction* function = version->whole().function) {
    text = function->uniqueName();
    std::ranges::replace_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    text = '[' + text + ']';
  }
  return version->isForPosition() ? text + '+' + std::to_string(version->guestPc) : text;
}

std::string CodePosition::source() const {
  if (file().empty()) return "unknown source";
  return std::string(file()) + (line() < 0 ? "" : ":" + std::to_string(line()));
}

std::string Speculation::name() const {
  std::string text(nameOf(kind));
  char separator = '@';
  for (const CodePosition& position : std::views::reverse(path)) {
    text += separator + nameInPath(position.method()) + position.guestPart() + ':' + std::to_string(position.bci);
    separator = '>';
  }
  return text;
}

} // namespace hunch::runtime
