#include "api/c/Handles.h"

using namespace hunch;
using namespace hunch::api::c;

// NOLINTBEGIN(readability-identifier-naming): the C API names these.

struct hunch_unit {
  ClassUnit unit;
};

struct hunch_function {
  Function function;
};

// NOLINTEND(readability-identifier-naming)

namespace {

EngineOptions optionsOf(const hunch_engine_options& given) {
  EngineOptions options{.platform = platformOf(given.platform), .keepsEvents = given.keeps_events};
  for (const char* flag : arrayOf(given.flags, given.flag_count)) options.flags.emplace_back(textOf(flag));
  if (given.longest_host_wait_ms > 0) options.longestHostWait = std::chrono::milliseconds(given.longest_host_wait_ms);
  return options;
}

} // namespace

hunch_error* hunch_engine_new(const hunch_engine_options* options, hunch_engine** engine) {
  return create(engine, [&] { return options ? Engine(optionsOf(*options)) : Engine(); });
}

void hunch_engine_free(hunch_engine* engine) { delete engine; }

hunch_error* hunch_engine_define(hunch_engine* engine, const hunch_classes* classes) {
  return attempt([&] { required(engine).engine.define(required(classes).files); });
}

hunch_error* hunch_engine_call(hunch_engine* engine, const char* className, const char* name,
                               const hunch_value* arguments, size_t count, hunch_value* result) {
  return attempt([&] {
    give(required(engine).engine.function(textOf(className), textOf(name)).invoke(valuesOf(arguments, count)), result);
  });
}

hunch_error* hunch_engine_construct(hunch_engine* engine, const char* className, const hunch_value* arguments,
                                    size_t count, hunch_ref** object) {
  return attempt(
      [&] { give(required(engine).engine.construct(textOf(className), valuesOf(arguments, count)), object); });
}

hunch_error* hunch_engine_new_string(hunch_engine* engine, const char* text, size_t length, hunch_ref** string) {
  return attempt([&] { give(required(engine).engine.newString({arrayOf(text, length).data(), length}), string); });
}

hunch_error* hunch_engine_new_array(hunch_engine* engine, const char* element, int32_t length, hunch_ref** array) {
  return attempt([&] { give(required(engine).engine.newArray(typeOf(element), length), array); });
}

hunch_error* hunch_engine_get_static(hunch_engine* engine, const char* className, const char* field,
                                     hunch_value* value) {
  return attempt([&] { give(required(engine).engine.getStatic(textOf(className), textOf(field)), value); });
}

hunch_error* hunch_engine_set_static(hunch_engine* engine, const char* className, const char* field,
                                     const hunch_value* value) {
  return attempt(
      [&] { required(engine).engine.setStatic(textOf(className), textOf(field), valueOf(required(value))); });
}

void hunch_engine_interrupt(hunch_engine* engine) {
  if (engine) engine->engine.interrupt();
}

hunch_error* hunch_engine_collect(hunch_engine* engine) {
  return attempt([&] { required(engine).engine.collect(); });
}

hunch_error* hunch_engine_statistics(hunch_engine* engine, void (*visit)(void*, const char*, double), void* data) {
  return attempt([&] {
    for (const auto& [path, value] : required(engine).engine.statistics()) required(visit)(data, path.c_str(), value);
  });
}

hunch_error* hunch_engine_take_events(hunch_engine* engine,
                                      void (*visit)(void*, const char* const*, const char* const*, size_t),
                                      void* data) {
  return attempt([&] {
    auto& function = required(visit);
    for (const Event& event : required(engine).engine.takeEvents()) {
      const TextPairs pairs(event);
      function(data, pairs.firsts.data(), pairs.seconds.data(), event.size());
    }
  });
}

hunch_error* hunch_unit_new(hunch_engine* engine, hunch_unit** unit) {
  return create(unit, [&] { return required(engine).engine.newUnit(); });
}

hunch_error* hunch_unit_define(hunch_unit* unit, const hunch_classes* classes) {
  return attempt([&] { classes ? required(unit).unit.define(classes->files) : required(unit).unit.drop(); });
}

void hunch_unit_free(hunch_unit* unit) { delete unit; }

hunch_error* hunch_function_new(hunch_engine* engine, const char* className, const char* name, const char* type,
                                hunch_function** function) {
  return create(function, [&] {
    if (!type) return required(engine).engine.function(textOf(className), textOf(name));
    MethodRef method = signatureOf(type);
    method.owner = Type::named(textOf(className));
    method.name = textOf(name);
    return required(engine).engine.function(method);
  });
}

hunch_error* hunch_function_call(const hunch_function* function, const hunch_value* arguments, size_t count,
                                 hunch_value* result) {
  return attempt([&] { give(required(function).function.invoke(valuesOf(arguments, count)), result); });
}

void hunch_function_free(hunch_function* function) { delete function; }
