#pragma once

#include "hunch/Builder.h"
#include "hunch/Errors.h"
#include "hunch/HostFunction.h"

#include <array>
#include <chrono>

namespace hunch {

namespace api {
class Overloads;
class UnitState;
} // namespace api

struct EngineOptions {
  /// A process can start the JDK only once. It can have any number of bare engines.
  Platform platform = Platform::Bare;
  /// As `hunch run` takes them: "-Xbatch", "-XX:+PrintCompilation", "-Djava.class.path=lib.jar".
  std::vector<std::string> flags;
  /// For Engine::takeEvents.
  bool keepsEvents = false;
  /// A thread that waits for its turn throws UsageError once a single host function has kept it waiting this long,
  /// since that function may itself be waiting for the thread.
  std::chrono::milliseconds longestHostWait = std::chrono::seconds(5);
};

/// One line of the event log: its keys, with their values as text.
using Event = std::map<std::string, std::string>;

/// A static method that has been looked up once. It keeps to that definition, and keeps it alive.
class Function {
public:
  template <class Result = Value, class... Arguments>
  Result call(const Arguments&... arguments) const {
    const std::array<Value, sizeof...(Arguments)> values = {Value(arguments)...};
    return invoke(values.data(), values.size()).template as<Result>();
  }
  Value invoke(const std::vector<Value>& arguments) const { return invoke(arguments.data(), arguments.size()); }
  Value invoke(const Value* arguments, size_t count) const;

private:
  friend class Engine;

  std::shared_ptr<const api::Overloads> overloads_;
};

/// Classes that can be taken back and defined again, as a REPL needs. They are collected once they have been taken
/// back and nothing uses them: no object, no call under way, no Function.
///
/// A call of one of their static methods always runs the latest definition, wherever the caller is. Any other use,
/// such as `new` or a field, ties the unit that makes it to the definition that it first finds.
class ClassUnit {
public:
  /// Belongs to no engine.
  ClassUnit();
  ClassUnit(ClassUnit&&) noexcept;
  ClassUnit& operator=(ClassUnit&&) noexcept;
  /// Drops the classes, no later than at the engine's next call.
  ~ClassUnit();

  /// As Engine::define, but these replace all that the unit had. If any has a mistake, the unit stays as it was.
  void define(const std::vector<ClassFile>& classes);
  void define(const ClassFile& file) { define(std::vector<ClassFile>{file}); }
  void define(const ClassBuilder& builder) { define(builder.build()); }

  /// Takes the classes back, so that their names are free.
  void drop() { define(std::vector<ClassFile>()); }

private:
  friend class Engine;
  std::unique_ptr<api::UnitState> state_;
};

/// A virtual machine: an interpreter, a collector and the compilers. Guest code runs on the thread that calls it. Any
/// thread may use an engine, and they take turns. A call must come from the thread's own stack, and not a fiber's.
///
/// A mistake of the caller's throws UsageError. Whatever runs guest code may throw GuestException, or what a host
/// function threw.
class Engine {
public:
  Engine() : Engine(EngineOptions()) {}
  explicit Engine(const EngineOptions& options);
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  /// A call that is under way keeps the machine until it returns.
  ~Engine();

  /// Verifies classes and adds them for good, also while guest code is running. Those of one call may refer to each
  /// other. If any has a mistake in its code, none is added.
  void define(const std::vector<ClassFile>& classes);
  void define(const ClassFile& file) { define(std::vector<ClassFile>{file}); }
  void define(const ClassBuilder& builder) { define(builder.build()); }

  /// An empty unit.
  ClassUnit newUnit();

  /// Among overloads, each call takes the one that suits its arguments.
  Function function(std::string_view className, std::string_view name);
  Function function(const MethodRef& method);

  template <class Result = Value, class... Arguments>
  Result call(std::string_view className, std::string_view name, const Arguments&... arguments) {
    return function(className, name).call<Result>(arguments...);
  }
  template <class Result = Value, class... Arguments>
  Result call(const MethodRef& method, const Arguments&... arguments) {
    return function(method).call<Result>(arguments...);
  }

  Ref construct(std::string_view className, const std::vector<Value>& arguments = {});
  Ref newString(std::string_view text);
  Ref newArray(const Type& element, int32_t length);
  Value getStatic(std::string_view className, std::string_view field);
  void setStatic(std::string_view className, std::string_view field, const Value& value);

  /// Makes a callable a static method, and returns what to call. It takes and returns bool, numbers, std::string and
  /// Ref, and may use the engine. What it throws, the guest sees as a RuntimeException.
  template <class Callable>
  MethodRef bind(std::string_view name, Callable callable) {
    return add({}, name, api::BinderOf<Callable>::describe(std::move(callable)));
  }
  /// The same, as the body of a native method of a defined class. An instance method passes its receiver first.
  template <class Callable>
  MethodRef bind(std::string_view className, std::string_view name, Callable callable) {
    return add(className, name, api::BinderOf<Callable>::describe(std::move(callable)));
  }

  /// As bind, but compiled code calls it directly. It deals in numbers alone, and must not block. If it throws, the
  /// host's call ends as by interrupt(), with that exception. If it uses the engine, that throws UsageError.
  template <class Callable>
  MethodRef bindLeaf(std::string_view name, Callable callable) {
    return add({}, name, api::BinderOf<Callable>::describeLeaf(std::move(callable)));
  }
  template <class Callable>
  MethodRef bindLeaf(std::string_view className, std::string_view name, Callable callable) {
    return add(className, name, api::BinderOf<Callable>::describeLeaf(std::move(callable)));
  }

  /// What those four come down to, for a function whose type is known only at run time. `className` may be empty.
  MethodRef add(std::string_view className, std::string_view name, api::HostFunction function);

  /// Ends the call that is under way, if any, with Interrupted. The guest cannot catch that. Safe on any thread and in
  /// a signal handler.
  void interrupt() noexcept;

  void collect();
  /// The numbers of -XX:StatsFile, by their paths: "compilations.by_tier.4".
  std::map<std::string, double> statistics();
  /// What has happened since the last call. Needs EngineOptions::keepsEvents.
  std::vector<Event> takeEvents();

private:
  std::shared_ptr<api::Session> session_;
};

} // namespace hunch
