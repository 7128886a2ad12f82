#include "runtime/Primitives.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/ObjectAssumptions.h"
#include "runtime/coroutines/CoroutineClass.h"
#include "runtime/threads/Thread.h"
#include "support/Flags.h"

namespace hunch::runtime {

namespace {

struct Signature {
  std::string_view name;
  std::string_view types; ///< One of these stands for each T in the descriptor.
  std::string_view descriptor;
  Primitive primitive;
};

constexpr Signature kSignatures[] = {
    {"speculate", "Z", "(TLjava/lang/String;)T", Primitive::Speculate},
    {"promote", "IJFDL", "(TLjava/lang/String;)T", Primitive::Promote},
    {"promoteClass", "L", "(TLjava/lang/String;)T", Primitive::PromoteClass},
    {"addExact", "IJ", "(TTLjava/lang/String;)T", Primitive::AddExact},
    {"subtractExact", "IJ", "(TTLjava/lang/String;)T", Primitive::SubtractExact},
    {"multiplyExact", "IJ", "(TTLjava/lang/String;)T", Primitive::MultiplyExact},
    {"addOverflows", "IJ", "(TT)Z", Primitive::AddOverflows},
    {"subtractOverflows", "IJ", "(TT)Z", Primitive::SubtractOverflows},
    {"multiplyOverflows", "IJ", "(TT)Z", Primitive::MultiplyOverflows},
};

std::string descriptorFor(const Signature& signature, char type) {
  std::string descriptor;
  for (const char letter : signature.descriptor)
    descriptor += letter != 'T' ? std::string(1, letter) : type == 'L' ? "Ljava/lang/Object;" : std::string(1, type);
  return descriptor;
}

/// Whether tier 4 will ever read the profiles.
bool willSpeculate(const Method& method) {
  const Flags& flags = method.holder->engine->flags();
  return flags.Speculate && flags.TieredStopAtLevel == 4 && flags.mode != ExecutionMode::Interpret;
}

void mark(Method& method, Primitive primitive) {
  method.primitive = primitive;
  const bool needsValues =
      primitive == Primitive::Promote || primitive == Primitive::PromoteClass || primitive == Primitive::Pure;
  if (needsValues && willSpeculate(method)) method.sharing = Sharing::Observed;
}

void noteAnnotations(Method& method) {
  const auto has = [&](std::string_view name) { return method.holder->file->hasAnnotation(*method.info, name); };
  method.isLanguageHelper = has(annotation::kForceInline);
  method.forcesInline |= method.isLanguageHelper;
  method.forbidsInline |= has(annotation::kDontInline);
  // A synchronized method has yet to unlock after its last call, and a constructor to publish its final fields.
  method.makesTailCalls = has(annotation::kTailCalls) && !method.flags.isSynchronized() && !method.isConstructor();
  method.profilesEachCall =
      has(annotation::kProfileEachCall) && willSpeculate(method) && method.holder->engine->flags().UseContextProfiles;
  if (method.profilesEachCall && method.sharing == Sharing::None) method.sharing = Sharing::Call;
  if (method.resultType != BasicType::Void && has(annotation::kPure)) mark(method, Primitive::Pure);
}

/// Null until code first relies on the guest's assumption.
std::atomic_ref<Assumption*> recordOf(Object* guest) {
  return std::atomic_ref(guest->field<Assumption*>(classOf(guest).findField("record")->offset));
}

std::atomic_ref<bool> brokenFlagOf(Object* guest) {
  return std::atomic_ref(guest->field<bool>(classOf(guest).findField("isBroken")->offset));
}

Value invalidate(Thread& thread, Method&, Arguments arguments) {
  static Assumption neverRelied = Assumption::broken();
  Assumption* record = nullptr;
  if (!recordOf(arguments[0].asObject()).compare_exchange_strong(record, &neverRelied))
    breakAssumption(thread, *record);
  brokenFlagOf(arguments[0].asObject()) = true;
  return nullptr;
}

void noteAssumptionClass(Class& type) {
  const auto has = [&](std::string_view name, std::string_view descriptor) {
    const Field* field = type.findField(name);
    return field && !field->isStatic() && field->descriptor == descriptor;
  };
  Method* test = type.findMethod("isValid", "()Z");
  Method* breaker = type.findMethod("breakNow", "()V");
  if (!test || !breaker || test->isStatic() || breaker->isStatic() || !type.flags.isFinal()) return;
  if (!has("record", "J") || !has("isBroken", "Z") || !has("label", "Ljava/lang/String;")) return;
  test->primitive = Primitive::IsValid;
  type.findField("isBroken")->isUnchanged.withdraw();
  breaker->native = invalidate;
  makeNative(*breaker);
}

} // namespace

void notePrimitives(Class& type) {
  if (type.name == "hunch/Speculation$Assumption") noteAssumptionClass(type);
  if (type.name == "hunch/Coroutine") noteCoroutineClass(type);
  if (type.name == "hunch/Speculation")
    for (const Signature& signature : kSignatures)
      for (const char each : signature.types)
        if (Method* method = type.findMethod(signature.name, descriptorFor(signature, each));
            method && method->isStatic())
          mark(*method, signature.primitive);
  if (type.loader->isBoot()) return;

  for (Field& field : type.fields) field.isStable |= labelOf(field).has_value();
  for (Method& method : type.methods)
    if (method.info && !method.info->annotations.empty()) noteAnnotations(method);
}

std::optional<std::string_view> labelOf(const Field& field) {
  return field.info ? field.holder->file->annotationText(*field.info, annotation::kStable) : std::nullopt;
}

std::optional<std::string_view> labelOf(const Method& method) {
  using namespace annotation;
  for (const std::string_view each : {kPure, kForceInline, kDontInline, kTailCalls, kProfileEachCall})
    if (const auto label = method.info ? method.holder->file->annotationText(*method.info, each) : std::nullopt)
      return label;
  return std::nullopt;
}

const Assumption& assumptionOf(Object* guestAssumption) {
  Assumption* record = recordOf(guestAssumption).load();
  if (record) return *record;
  auto* created = &classOf(guestAssumption).engine->objectAssumptions().create(guestAssumption);
  return recordOf(guestAssumption).compare_exchange_strong(record, created) ? *created : *record;
}

bool isInvalidated(Object* guestAssumption) { return brokenFlagOf(guestAssumption); }

std::string labelOfAssumption(const Object* guestAssumption) {
  const Class& type = classOf(guestAssumption);
  const Object* label = guestAssumption->loadReference(type.findField("label")->offset);
  return label ? type.engine->platform().textOf(label) : "";
}

} // namespace hunch::runtime
