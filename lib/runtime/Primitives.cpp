#include "runtime/Primitives.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/code/ObjectAssumptions.h"
#include "runtime/coroutines/CoroutineClass.h"
#include "runtime/guests/DispatchLoops.h"
#include "runtime/guests/Guests.h"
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
    {"mergePoint", "I", "(TLjava/lang/String;)T", Primitive::MergePoint},
    {"position", "I", "(Ljava/lang/String;T)V", Primitive::Position},
    {"requireConstant", "ZIJFDL", "(TLjava/lang/String;)T", Primitive::RequireConstant},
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

/// Whether objects of the class have lasting children of their own kind.
bool isTreeNode(const Class& type) {
  for (const Class* holder = &type; holder; holder = holder->super)
    for (const Field& field : holder->fields) {
      if ((!field.isWatched && !field.flags.isFinal()) || field.isStatic()) continue;
      const std::string_view child = field.descriptor.substr(field.descriptor.find_first_not_of('['));
      const auto isChild = [&](const Class* kind) { return child == std::string("L").append(kind->name).append(";"); };
      for (const Class* kind = &type; kind->super; kind = kind->super)
        if (isChild(kind) || std::ranges::any_of(kind->interfaces, isChild)) return true;
    }
  return false;
}

/// Which argument the method is to be specialized on, counting the receiver.
std::optional<size_t> findSpecializedArgument(const Method& method) {
  const bytecode::ClassFile& file = *method.revision->file;
  if (!method.code() || method.isConstructor()) return std::nullopt;
  if (const std::optional<size_t> parameter = file.annotatedParameter(*method.info, annotation::kSpecialize)) {
    const size_t argument = *parameter + (method.isStatic() ? 0 : 1);
    const bool isReference = argument < method.argumentCount && method.argumentTypes[argument] == BasicType::Reference;
    return isReference ? std::optional(argument) : std::nullopt;
  }
  if (method.isStatic()) return std::nullopt;
  // The loop of a tree's node may run for long with no call of the root, and its code needs the node as a constant.
  const bool loopsInTree =
      method.isLanguageHelper && !method.unrollsLoops && isTreeNode(*method.holder) && hasLoop(method);
  return loopsInTree || file.hasAnnotation(*method.info, annotation::kSpecialize) ? std::optional<size_t>(0)
                                                                                  : std::nullopt;
}

bool namesMergePoint(const bytecode::ConstantPool& pool) {
  for (uint32_t index = 1; index < pool.size(); ++index)
    if (pool.tag(index) == bytecode::ConstantTag::Utf8 && pool.utf8(index) == "mergePoint") return true;
  return false;
}

void noteAnnotations(Method& method) {
  const auto has = [&](std::string_view name) { return method.revision->file->hasAnnotation(*method.info, name); };
  method.isLanguageHelper = has(annotation::kForceInline);
  method.forcesInline |= method.isLanguageHelper;
  method.forbidsInline |= has(annotation::kDontInline);
  // A synchronized method has yet to unlock after its last call, and a constructor to publish its final fields.
  method.makesTailCalls = has(annotation::kTailCalls) && !method.flags.isSynchronized() && !method.isConstructor();
  method.profilesEachCall =
      has(annotation::kProfileEachCall) && willSpeculate(method) && method.holder->engine->flags().UseContextProfiles;
  if (method.profilesEachCall && method.sharing == Sharing::None) method.sharing = Sharing::Call;
  if (method.resultType != BasicType::Void && has(annotation::kPure)) mark(method, Primitive::Pure);
  Engine& engine = *method.holder->engine;
  method.unrollsLoops = has(annotation::kUnroll) && engine.flags().UseUnrollAnnotation;
  if (!willSpeculate(method) || !engine.flags().UseSpecialization) return;
  if (const std::optional<size_t> argument = findSpecializedArgument(method))
    engine.guests().specialize(method, *argument);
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

  for (Field& field : type.fields) {
    field.isWatched = labelOf(field).has_value();
    field.isStable |= field.isWatched;
    if (field.isWatched && field.descriptor.starts_with('[')) type.engine->guests().stableStores.enable();
  }
  const bool mayDispatch = type.engine->flags().mode != ExecutionMode::Interpret &&
                           type.engine->flags().TieredStopAtLevel == 4 && namesMergePoint(type.file->pool);
  for (Method& method : type.methods) {
    if (mayDispatch && method.code()) method.dispatchLoops = findDispatchLoops(method);
    if (mayDispatch && !willSpeculate(method)) method.main.staysPlain = true;
    if (method.info && !(method.info->annotations.empty() && method.info->parameterAnnotations.empty()))
      noteAnnotations(method);
  }
}

std::optional<std::string_view> labelOf(const Field& field) {
  return field.info ? field.holder->file->annotationText(*field.info, annotation::kStable) : std::nullopt;
}

std::optional<std::string_view> labelOf(const Method& method) {
  using namespace annotation;
  for (const std::string_view each :
       {kPure, kForceInline, kDontInline, kTailCalls, kProfileEachCall, kSpecialize, kUnroll})
    if (const auto label = method.info ? method.revision->file->annotationText(*method.info, each) : std::nullopt)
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
