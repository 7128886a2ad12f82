#include "api/Overloads.h"

#include "api/Conversion.h"

#include "api/Text.h"
#include "runtime/Engine.h"
#include "runtime/Executor.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"

#include <fmt/format.h>

namespace hunch::api {

using runtime::BasicType;

namespace {

/// The arguments have been admitted.
Value callWith(const Entry& entry, runtime::Method& method, const Ref& receiver, std::span<const Value> arguments) {
  // Left uninitialized, since clearing it would take as long as the rest of the call.
  union Raw {
    Raw() {}
    runtime::Value values[runtime::Thread::kMaxArguments];
  } raw;
  const size_t first = receiver ? 1 : 0;
  if (receiver) raw.values[0] = entry.objectOf(receiver);
  for (size_t i = 0; i < arguments.size(); ++i)
    raw.values[first + i] = toGuest(entry.session(), arguments[i], method.argumentTypes[first + i]);

  runtime::Method& target = receiver ? *runtime::classOf(raw.values[0].asObject()).select(method) : method;
  const runtime::Value result = runtime::call(entry.thread(), target, std::span(raw.values, method.argumentCount));
  entry.check();
  return fromGuest(entry.session(), result, method.resultType);
}

} // namespace

Overloads::Overloads(const Entry& entry, runtime::Class& type, std::string_view name, bool isStatic,
                     std::string_view descriptor)
    : session(entry.session().weak_from_this()), mirror_(entry.hold(type.isMortal() ? type.mirror() : nullptr)) {
  if (name == "<clinit>") throw UsageError("A class's initializer runs by itself, and only once");
  const std::string text = toMethodName(name);
  const std::string wanted = toGuestText(descriptor);
  const auto search = [&](const runtime::Class& holder) {
    for (runtime::Method& method : holder.methods) {
      const bool isOverridden = std::ranges::count(methods_, method.descriptor, &runtime::Method::descriptor) != 0;
      if (method.name == text && method.isStatic() == isStatic && !isOverridden && !isPlatformSecret(entry, method) &&
          (wanted.empty() || method.descriptor == wanted))
        methods_.push_back(&method);
    }
  };
  search(type);
  if (name != "<init>") {
    for (const runtime::Class* holder = type.super; holder; holder = holder->super) search(*holder);
    if (!isStatic) std::ranges::for_each(type.allInterfaces, search, [](const auto* each) -> auto& { return *each; });
  }
  if (methods_.empty())
    refuse(
        fmt::format("{} has no {} method {}{}", type.externalName(), isStatic ? "static" : "instance", text, wanted));
}

runtime::Method& Overloads::choose(const Entry& entry, size_t first, std::span<const Value> arguments) const {
  runtime::Method* best = nullptr;
  int bestRating = -1;
  for (runtime::Method* method : methods_) {
    if (method->argumentCount != first + arguments.size()) continue;
    int rating = 1;
    size_t index = 0;
    if (methods_.size() > 1)
      bytecode::forEachParameter(method->descriptor, [&](std::string_view type) {
        const int each = rate(entry, arguments[index++], {*method->holder, type});
        rating = rating == 0 || each == 0 ? 0 : rating + each;
      });
    if (rating > bestRating) std::tie(best, bestRating) = std::pair(method, rating);
  }
  if (!best)
    refuse(fmt::format("{} cannot be called with {} arguments", methods_.front()->sourceName(), arguments.size()));
  return *best;
}

/// The quick test, for calls that pass numbers and objects of classes that earlier calls have looked up.
bool Overloads::takesAsTheyAre(const Entry& entry, const runtime::Method& method, size_t first,
                               std::span<const Value> arguments) const {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const BasicType type = method.argumentTypes[first + i];
    if (type != BasicType::Reference) {
      if (rateNumber(arguments[i], type) == 0) return false;
      continue;
    }
    const Ref* object = std::get_if<Ref>(&arguments[i].variant());
    if (!object) return false;
    const runtime::Class* wanted = i < parameterClasses_.size() ? parameterClasses_[i] : nullptr;
    if (*object && (!wanted || !runtime::classOf(entry.objectOf(*object)).isSubtypeOf(*wanted))) return false;
  }
  return true;
}

Value Overloads::call(const Entry& entry, const Ref& receiver, std::span<const Value> arguments) const {
  const size_t first = receiver ? 1 : 0;
  runtime::Method& method = choose(entry, first, arguments);
  if (!receiver && !method.holder->isInitialized()) entry.initialize(*method.holder);
  if (takesAsTheyAre(entry, method, first, arguments)) return callWith(entry, method, receiver, arguments);

  std::vector<Value> admitted;
  admitted.reserve(arguments.size());
  if (methods_.size() == 1) parameterClasses_.resize(arguments.size());
  bytecode::forEachParameter(method.descriptor, [&](std::string_view type) {
    const size_t index = admitted.size();
    const auto what = [&] { return fmt::format("Argument {} of {}", index + 1, method.sourceName()); };
    const Value& value = admitted.emplace_back(admit(entry, arguments[index], {*method.holder, type}, what));
    if (const Ref* object = std::get_if<Ref>(&value.variant()); object && *object && methods_.size() == 1)
      parameterClasses_[index] = runtime::loadType(entry.thread(), *method.holder->loader, type);
  });
  return callWith(entry, method, receiver, admitted);
}

} // namespace hunch::api
