#include "profile/ObservedCall.h"

#include "heap/metadata/MetadataArena.h"
#include "profile/Contexts.h"
#include "profile/MethodProfile.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/Platform.h"
#include "runtime/classes/Class.h"
#include "runtime/threads/Thread.h"
#include "support/Flags.h"

#include <fmt/format.h>

namespace hunch::profile {

using namespace runtime;

namespace {

constexpr size_t kMostResults = 4096;
/// Enough to show whether the cached values are still the common ones.
constexpr uint64_t kMostMisses = 500;
constexpr size_t kLongestText = 40;

ObservedCall& callOf(const Method& observer) { return *static_cast<ObservedCall*>(observer.closure.load()); }

std::string quote(const Object* string) {
  std::string text = classOf(string).engine->platform().textOf(string);
  if (text.size() > kLongestText) text = text.substr(0, kLongestText) + "...";
  return fmt::format("{:?}", text);
}

/// Calling toString could change what the program does. A first field that is a string is most often a name.
std::string describeObject(const Object* object) {
  if (!object) return "null";
  const Class& type = classOf(object);
  if (type.name == "java/lang/String") return quote(object);
  for (const Class* holder = &type; holder; holder = holder->super)
    for (const Field& field : holder->fields)
      if (!field.isStatic() && field.descriptor == "Ljava/lang/String;" && object->loadReference(field.offset))
        return type.externalName() + " " + quote(object->loadReference(field.offset));
  return "a " + type.externalName();
}

} // namespace

ObservedCall::ObservedCall(CodePosition site, Method& callee)
    : site_(site), callee_(callee),
      observer_(createSyntheticMethod(
          *callee.holder, callee.name, callee.descriptor,
          {static_cast<uint16_t>((callee.flags.bits & bytecode::kAccStatic) | bytecode::kAccNative)},
          site.version->owner)) {
  observer_.isHidden = true;
  observer_.closure = this;
  if (callee.primitive == Primitive::None) {
    observer_.forward = showPlugins;
  } else if (callee.primitive == Primitive::Pure) {
    observer_.native = recall;
  } else {
    observer_.native = promote;
    Engine& engine = *callee.holder->engine;
    // A class is told by its address, and the entry dies with its mirror.
    const std::vector<BasicType> key = callee.primitive == Primitive::PromoteClass
                                           ? std::vector{BasicType::Long, BasicType::Reference}
                                           : std::vector{callee.resultType};
    cache_.emplace(engine, key, BasicType::Int, engine.flags().PromotionCacheSize);
  }
}

void ObservedCall::stopObserving() const { findContext(*site_.version, site_.bci, callee_)->target = &callee_.main; }

Value ObservedCall::promote(Thread&, Method& observer, Arguments arguments) {
  ObservedCall& call = callOf(observer);
  const bool isByClass = call.callee_.primitive == Primitive::PromoteClass;
  const Class* type = isByClass && arguments[0].asObject() ? &classOf(arguments[0].asObject()) : nullptr;
  const Value parts[] = {type ? Value(reinterpret_cast<int64_t>(type)) : arguments[0], type ? type->mirror() : nullptr};
  const ValueTable::Key key(parts, isByClass ? 2 : 1);
  if (!call.cache_->find(key) && !call.cache_->add(key, 0)) {
    const uint64_t misses = ++call.misses_;
    if (misses == 1) call.reportFullCache(key[0], arguments[1].asObject());
    if (misses == kMostMisses) call.stopObserving();
  }
  return arguments[0];
}

void ObservedCall::reportFullCache(Value missed, const Object* label) {
  std::string values;
  for (const ValueTable::Count& each : cache_->counts()) values += describePromoted(callee_, each.value) + ", ";
  Engine& engine = *callee_.holder->engine;
  engine.executor().reportFullCache(site_, label ? engine.platform().textOf(label) : "",
                                    values + describePromoted(callee_, missed));
}

Value ObservedCall::recall(Thread& thread, Method& observer, Arguments arguments) {
  Method& pure = callOf(observer).callee_;
  Value buffer[bytecode::kMaxParameterSlots];
  const auto gather = [&] {
    for (size_t i = 0; i < pure.argumentCount; ++i) buffer[i] = arguments[i];
    return std::span<const Value>(buffer, pure.argumentCount);
  };
  ValueTable& results = resultsOf(pure);
  if (const std::optional<Value> known = results.find(gather())) return *known;
  const Value result = runtime::call(thread, pure, gather());
  // The call may have moved the arguments.
  if (!thread.hasException() && !results.add(gather(), result)) callOf(observer).stopObserving();
  return result;
}

Method* ObservedCall::showPlugins(Thread& thread, Method& observer, Arguments arguments) {
  const ObservedCall& call = callOf(observer);
  if (!thread.engine().executor().reportArguments(call.site_, call.callee_, arguments)) call.stopObserving();
  return &call.callee_;
}

ValueTable& resultsOf(Method& pure) {
  std::atomic<ValueTable*>& results = MethodProfile::of(pure.main).results;
  ValueTable* existing = results.load(std::memory_order_acquire);
  if (existing) return *existing;
  auto* created =
      pure.holder->metadata().create<ValueTable>(*pure.holder->engine, pure.arguments(), pure.resultType, kMostResults);
  return results.compare_exchange_strong(existing, created) ? *created : *existing;
}

std::string describePromoted(const Method& promotion, Value value) {
  if (promotion.primitive == Primitive::PromoteClass)
    return value.bits() == 0 ? "null" : reinterpret_cast<const Class*>(value.bits())->externalName();
  switch (promotion.resultType) {
  case BasicType::Reference: return describeObject(value.asObject());
  case BasicType::Long: return fmt::to_string(value.asLong());
  case BasicType::Float: return fmt::to_string(value.asFloat());
  case BasicType::Double: return fmt::to_string(value.asDouble());
  default: return fmt::to_string(value.asInt());
  }
}

} // namespace hunch::profile
