#include "optimizer/build/guests/LostConstants.h"

#include "optimizer/build/Scope.h"

#include "optimizer/Fold.h"
#include <fmt/format.h>

namespace hunch::optimizer {

using namespace ir;

namespace {

bool isKnown(Node* value) { return isKnownValue(resolve(value)) || value->is(Op::Symbol); }

/// Follows the value back to the first thing that is not a constant though all that it is made from is.
Node* findLoss(Node* value) {
  llvm::DenseSet<const Node*> seen;
  while (true) {
    value = unrefined(resolve(value));
    const bool isComputed =
        effectsOf(*value).isPure || value->is(Op::LoadField) || value->is(Op::LoadElement) || value->is(Op::Phi);
    if (!isComputed) return value;
    const auto* const unknown = llvm::find_if(
        value->inputs, [&](Node* input) { return !isKnown(input) && seen.insert(resolve(input)).second; });
    // What is read from a frame is lost there, and not where the frame was made.
    if (unknown == value->inputs.end() || effectsOf(*unrefined(resolve(*unknown))).allocates) return value;
    value = *unknown;
  }
}

std::string describeLoss(const Graph& graph, const Node& loss) {
  switch (loss.op) {
  case Op::Parameter:
  case Op::OsrSlot: {
    const runtime::Method& method = graph.method;
    const size_t index = loss.as<SlotIndex>().value;
    if (loss.is(Op::OsrSlot)) return fmt::format("it comes from a variable of the running {}", method.qualifiedName());
    const std::string which = index == 0 && !method.isStatic()
                                  ? "the receiver"
                                  : fmt::format("parameter {}", index + (method.isStatic() ? 1 : 0));
    return fmt::format("it comes from {} of {}{}", which, method.qualifiedName(),
                       loss.result == Type::Ref ? ", which is not @Specialize" : "");
  }
  case Op::LoadField:
    if (!loss.inputs.empty() && !isKnown(loss.inputs[0]))
      return fmt::format("it comes from {} of an object that is made at run time", loss.field().qualifiedName());
    return fmt::format("it comes from {}, which {}", loss.field().qualifiedName(),
                       loss.field().isStable ? "has no lasting value" : "is not @Stable");
  case Op::LoadElement:
    return isKnown(loss.inputs[0]) ? "it comes from an array that is not held in a @Stable field, or keeps changing"
                                   : "it comes from an array that is made at run time";
  case Op::Phi: return "it differs between paths that merge";
  case Op::Invoke: {
    const runtime::MethodVersion* callee = loss.knownCallee();
    return fmt::format("it is the result of {}, which is not inlined", callee ? callee->qualifiedName() : "a call");
  }
  default: return "it is computed at run time";
  }
}

std::string explain(const Graph& graph, Node* value) {
  const Node& loss = *findLoss(value);
  std::string text = describeLoss(graph, loss);
  if (loss.origin == 0 || loss.is(Op::Parameter) || loss.is(Op::OsrSlot)) return text;
  const runtime::CodePosition place = graph.origins[loss.origin - 1].position;
  return fmt::format("{} ({})", text, runtime::CodePosition{place.version, place.bci}.source());
}

std::string describePlace(runtime::CodePosition place) {
  const runtime::MethodVersion& version = *place.version;
  return version.isForPosition() ? fmt::format("after pc {} of {}", version.guestPc, version.qualifiedName())
                                 : "in " + version.qualifiedName();
}

/// With one of these off, the user has asked for constants to be lost. A forced method's own code only serves until
/// its callers, which know its constants, are compiled.
bool wantsWarnings(const Compilation& compilation) {
  const Flags& flags = compilation.flags;
  return flags.WarnOnGenericSites && flags.FoldStableFields && flags.FoldUnchangedFields && flags.UseSpecialization &&
         flags.UseMergePoints && flags.UseUnrollAnnotation && flags.Inline && compilation.speculates &&
         flags.DisableSpeculation.empty() &&
         (!compilation.graph.method.forcesInline || compilation.graph.version.isInGuest);
}

std::string keyOf(runtime::CodePosition place) {
  return fmt::format("{}{}:{}", place.method().qualifiedName(), place.method().descriptor, place.bci);
}

} // namespace

void fallBackAsNotConstant(Scope& scope, Node* pc, std::string_view label) {
  Compilation& compilation = scope.builder.compilation;
  const std::string why = explain(scope.graph, pc);
  compilation.fallback = fmt::format("'{}' is not a constant: {}", label, why);
  if (wantsWarnings(compilation))
    scope.view.guests.warnOnce(keyOf(scope.position()),
                               fmt::format("{}: '{}' is not a constant {}, so that runs as a plain interpreter: {}",
                                           scope.position().source(), label, describePlace(scope.position()), why));
}

void fallBackAsTooLarge(Compilation& compilation) {
  const Graph& graph = compilation.graph;
  compilation.fallback = fmt::format("it is larger than -XX:MaxGuestNodes={} allows", compilation.flags.MaxGuestNodes);
  const auto last = llvm::find_if(llvm::reverse(graph.origins), [](const runtime::Origin& origin) {
    return origin.position.version->isForPosition() && origin.caller == 0;
  });
  const runtime::CodePosition place =
      last != graph.origins.rend() ? last->position : runtime::CodePosition{&graph.version, 0};
  const std::string reach = last != graph.origins.rend() ? fmt::format(", by pc {}", place.version->guestPc) : "";
  if (wantsWarnings(compilation))
    compilation.view.guests.warnOnce(graph.version.qualifiedName(),
                                     fmt::format("{}: {} runs as a plain interpreter: {}{}", place.source(),
                                                 graph.version.qualifiedName(), *compilation.fallback, reach));
}

void warnOfLostConstants(const Compilation& compilation) {
  if (!wantsWarnings(compilation) || compilation.graph.version.whole().staysPlain) return;
  for (const auto& [value, call, label] : compilation.requiredConstants)
    if (!isKnown(value))
      compilation.view.guests.warnOnce(keyOf(call),
                                       fmt::format("{}: '{}' is not a constant {}: {}", call.source(), label,
                                                   describePlace(call), explain(compilation.graph, value)));
}

} // namespace hunch::optimizer
