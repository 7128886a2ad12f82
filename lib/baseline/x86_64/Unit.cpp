#include "baseline/x86_64/Unit.h"

#include "runtime/Engine.h"
#include "support/EventLog.h"

namespace hunch::baseline {

Unit::Unit(uint8_t* scratch, const codegen::Intrinsics& intrinsics, const Routines& routines, MethodVersion& version,
           int tier)
    : flags(version.method->holder->engine->flags()), codeCache(version.method->holder->engine->codeCache()),
      target(*version.method->holder->engine), intrinsics(intrinsics), routines(routines), tier(tier),
      wantsCodeMap(version.method->holder->engine->events().ticks().isEnabled()), masm(scratch),
      frame(masm, version.code().maxLocals), exits(*this, masm, frame),
      result{std::make_unique<runtime::CompiledCode>()}, root(version, links.useBodyOf(version)) {}

void Unit::noteOrigin(bool hasFrame) {
  if (!wantsCodeMap) return;
  std::vector<runtime::Origin>& origins = result.code->map.origins;
  if (origins.empty()) origins.reserve(2 * root.instructions.size());
  origins.push_back({{&scope->version, instruction().bci}, scope->callOrigin});
  masm.startRange(origins.size(), hasFrame);
}

} // namespace hunch::baseline
