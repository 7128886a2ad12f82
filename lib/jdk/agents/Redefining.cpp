// The functions of JVMTI that redefine and retransform classes.
#include "jdk/agents/InVm.h"
#include "jdk/classes/ClassData.h"
#include "jdk/threads/VirtualThreads.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/Unloading.h"
#include "runtime/linking/Redefinition.h"
#include "runtime/linking/Verification.h"

namespace hunch::jdk {

namespace {

struct Request {
  Class* type; ///< The caller's reference keeps it alive.
  std::vector<uint8_t> bytes;
};

bool isModifiable(const Class& type) {
  return type.file && !type.isHidden && !(type.loader->isBoot() && type.name == kContinuation);
}

jvmtiError errorFor(runtime::ForbiddenChange change) {
  using enum runtime::ForbiddenChange;
  switch (change) {
  case Name: return JVMTI_ERROR_NAMES_DONT_MATCH;
  case Supertypes: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED;
  case Modifiers: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED;
  case Fields: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED;
  case MethodAdded: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_ADDED;
  case MethodRemoved: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_DELETED;
  case MethodModifiers: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED;
  case Attributes: return JVMTI_ERROR_UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED;
  }
  return JVMTI_ERROR_INTERNAL;
}

Expected<bytecode::ClassFile, jvmtiError> check(Thread& thread, Class& type, std::vector<uint8_t> bytes) {
  auto file = bytecode::readClassFile(std::move(bytes), {.nameForErrors = type.name,
                                                         .enablePreview = jvm().options.enablesPreview,
                                                         .newestVersion = library().release.classFileVersion});
  if (!file)
    return file.error().kind == bytecode::ReadError::Kind::UnsupportedVersion ? JVMTI_ERROR_UNSUPPORTED_VERSION
                                                                              : JVMTI_ERROR_INVALID_CLASS_FORMAT;
  if (const auto change = runtime::findForbiddenChange(type, *file)) return errorFor(*change);
  if (!runtime::linkClass(thread, type)) return JVMTI_ERROR_INVALID_CLASS;
  if (!jvm().isPrivileged(type) && !runtime::verifyRedefinition(thread, type, *file))
    return JVMTI_ERROR_FAILS_VERIFICATION;
  if (!runtime::makeRoomForClass(thread, heap::LowMemoryLevel::Ample, true)) return JVMTI_ERROR_OUT_OF_MEMORY;
  return std::move(*file);
}

/// Reflection's caches are good while this count stays the same.
void outdateReflection(Thread& thread, std::span<const runtime::Redefinition> redefinitions) {
  for (const Class* type : runtime::LoadedClasses(thread.engine()))
    if (std::ranges::any_of(redefinitions,
                            [&](const auto& each) { return type->file && type->isSubtypeOf(*each.type); }))
      ++known::mirrorRedefinitions.atomic(type->mirror());
}

/// Changes all the classes, or none.
jvmtiError redefine(Thread& thread, std::vector<Request> requests, bool isRetransformation) {
  std::vector<runtime::Redefinition> redefinitions;
  std::vector<std::vector<uint8_t>> untransformed;
  for (auto& [type, bytes] : requests) {
    const Handle domain(thread, known::mirrorDomain.get(type->mirror()));
    Transformation result = jvm().agents.transform(
        thread, {*type->loader, type->name, &domain, type, isRetransformation}, std::move(bytes));
    untransformed.push_back(std::move(result.untransformed));
    // Agents retransform many a class that they then leave alone, which need not lose its code for that.
    if (result.bytes == type->file->bytes) continue;
    auto file = check(thread, *type, std::move(result.bytes));
    if (!file) return file.error();
    redefinitions.push_back({type, std::move(*file)});
  }
  for (const runtime::Redefinition& each : redefinitions) letModuleReadAgents(thread, *each.type);
  if (thread.hasException()) return JVMTI_ERROR_INTERNAL;
  if (!redefinitions.empty()) runtime::redefineClasses(thread, redefinitions);
  outdateReflection(thread, redefinitions);
  for (size_t i = 0; i < requests.size(); ++i) {
    ClassData& data = ClassData::of(*requests[i].type);
    const std::scoped_lock lock(data.mutex);
    data.untransformed = std::move(untransformed[i]);
  }
  return JVMTI_ERROR_NONE;
}

jvmtiError checkClass(const Class* type) {
  if (!type) return JVMTI_ERROR_INVALID_CLASS;
  return isModifiable(*type) ? JVMTI_ERROR_NONE : JVMTI_ERROR_UNMODIFIABLE_CLASS;
}

jvmtiError redefineClasses(jvmtiEnv* env, jint count, const jvmtiClassDefinition* definitions) {
  if (!Environment::of(env).settings().capabilities.can_redefine_classes) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (!definitions) return JVMTI_ERROR_NULL_POINTER;
  return inVm([&](const jni::Entry& vm) {
    std::vector<Request> requests;
    for (auto [type, length, bytes] : std::span(definitions, count)) {
      if (const jvmtiError status = checkClass(classIn(type))) return status;
      if (!bytes) return JVMTI_ERROR_NULL_POINTER;
      requests.push_back({classIn(type), {bytes, bytes + std::max(length, 0)}});
    }
    return redefine(vm.thread, std::move(requests), false);
  });
}

jvmtiError retransformClasses(jvmtiEnv* env, jint count, const jclass* classes) {
  if (!Environment::of(env).settings().capabilities.can_retransform_classes) return JVMTI_ERROR_MUST_POSSESS_CAPABILITY;
  if (count < 0) return JVMTI_ERROR_ILLEGAL_ARGUMENT;
  if (!classes) return JVMTI_ERROR_NULL_POINTER;
  return inVm([&](const jni::Entry& vm) {
    std::vector<Request> requests;
    for (jclass reference : std::span(classes, count)) {
      Class* type = classIn(reference);
      if (const jvmtiError status = checkClass(type)) return status;
      ClassData& data = ClassData::of(*type);
      const std::scoped_lock lock(data.mutex);
      requests.push_back({type, data.untransformed.empty() ? type->file->bytes : data.untransformed});
    }
    return redefine(vm.thread, std::move(requests), true);
  });
}

} // namespace

void addRedefinitionFunctions(jvmtiInterface_1_& table) {
  table.RedefineClasses = redefineClasses;
  table.RetransformClasses = retransformClasses;
  table.IsModifiableClass = [](jvmtiEnv*, jclass type, jboolean* result) {
    return inVm([&](const jni::Entry&) {
      return classIn(type) ? give(result, isModifiable(*classIn(type))) : JVMTI_ERROR_INVALID_CLASS;
    });
  };
}

} // namespace hunch::jdk
