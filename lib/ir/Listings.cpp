#include "ir/Listings.h"

#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "support/EventLog.h"
#include "support/Flags.h"
#include "support/Log.h"

namespace hunch::ir {

void showListing(const runtime::Method& method, uint32_t compileId, std::string_view form, const MethodPattern& printed,
                 llvm::function_ref<std::string()> makeText) {
  const runtime::Engine& engine = *method.holder->engine;
  const auto matches = [&](const MethodPattern& pattern) {
    return pattern.matches(method.holder->name, method.name, method.descriptor);
  };
  if (!matches(printed) && !(engine.events().enabled() && matches(engine.flags().LogCode))) return;
  const std::string text = makeText();
  if (matches(printed)) printLine(text);
  engine.events().record("listing", {{"method", method.qualifiedName()},
                                     {"descriptor", method.descriptor},
                                     {"compile_id", compileId},
                                     {"form", form},
                                     {"text", text}});
}

} // namespace hunch::ir
