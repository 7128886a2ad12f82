#include "api/c/Handles.h"

#include <fmt/format.h>

#include <deque>

using namespace hunch;
using namespace hunch::api::c;

// NOLINTBEGIN(readability-identifier-naming): the C API names these.

struct hunch_method {
  hunch_class& owner;
  MethodBuilder code;
  std::vector<Local> locals;
  std::vector<Label> labels;
  std::map<std::string, hunch_local, std::less<>> latestByName;

  Local local(hunch_local index) const { return pick(locals, index, "local"); }
  Label label(hunch_label index) const { return pick(labels, index, "label"); }

  hunch_local add(std::string_view name, Local added) {
    locals.push_back(added);
    return latestByName[std::string(name)] = static_cast<hunch_local>(locals.size() - 1);
  }

  template <class T>
  T pick(const std::vector<T>& all, int32_t index, std::string_view what) const {
    if (index < 0 || index >= std::ssize(all))
      throw UsageError(fmt::format("The method {} has no {} {}", code.ref().name, what, index));
    return all[index];
  }
};

struct hunch_class {
  ClassBuilder builder;
  std::deque<hunch_method> methods;
  std::exception_ptr firstMistake;
};

// NOLINTEND(readability-identifier-naming)

namespace {

static_assert(+HUNCH_STATIC == Static && +HUNCH_STABLE == Stable && +HUNCH_UNROLL == Unroll);
static_assert(+HUNCH_CALL_STATIC == MethodRef::Static && +HUNCH_CALL_EXACT == MethodRef::Exact);

void change(hunch_class* builder, auto action) noexcept {
  if (!builder || builder->firstMistake) return;
  try {
    action(builder->builder);
  } catch (...) {
    builder->firstMistake = std::current_exception();
  }
}

/// The method is null if making it was a mistake.
void emit(hunch_method* method, auto action) noexcept {
  if (method) change(&method->owner, [&](ClassBuilder&) { action(method->code); });
}

/// `make` gets the result type and the parameters.
hunch_method* addMethod(hunch_class* builder, const char* type, const char* const* names, auto make) {
  hunch_method* added = nullptr;
  change(builder, [&](ClassBuilder& target) {
    const MethodRef signature = signatureOf(type);
    std::vector<Parameter> parameters;
    parameters.reserve(signature.parameters.size());
    for (size_t i = 0; i < signature.parameters.size(); ++i)
      parameters.push_back(
          {names ? std::string(textOf(names[i])) : fmt::format("argument{}", i + 1), signature.parameters[i]});

    added = &builder->methods.emplace_back(*builder, make(target, signature.result, parameters));
    if (added->code.ref().kind != MethodRef::Static) parameters.insert(parameters.begin(), {"this"});
    for (size_t i = 0; i < parameters.size(); ++i) added->add(parameters[i].name, added->code.argument(i));
  });
  return added;
}

FieldRef fieldOf(const char* owner, const char* name, const char* type, bool isStatic) {
  return {Type::named(textOf(owner)), std::string(textOf(name)), typeOf(type), isStatic};
}

MethodRef methodOf(hunch_call_kind kind, const char* owner, const char* name, const char* type) {
  if (kind > HUNCH_CALL_EXACT) throw UsageError("A call has no valid kind");
  const MethodRef signature = signatureOf(type);
  return {static_cast<MethodRef::Kind>(kind), Type::named(textOf(owner)), std::string(textOf(name)), signature.result,
          signature.parameters};
}

} // namespace

hunch_error* hunch_class_new(const char* name, const char* super, unsigned modifiers, hunch_class** builder) {
  return create(builder,
                [&] { return ClassBuilder(textOf(name), super ? Type::named(super) : Type::object(), modifiers); });
}

void hunch_class_free(hunch_class* builder) { delete builder; }

hunch_error* hunch_classes_build(hunch_classes* classes, const hunch_class* builder) {
  return attempt([&] {
    if (required(builder).firstMistake) std::rethrow_exception(builder->firstMistake);
    required(classes).files.push_back(builder->builder.build());
  });
}

void hunch_class_implements(hunch_class* builder, const char* interfaceName) {
  change(builder, [&](ClassBuilder& target) { target.implements(Type::named(textOf(interfaceName))); });
}

void hunch_class_source_file(hunch_class* builder, const char* name) {
  change(builder, [&](ClassBuilder& target) { target.sourceFile(textOf(name)); });
}

void hunch_class_field(hunch_class* builder, const char* name, const char* type, unsigned modifiers,
                       const char* label) {
  change(builder,
         [&](ClassBuilder& target) { target.field(textOf(name), typeOf(type), modifiers, optionalText(label)); });
}

hunch_method* hunch_class_method(hunch_class* builder, const char* name, const char* type,
                                 const char* const* parameterNames, unsigned modifiers, const char* label) {
  return addMethod(builder, type, parameterNames,
                   [&](ClassBuilder& target, const Type& result, const auto& parameters) {
                     return target.method(textOf(name), result, parameters, modifiers, optionalText(label));
                   });
}

hunch_method* hunch_class_constructor(hunch_class* builder, const char* type, const char* const* parameterNames,
                                      unsigned modifiers) {
  return addMethod(builder, type, parameterNames,
                   [&](ClassBuilder& target, const Type& result, const auto& parameters) {
                     if (result != Type::Void) throw UsageError("A constructor cannot have a result");
                     return target.constructor(parameters, modifiers);
                   });
}

hunch_local hunch_method_local(hunch_method* method, const char* name, const char* type) {
  hunch_local made = -1;
  emit(method, [&](MethodBuilder& code) { made = method->add(textOf(name), code.local(textOf(name), typeOf(type))); });
  return made;
}

hunch_local hunch_method_find(hunch_method* method, const char* name) {
  hunch_local found = -1;
  emit(method, [&](MethodBuilder& code) {
    code.find(textOf(name)); // It has the error for a name that is missing.
    found = method->latestByName.find(textOf(name))->second;
  });
  return found;
}

hunch_label hunch_method_label(hunch_method* method) {
  hunch_label made = -1;
  emit(method, [&](MethodBuilder& code) {
    method->labels.push_back(code.label());
    made = static_cast<hunch_label>(method->labels.size() - 1);
  });
  return made;
}

void hunch_emit_switch(hunch_method* method, const int32_t* keys, const hunch_label* targets, size_t count,
                       hunch_label otherwise) {
  emit(method, [&](MethodBuilder& code) {
    std::map<int32_t, Label> cases;
    for (size_t i = 0; i < count; ++i)
      if (!cases.emplace(arrayOf(keys, count)[i], method->label(arrayOf(targets, count)[i])).second)
        throw UsageError(fmt::format("A switch in the method {} has the key {} twice", code.ref().name, keys[i]));
    code.switchOn(cases, method->label(otherwise));
  });
}

void hunch_method_line(hunch_method* method, int number, int column) {
  emit(method, [&](MethodBuilder& code) { code.line(number, column); });
}

void hunch_method_bind(hunch_method* method, hunch_label label) {
  emit(method, [&](MethodBuilder& code) { code.bind(method->label(label)); });
}

void hunch_method_handle(hunch_method* method, hunch_label start, hunch_label end, hunch_label handler,
                         const char* caught) {
  emit(method, [&](MethodBuilder& code) {
    code.handle(method->label(start), method->label(end), method->label(handler),
                caught ? Type::named(caught) : Type::Void);
  });
}

void hunch_emit_load(hunch_method* method, hunch_local local) {
  emit(method, [&](MethodBuilder& code) { code.load(method->local(local)); });
}

void hunch_emit_store(hunch_method* method, hunch_local local) {
  emit(method, [&](MethodBuilder& code) { code.store(method->local(local)); });
}

void hunch_emit_increment(hunch_method* method, hunch_local local, int32_t delta) {
  emit(method, [&](MethodBuilder& code) { code.increment(method->local(local), delta); });
}

void hunch_emit_int(hunch_method* method, int32_t value) {
  emit(method, [&](MethodBuilder& code) { code.push(value); });
}

void hunch_emit_long(hunch_method* method, int64_t value) {
  emit(method, [&](MethodBuilder& code) { code.push(value); });
}

void hunch_emit_float(hunch_method* method, float value) {
  emit(method, [&](MethodBuilder& code) { code.push(value); });
}

void hunch_emit_double(hunch_method* method, double value) {
  emit(method, [&](MethodBuilder& code) { code.push(value); });
}

void hunch_emit_string(hunch_method* method, const char* text, size_t length) {
  emit(method, [&](MethodBuilder& code) { code.push(std::string_view(arrayOf(text, length).data(), length)); });
}

void hunch_emit_array(hunch_method* method, const char* element, const void* elements, size_t count) {
  emit(method, [&](MethodBuilder& code) {
    if (typeOf(element) == Type::Char) throw UsageError("A table of characters is a string");
    if (typeOf(element) != Type::string())
      return withElement(
          element, [&]<class T>(T*) { code.pushArray(arrayOf(static_cast<const T*>(elements), count).data(), count); });
    std::vector<std::string> texts;
    for (const char* text : arrayOf(static_cast<const char* const*>(elements), count)) texts.emplace_back(textOf(text));
    code.pushArray(texts);
  });
}

void hunch_emit_op(hunch_method* method, const char* mnemonic) {
  emit(method, [&](MethodBuilder& code) { code.op(textOf(mnemonic)); });
}

void hunch_emit_type_op(hunch_method* method, const char* mnemonic, const char* type) {
  emit(method, [&](MethodBuilder& code) { code.op(textOf(mnemonic), typeOf(type)); });
}

void hunch_emit_new_array(hunch_method* method, const char* element) {
  emit(method, [&](MethodBuilder& code) { code.newArray(typeOf(element)); });
}

void hunch_emit_get(hunch_method* method, const char* owner, const char* name, const char* type, bool isStatic) {
  emit(method, [&](MethodBuilder& code) { code.get(fieldOf(owner, name, type, isStatic)); });
}

void hunch_emit_put(hunch_method* method, const char* owner, const char* name, const char* type, bool isStatic) {
  emit(method, [&](MethodBuilder& code) { code.put(fieldOf(owner, name, type, isStatic)); });
}

void hunch_emit_call(hunch_method* method, hunch_call_kind kind, const char* owner, const char* name,
                     const char* type) {
  emit(method, [&](MethodBuilder& code) { code.call(methodOf(kind, owner, name, type)); });
}

void hunch_emit_return(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.ret(); });
}

void hunch_emit_branch(hunch_method* method, const char* mnemonic, hunch_label target) {
  emit(method, [&](MethodBuilder& code) { code.branch(textOf(mnemonic), method->label(target)); });
}

void hunch_emit_speculate(hunch_method* method, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.speculate(textOf(label)); });
}

void hunch_emit_promote(hunch_method* method, const char* type, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.promote(typeOf(type), textOf(label)); });
}

void hunch_emit_promote_class(hunch_method* method, const char* type, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.promoteClass(typeOf(type), textOf(label)); });
}

void hunch_emit_specialize(hunch_method* method, hunch_local parameter, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.specialize(method->local(parameter), textOf(label)); });
}

void hunch_emit_merge_point(hunch_method* method, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.mergePoint(textOf(label)); });
}

void hunch_emit_position(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.position(); });
}

void hunch_emit_require_constant(hunch_method* method, const char* type, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.requireConstant(typeOf(type), textOf(label)); });
}

void hunch_emit_checked(hunch_method* method, const char* mnemonic, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.checked(textOf(mnemonic), textOf(label)); });
}

void hunch_emit_checked_branch(hunch_method* method, const char* mnemonic, hunch_label target) {
  emit(method, [&](MethodBuilder& code) { code.checked(textOf(mnemonic), method->label(target)); });
}

void hunch_emit_new_assumption(hunch_method* method, const char* label) {
  emit(method, [&](MethodBuilder& code) { code.newAssumption(textOf(label)); });
}

void hunch_emit_is_valid(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.isValid(); });
}

void hunch_emit_invalidate(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.invalidate(); });
}

void hunch_emit_resume(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.resume(); });
}

void hunch_emit_resume_throwing(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.resumeThrowing(); });
}

void hunch_emit_yield(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.yield(); });
}

void hunch_emit_suspend(hunch_method* method) {
  emit(method, [&](MethodBuilder& code) { code.suspend(); });
}
