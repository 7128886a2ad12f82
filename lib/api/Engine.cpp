#include "hunch/Engine.h"

#include "api/Bind.h"
#include "api/Conversion.h"
#include "api/Define.h"
#include "api/Overloads.h"
#include "api/UnitState.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Objects.h"
#include "runtime/classes/Classes.h"
#include "support/EventLog.h"
#include "support/Statistics.h"

namespace hunch {

using api::Entry;

Value Function::invoke(const Value* arguments, size_t count) const {
  if (!overloads_) throw UsageError("The function is empty");
  return overloads_->call(Entry(overloads_->session), nullptr, {arguments, count});
}

Engine::Engine(const EngineOptions& options) : session_(api::Session::start(options)) {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::define(const std::vector<ClassFile>& classes) { api::define(Entry(session_), classes); }

ClassUnit Engine::newUnit() {
  ClassUnit unit;
  unit.state_ = std::make_unique<api::UnitState>(session_);
  return unit;
}

Function Engine::function(std::string_view className, std::string_view name) {
  const Entry entry(session_);
  Function function;
  function.overloads_ = std::make_shared<api::Overloads>(entry, entry.load(Type::named(className)), name, true);
  return function;
}

Function Engine::function(const MethodRef& method) {
  const Entry entry(session_);
  Function function;
  function.overloads_ =
      std::make_shared<api::Overloads>(entry, entry.load(method.owner), method.name, true, method.descriptor());
  return function;
}

Ref Engine::construct(std::string_view className, const std::vector<Value>& arguments) {
  const Entry entry(session_);
  runtime::Class& type = entry.load(Type::named(className));
  const api::Overloads constructors(entry, type, "<init>", false);
  Ref object = entry.hold(runtime::newInstance(entry.thread(), type));
  entry.check();
  constructors.call(entry, object, arguments);
  return object;
}

Ref Engine::newString(std::string_view text) { return Entry(session_).newString(text); }

Ref Engine::newArray(const Type& element, int32_t length) {
  const Entry entry(session_);
  Ref array = entry.hold(runtime::newArray(entry.thread(), entry.load(element.array()), length));
  entry.check();
  return array;
}

Value Engine::getStatic(std::string_view className, std::string_view field) {
  const Entry entry(session_);
  return api::readField(entry, entry.load(Type::named(className)), nullptr, field);
}

void Engine::setStatic(std::string_view className, std::string_view field, const Value& value) {
  const Entry entry(session_);
  api::writeField(entry, entry.load(Type::named(className)), nullptr, field, value);
}

MethodRef Engine::add(std::string_view className, std::string_view name, api::HostFunction function) {
  const Entry entry(session_);
  const Type holder = Type::named(className.empty() ? "host/" + std::string(name) : std::string(className));
  if (className.empty()) {
    ClassBuilder declaration(holder.className());
    std::vector<Parameter> parameters;
    parameters.reserve(function.parameters.size());
    for (const Type& type : function.parameters) parameters.push_back({"argument", type});
    declaration.method(name, function.result, parameters, Static | Native);
    api::define(entry, {declaration.build()});
  }
  return api::bind(entry, holder, name, std::move(function));
}

void Engine::interrupt() noexcept {
  if (session_) session_->thread().abort();
}

void Engine::collect() {
  {
    const Entry entry(session_);
    entry.engine().executor().collectOnRequest(entry.thread());
  }
  const Entry releasesHostFunctions(session_);
}

std::map<std::string, double> Engine::statistics() {
  const Entry entry(session_);
  entry.engine().heap().settleStatistics();
  return entry.engine().statistics().flatten();
}

std::vector<Event> Engine::takeEvents() { return Entry(session_).engine().events().takeEvents(); }

} // namespace hunch
