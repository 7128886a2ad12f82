#include "api/Define.h"
#include "api/UnitState.h"
#include "hunch/Engine.h"
#include "hunch/Errors.h"
#include "runtime/Engine.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Units.h"

namespace hunch {

namespace api {

// Entering the engine can fail or wait, which a destructor may not.
UnitState::~UnitState() {
  if (const std::shared_ptr<Session> session = current_ ? session_.lock() : nullptr)
    session->defer([session = session_, loader = current_] {
      const Entry entry(session);
      entry.engine().units().replace(entry.thread(), loader, nullptr, {});
    });
}

void UnitState::define(const std::vector<ClassFile>& classes) {
  const Entry entry(session_);
  runtime::KeptClasses kept;
  runtime::ClassLoader* fresh = nullptr;
  std::vector<runtime::Class*> defined;
  if (!classes.empty()) {
    fresh = entry.session().newLoader();
    entry.check();
    kept.add(fresh->owner());
    fresh->base = &entry.session().loader();
    defined = api::define(entry, classes, *fresh, current_);
  }
  entry.engine().units().replace(entry.thread(), std::exchange(current_, fresh), fresh, defined);
}

} // namespace api

ClassUnit::ClassUnit() = default;
ClassUnit::ClassUnit(ClassUnit&&) noexcept = default;
ClassUnit& ClassUnit::operator=(ClassUnit&&) noexcept = default;
ClassUnit::~ClassUnit() = default;

void ClassUnit::define(const std::vector<ClassFile>& classes) {
  if (!state_) throw UsageError("The unit belongs to no engine: make it with Engine::newUnit");
  state_->define(classes);
}

} // namespace hunch
