#include "tiering/aot/Needs.h"

#include "bytecode/ClassFile.h"
#include "runtime/Engine.h"
#include "runtime/classes/Class.h"
#include "runtime/classes/ClassLoader.h"
#include "runtime/classes/Classes.h"
#include "runtime/classes/FieldWrites.h"
#include "runtime/classes/KeptClasses.h"
#include "runtime/linking/EarlyResolution.h"
#include "runtime/threads/Thread.h"
#include "tiering/aot/Catalogue.h"
#include "tiering/aot/ClassIndex.h"
#include <fmt/format.h>

namespace hunch::tiering {

namespace {

using runtime::Class;
using Kind = codegen::Question::Kind;
using Status = Needs::Status;

Status soonerOrLater(bool holds) { return holds ? Status::Met : Status::NotYet; }
Status nowOrNever(bool holds) { return holds ? Status::Met : Status::Never; }

/// `type` has the bytes that the question was asked about, so its numbers are in range. It is null if none was named.
Status checkAnswer(runtime::Thread& thread, const Script::Answer& answer, Class* type) {
  const auto index = static_cast<uint32_t>(answer.index);
  const auto method = [&]() -> runtime::Method& { return type->methods[answer.member]; };
  const auto field = [&]() -> runtime::Field& { return type->fields[answer.member]; };
  // Another thread may still be defining a class that is not linked.
  const auto isLinked = [&] { return type->state != runtime::ClassState::Loaded; };
  switch (answer.kind) {
  case Kind::Call: return soonerOrLater(isLinked() && resolveCallEarly(thread, method(), index));
  case Kind::FieldAccess:
    return soonerOrLater(isLinked() &&
                         resolveFieldEarly(thread, method(), bytecode::Opcode{static_cast<uint8_t>(index)},
                                           index >> codegen::Question::kOpcodeBits));
  case Kind::NamedClass: return soonerOrLater(isLinked() && resolveClassEarly(thread, *type->revision, index));
  case Kind::NewArray: return soonerOrLater(isLinked() && resolveArrayClassEarly(thread, method(), index));
  case Kind::Constant: return soonerOrLater(isLinked() && resolveConstantEarly(thread, *type->revision, index));
  case Kind::Loaded:
    return soonerOrLater(findClassEarly(thread, type ? *type->loader : thread.engine().bootLoader(), answer.name));
  case Kind::Linked: return soonerOrLater(isLinked());
  case Kind::Initialized: return soonerOrLater(type->isInitialized());
  case Kind::HasArrayClass: return soonerOrLater(type->arrayClass != nullptr);
  case Kind::HasSharedBoxes: return soonerOrLater(type->boxCache.array && *type->boxCache.array);
  case Kind::HasTarget: return soonerOrLater(answer.member >= type->methods.size() || method().onlyTarget != nullptr);
  case Kind::HasOneTarget: return nowOrNever(answer.member >= type->methods.size() || method().hasOneTarget.holds());
  case Kind::Unchanged: return nowOrNever(runtime::countsAsUnchanged(field()));
  case Kind::FreelyWritten: return soonerOrLater(!field().isUnchanged.holds());
  case Kind::HeapHasRoom: return nowOrNever(thread.engine().heapHasRoom().holds());
  case Kind::StaticIsSet: return soonerOrLater(field().load(nullptr).bits() != 0);
  case Kind::ValueIsSet:
  case Kind::Watched:
  case Kind::Remembered:
  case Kind::OwnVersion:
  case Kind::CompilesEachVersion:
  case Kind::PromotedCount:
  case Kind::GuestSize:
  case Kind::SteadyValue: break;
  }
  return Status::Met;
}

std::string describeAnswer(const Script::Answer& answer, const Class* type) {
  const auto methodName = [&] { return type->methods[answer.member].qualifiedName(); };
  const auto fieldName = [&] { return type->fields[answer.member].qualifiedName(); };
  switch (answer.kind) {
  case Kind::Call:
  case Kind::NewArray:
    return fmt::format("the instruction at {} in {} had not been linked", answer.index, methodName());
  case Kind::FieldAccess: return fmt::format("a field that {} uses had not been linked", methodName());
  case Kind::NamedClass:
  case Kind::Constant:
    return fmt::format("the constant #{} of {} had not been resolved", answer.index, type->externalName());
  case Kind::Loaded: return fmt::format("{} had not been loaded", bytecode::externalName(answer.name));
  case Kind::Linked:
  case Kind::Initialized:
  case Kind::HasSharedBoxes: return type->externalName() + " had not been initialized";
  case Kind::HasArrayClass: return "there was no array of " + type->externalName();
  case Kind::HasTarget: return methodName() + " had no implementation";
  case Kind::HasOneTarget: return methodName() + " has a further implementation in this run";
  case Kind::Unchanged: return fieldName() + " is rewritten in this run";
  case Kind::FreelyWritten:
  case Kind::StaticIsSet: return fieldName() + " had not been written";
  case Kind::HeapHasRoom: return "memory has run out";
  case Kind::ValueIsSet:
  case Kind::Watched:
  case Kind::Remembered:
  case Kind::OwnVersion:
  case Kind::CompilesEachVersion:
  case Kind::PromotedCount:
  case Kind::GuestSize:
  case Kind::SteadyValue: break;
  }
  return {};
}

} // namespace

Status Needs::check(runtime::Thread& thread, const ClassIndex& classes, Class& user) {
  for (; classesMet_ < script_.classes.size(); ++classesMet_)
    if (const auto [identity, isNeeded] = script_.classes[classesMet_]; isNeeded && !classes.find(identity, user))
      return Status::NotYet;

  runtime::KeptClasses kept;
  for (; answersMet_ < script_.answers.size(); ++answersMet_) {
    const Script::Answer& answer = script_.answers[answersMet_];
    if (answer.value == 0) continue;
    Class* type = answer.type != 0 ? classes.find(script_.identityOf(answer.type), user) : nullptr;
    if (answer.type != 0 && !type) return Status::NotYet;
    if (type) kept.add(*type);
    if (const Status status = checkAnswer(thread, answer, type); status != Status::Met) return status;
  }
  return Status::Met;
}

bool Needs::demandEveryClass() {
  bool hasDemanded = false;
  for (Script::NamedClass& type : script_.classes) hasDemanded |= !std::exchange(type.isNeeded, true);
  classesMet_ = 0;
  return hasDemanded;
}

std::string Needs::describe(const Catalogue& catalogue, const ClassIndex& classes, Class& user) const {
  const auto describeMissing = [&](uint64_t identity) {
    const auto found = catalogue.classNames.find(identity);
    const std::string_view name = found == catalogue.classNames.end() ? "a class" : found->second;
    std::string internal(name);
    std::ranges::replace(internal, '.', '/');
    return fmt::format("{} {}", name,
                       runtime::findLoadedClass(*user.loader, internal) ? "has changed" : "had not been loaded");
  };
  for (const auto [identity, isNeeded] : script_.classes)
    if (isNeeded && !classes.find(identity, user)) return describeMissing(identity);
  if (classesMet_ < script_.classes.size()) return classesMet_ == 0 ? "" : "its classes were loaded too late";
  if (answersMet_ == script_.answers.size()) return {};
  const Script::Answer& answer = script_.answers[answersMet_];
  const Class* type = classes.find(script_.identityOf(answer.type), user);
  return answer.type != 0 && !type ? describeMissing(script_.identityOf(answer.type)) : describeAnswer(answer, type);
}

} // namespace hunch::tiering
