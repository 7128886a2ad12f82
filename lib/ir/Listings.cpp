#include "ir/Listings.h"

#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Log.h"

namespace hunch::ir {

namespace {

bool matches(const MethodPattern& pattern, const runtime::Method& method) {
  return pattern.matches(method.holder->name, method.name, method.descriptor);
}

} // namespace

bool wantsListing(const runtime::Method& method, const MethodPattern& printed) {
  const runtime::Engine& engine = *method.holder->engine;
  return matches(printed, method) || (engine.events().enabled() && matches(engine.flags().LogCode, method));
}

void showListing(const runtime::Method& method, uint32_t compileId, std::string_view form, const MethodPattern& printed,
                 llvm::function_ref<std::string()> makeText) {
  if (!wantsListing(method, printed)) return;
  const runtime::Engine& engine = *method.holder->engine;
  const std::string text = makeText();
  if (matches(printed, method)) printLine(text);
  engine.events().record("listing", {{"method", method.qualifiedName()},
                                     {"descriptor", method.descriptor},
                                     {"compile_id", compileId},
                                     {"form", form},
                                     {"text", text}});
}

} // namespace hunch::ir
