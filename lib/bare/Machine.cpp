#include "bare/Machine.h"

#include <fmt/core.h>

namespace hunch::bare {

Expected<std::unique_ptr<Machine>> Machine::create(const Flags& flags, const bytecode::Assembly& classes) {
  auto machine = std::make_unique<Machine>();
  for (const bytecode::AssembledClass& type : classes.classes)
    if (machine->library_.reserves(type.name))
      return Error{fmt::format("The program defines {}, which is a class of the bare platform", type.name)};
  Expected<std::unique_ptr<runtime::Engine>> created = runtime::Engine::create(flags);
  if (!created) return created.error();
  machine->engine_ = *std::move(created);
  runtime::Engine& engine = machine->engine();
  tiering::Tiers& tiers = machine->tiers_.emplace(engine);
  if (auto ready = tiers.configure("bare"); !ready) return ready.error();
  engine.setPlatform(machine->platform_.emplace(engine, tiers, machine->library_, classes));
  return machine;
}

} // namespace hunch::bare
